// The fight's owner is a real process, so that it can be killed and frozen.
#include <csignal>

#include "tests/combat/arena/arena.h"
#include "tests/support/program.h"

namespace lairkeep::combat {
namespace {

using Mode = test::Proxy::Mode;

class CrashTest : public ArenaTest {
 protected:
  CrashTest()
      : address_(absl::StrCat("127.0.0.1:", test::FreePort())),
        process_({"lairkeep", "serve", "combat", "--listen", address_, "--database-url",
                  test::ThroughPort(database_, database_proxy_.port()).connection_string(),
                  "--inventory-address", inventory_proxy_.address(), "--lease", "750ms", "--save-interval",
                  "250ms", "--max-wait", "60s", "--pause-after", "1h", "--heartbeat", "100ms"}),
        owner_(address_) {
    process_.AwaitLine("ready");
    Persist([&] { return owner_.CreateEncounter(absl::StrCat("request_id: 'c'", kAnnFights)); });
  }

  // Nothing that the owner had sent, and a proxy still holds, arrives afterwards.
  std::unique_ptr<CombatReplica> KillAndReplace() {
    process_.process().Signal(SIGKILL);
    process_.AwaitExit();
    Cut(database_proxy_);
    Cut(inventory_proxy_);
    return Start();
  }

  // Lets a call that the Inventory proxy is stalling through, while the owner cannot record its result.
  void LetOnlyInventoryWork() {
    Cut(database_proxy_);
    inventory_proxy_.Set(Mode::kPass);
  }

  void ExpectOneVictory(CombatReplica& heir) {
    Persist([&] { return heir.SubmitInputs(kill_); });
    AwaitDeliveries();
    EXPECT_EQ(Held("gold"), 100);
    EXPECT_EQ(Count(heir.AllEvents(), v1::EVENT_KIND_ENDED), 1);
    EXPECT_TRUE(Replays(heir.address()));
  }

  void ExpectOnePotionUsed(CombatReplica& heir) {
    Persist([&] { return heir.SubmitInputs(drink_); });
    EXPECT_TRUE(Eventually([&] { return heir.Health("ann") > 500; }));
    Must(heir.EndEncounter());
    EXPECT_EQ(heir.Health("ann"), 800);
    EXPECT_EQ(Held("potion"), 2);
    EXPECT_TRUE(Replays(heir.address()));
  }

