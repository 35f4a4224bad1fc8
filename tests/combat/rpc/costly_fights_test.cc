// Fights that ask too much, and a replica that falls behind.
#include <future>

#include "combat/host/tick_threads.h"
#include "tests/combat/arena/arena.h"
#include "tests/combat/harness/costly.h"

namespace lairkeep::combat {
namespace {

using testing::HasSubstr;
using CostlyFightsTest = ArenaTest;

TEST_F(CostlyFightsTest, F_S6_AFightWhoseTickCostsTooMuchEndsAloneAndSaysWhy) {
  const auto combat = Start();
  Must(combat->PutBoss(BossText(test::BusyBoss(1900))));
  Must(combat->CreateEncounter(absl::StrCat("encounter_id: 'calm'", kAnnFights)));
  Must(combat->CreateEncounter("boss_id: 'busy'" + test::Crowd(100)));
  const v1::Event ended = combat->Watch("epoch: 1")->Await(v1::EVENT_KIND_ENDED);
  EXPECT_EQ(ended.status(), v1::ENCOUNTER_STATUS_ABANDONED);
  EXPECT_THAT(ended.reason(), testing::StartsWith("TICK_TOO_COSTLY: "));
  EXPECT_EQ(combat->View("encounter_id: 'calm'").status(), v1::ENCOUNTER_STATUS_RUNNING);
}

TEST_F(CostlyFightsTest, F_S7_AStepThatWouldRunForLongCanBeEnded) {
  const auto combat = Start();
  Must(combat->PutBoss(BossText(test::NoisyBoss())));
  Must(combat->CreateEncounter(absl::StrCat("boss_id: 'noisy'", kManual, test::Crowd(10))));
  auto step = std::async(std::launch::async, [&] { return combat->StepEncounter("ticks: 18000"); });
  ASSERT_TRUE(Eventually([&] { return Is("tick > 0 FROM combat.encounters"); }));
  const v1::Encounter ended = Must(combat->EndEncounter()).encounter();
  EXPECT_EQ(ended.status(), v1::ENCOUNTER_STATUS_ENDED);
  EXPECT_LT(ended.tick(), 18000);
  EXPECT_EQ(Must(step.get()).encounter().tick(), ended.tick());
}

TEST_F(CostlyFightsTest, F_S7_AStepThatWaitsForAnItemCanBeEnded) {
  const auto combat = StartBehindProxies();
  Must(combat->CreateEncounter(absl::StrCat(kAnnFights, kManual)));
  Cut(inventory_proxy_);
  EXPECT_EQ(Verdict(combat->StepEncounter(absl::StrCat("ticks: 9", kAnnDrinks))),
            "UNAVAILABLE INVENTORY_UNAVAILABLE");
  EXPECT_EQ(Must(combat->EndEncounter()).encounter().status(), v1::ENCOUNTER_STATUS_ENDED);
  inventory_proxy_.Set(test::Proxy::Mode::kPass);
  EXPECT_TRUE(Eventually([&] { return Is("closed_at IS NOT NULL FROM combat.encounters"); }));
  AwaitDeliveries();
  EXPECT_EQ(Held("potion"), 3);
}

TEST_F(CostlyFightsTest, F_S7_AFightsEventsAreBoundedAcrossReplicas) {
  settings_.max_event_bytes = 200'000;
  auto combat = Start();
  Must(combat->PutBoss(BossText(test::NoisyBoss())));
  Must(combat->CreateEncounter(absl::StrCat("boss_id: 'noisy'", kManual, test::Crowd(1))));
  EXPECT_EQ(Must(combat->StepEncounter("ticks: 4")).encounter().status(), v1::ENCOUNTER_STATUS_RUNNING);
  combat = Start();
  EXPECT_EQ(Must(combat->StepEncounter("ticks: 18000")).encounter().status(), v1::ENCOUNTER_STATUS_ABANDONED);
  EXPECT_THAT(combat->AllEvents().back().reason(), testing::StartsWith("TOO_MANY_EVENTS: "));
  EXPECT_TRUE(Is("sum(length(part)) < 240000 FROM combat.events"));
  EXPECT_TRUE(Replays(combat->address()));
}

TEST_F(CostlyFightsTest, F_S15_ALateReplicaRefusesNewFightsOfThatClock) {
  // Every tick is later than this.
  settings_.max_lateness = absl::Nanoseconds(1);
  const auto combat = Start();
  const std::string create = absl::StrCat("request_id: 'c'", kAnnFights);
  Must(combat->CreateEncounter(create));
  EXPECT_TRUE(Eventually([&] { return combat->View().tick() > 1; }));
  EXPECT_THAT(combat->CreateEncounter("encounter_id: 'g' boss_id: 'dummy'").status().ToString(),
              HasSubstr("OVERLOADED: this replica's fights run"));
  EXPECT_TRUE(Must(combat->CreateEncounter(create)).replayed());
  Must(combat->CreateEncounter(absl::StrCat("encounter_id: 'g' boss_id: 'dummy'", kManual)));
  Must(combat->EndEncounter());
  EXPECT_TRUE(Eventually([&] { return combat->CreateEncounter("encounter_id: 'h' boss_id: 'dummy'").ok(); }));
}

TEST(TickThreads, F_S15_ByDefaultAThreadThatCannotKeepUpIsNoticedAndRecovers) {
  std::atomic<bool> slow = true;
  host::TickThreads threads({.tick_threads = 1});
  for (int fight = 0; fight < 8; ++fight) {
    threads.ForClock(/*manual=*/false).Add({[&](int64_t /*beat*/) {
      if (slow) absl::SleepFor(absl::Milliseconds(10));
      return true;
    }});
  }
  EXPECT_TRUE(Eventually([&] { return !threads.CheckKeepingUp(/*manual=*/false).ok(); }));
  slow = false;
  EXPECT_TRUE(Eventually([&] { return threads.CheckKeepingUp(/*manual=*/false).ok(); }));
}

}  // namespace
}  // namespace lairkeep::combat