  const std::string kill_ = "request_id: 'kill'" + Damage("boss", kDummyHealth);
  const std::string drink_ = absl::StrCat("request_id: 'drink'", kAnnDrinks);
  const std::string address_;
  test::Program process_;
  Client owner_;
};

TEST_F(CrashTest, C13_KilledBeforeTheVictoryCommits) {
  Cut(database_proxy_);
  EXPECT_EQ(Verdict(owner_.SubmitInputs(kill_)), "UNAVAILABLE DATABASE_UNAVAILABLE");
  const auto heir = KillAndReplace();
  EXPECT_EQ(heir->Health("boss"), kDummyHealth);
  EXPECT_EQ(Held("gold"), 0);
  ExpectOneVictory(*heir);
}

TEST_F(CrashTest, C13_KilledAfterTheVictoryCommitsButBeforeTheGrant) {
  Cut(inventory_proxy_);
  Must(owner_.SubmitInputs(kill_));
  EXPECT_EQ(Held("gold"), 0);
  ExpectOneVictory(*KillAndReplace());
}

TEST_F(CrashTest, C13_KilledAfterTheGrantButBeforeTheOutboxKnows) {
  inventory_proxy_.Set(Mode::kStall);
  Must(owner_.SubmitInputs(kill_));
  // Once the owner is idle in that call, it has seen its attempt commit.
  ASSERT_TRUE(Eventually([&] { return Is("attempts = 1 AND due_at < now() FROM combat.deliveries"); }));
  LetOnlyInventoryWork();
  ASSERT_TRUE(Eventually([&] { return Held("gold") == 100; }));
  EXPECT_TRUE(Is("count(*) = 1 FROM combat.deliveries"));
  ExpectOneVictory(*KillAndReplace());
}

TEST_F(CrashTest, C13_KilledBeforeAPotionsIntentCommits) {
  Cut(database_proxy_);
  EXPECT_EQ(Verdict(owner_.SubmitInputs(drink_)), "UNAVAILABLE DATABASE_UNAVAILABLE");
  const auto heir = KillAndReplace();
  EXPECT_EQ(heir->Health("ann"), 500);
  EXPECT_EQ(Held("potion"), 3);
  ExpectOnePotionUsed(*heir);
}

TEST_F(CrashTest, C13_KilledAfterTheIntentButBeforeTheConsume) {
  Cut(inventory_proxy_);
  Must(owner_.SubmitInputs(drink_));
  EXPECT_EQ(Held("potion"), 3);
  ExpectOnePotionUsed(*KillAndReplace());
}

TEST_F(CrashTest, C13_KilledAfterTheConsumeButBeforeTheEffectCommits) {
  inventory_proxy_.Set(Mode::kStall);
  Must(owner_.SubmitInputs(drink_));
  // A fight sends what it has to consume before it takes another call.
  EXPECT_EQ(owner_.Health("ann"), 500);
  LetOnlyInventoryWork();
  ASSERT_TRUE(Eventually([&] { return Held("potion") == 2; }));
  ExpectOnePotionUsed(*KillAndReplace());
}

TEST_F(CrashTest, C13_KilledAfterThePotionsEffect) {
  Must(owner_.SubmitInputs(drink_));
  ASSERT_TRUE(Eventually([&] { return owner_.Health("ann") == 800; }));
  const auto heir = KillAndReplace();
  EXPECT_EQ(heir->Health("ann"), 800);
  ExpectOnePotionUsed(*heir);
}

TEST_F(CrashTest, C14_AnOwnerThawedPastItsLeaseWritesAndAnnouncesNothingMore) {
  const auto watch = owner_.Watch("pose_rate: 30");
  watch->Next();
  process_.process().Signal(SIGSTOP);
  const auto heir = Start();
  ASSERT_TRUE(Eventually([&] { return Is("epoch = 2 FROM combat.encounters"); }));
  const int64_t saved_tick = Must(heir->ListEncounters()).encounters(0).tick();
  Must(heir->SubmitInputs(Damage("boss", 7)));
  // The thawed process must pass this on, not apply it to its own copy.
  std::thread late(
      [&] { Persist([&] { return owner_.SubmitInputs("request_id: 'late'" + Damage("boss", 1)); }); });
  process_.process().Signal(SIGCONT);
  late.join();
  v1::WatchEncounterResponse message;
  while ((message = watch->Next()).kind() != v1::WATCH_KIND_CLOSING) {
    // Two save intervals, and the ticks that it may catch up on.
    EXPECT_LE(message.encounter().tick(), saved_tick + 15 + 10);
  }
  EXPECT_TRUE(watch->events().empty());
  EXPECT_EQ(owner_.Health("boss"), kDummyHealth - 8);
  EXPECT_EQ(owner_.View().epoch(), 2);
  Must(heir->EndEncounter());
  EXPECT_TRUE(Replays(heir->address()));
}

TEST_F(CrashTest, AStreamRelayedFromAFrozenOwnerIsClosedWithAReason) {
  settings_.heartbeat = absl::Milliseconds(100);
  settings_.lease = absl::Seconds(1);
  settings_.max_fights = 0;
  const auto door = Start();
  // On a busy machine the owner's short lease can close the stream first.
  EXPECT_TRUE(Eventually([&] {
    process_.process().Signal(SIGCONT);
    const auto watch = door->Watch();
    if (watch->Next().kind() != v1::WATCH_KIND_SNAPSHOT) return false;
    process_.process().Signal(SIGSTOP);
    return watch->Await(v1::WATCH_KIND_CLOSING).reason().starts_with("OWNER_UNREACHABLE: ");
  }));
}

TEST_F(CrashTest, SigtermHandsOverWithNothingLost) {
  Must(owner_.SubmitInputs(Damage("boss", 7)));
  process_.process().Signal(SIGTERM);
  EXPECT_EQ(process_.AwaitExit(), 0);
  EXPECT_TRUE(Is("lease_holder = '' FROM combat.encounters"));
  EXPECT_EQ(Start()->Health("boss"), kDummyHealth - 7);
}

}  // namespace
}  // namespace lairkeep::combat
