#include <atomic>
#include <future>

#include "tests/combat/arena/arena.h"

namespace lairkeep::combat {
namespace {

using OwnershipTest = ArenaTest;
using Wire = test::Proxy::Mode;
using Moment = test::Proxy::Moment;

TEST_F(OwnershipTest, AnyReplicaTakesAnyCallAndTheFightStaysWhereItIs) {
  const auto owner = Start();
  const auto other = Start();
  Must(owner->CreateEncounter(absl::StrCat(kAnnFights, kManual)));
  EXPECT_EQ(Must(other->StepEncounter("ticks: 3" + Damage("boss", 1))).encounter().tick(), 3);
  EXPECT_EQ(Verdict(other->LeaveEncounter("player_id: 'zed'")), "NOT_FOUND PLAYER_NOT_FOUND");
  EXPECT_EQ(other->AllEvents().size(), 1U);
  EXPECT_EQ(other->View().epoch(), 1);
  EXPECT_EQ(Must(other->ListEncounters()).encounters(0).owner_address(), owner->address());
}

TEST_F(OwnershipTest, AHopCarriesTheCallersCredentialAndIsNeverForwardedAgain) {
  test::Proxy hop(0);
  settings_.advertise_address = hop.address();
  const auto owner = Start();
  settings_.advertise_address.clear();
  const auto other = Start();
  hop.Retarget(PortOf(owner->address()));
  Must(owner->CreateEncounter(kAnnFights));
  hop.CutAt("Bearer open-sesame", Moment::kBefore);
  grpc::ClientContext context;
  context.AddMetadata("authorization", "Bearer open-sesame");
  v1::GetEncounterResponse response;
  const grpc::Status status = other->stub().GetEncounter(
      &context, test::Parse<v1::GetEncounterRequest>("encounter_id: 'f'"), &response);
  EXPECT_FALSE(hop.armed());
  EXPECT_EQ(Verdict(FromGrpc(status)), "UNAVAILABLE OWNER_UNREACHABLE");
  hop.Retarget(PortOf(other->address()));
  hop.CutAll();
  EXPECT_TRUE(Eventually([&] { return Verdict(other->GetEncounter()) == "UNAVAILABLE NOT_OWNER"; }));
}

TEST_F(OwnershipTest, HandoversUnderLoadLoseNoInputAndApplyNoneTwice) {
  auto owner = Start();
  const auto other = Start();
  Must(owner->CreateEncounter(kAnnFights));
  std::atomic<int> sent = 0;
  std::atomic<bool> enough = false;
  const auto hammer = [&] {
    while (!enough) {
      const std::string hit = absl::StrCat("request_id: '", ++sent, "'", Damage("boss", 1));
      Persist([&] { return other->SubmitInputs(hit); });
    }
  };
  std::future<void> callers[] = {std::async(std::launch::async, hammer),
                                 std::async(std::launch::async, hammer)};
  EXPECT_TRUE(Eventually([&] { return sent > 50; }));
  owner.reset();
  const int at_handover = sent;
  EXPECT_TRUE(Eventually([&] { return sent > at_handover + 50; }));
  enough = true;
  for (std::future<void>& caller : callers) caller.get();
  EXPECT_EQ(other->Health("boss"), kDummyHealth - sent);
  EXPECT_EQ(other->View().epoch(), 2);
  Must(other->EndEncounter());
  EXPECT_TRUE(Replays(other->address()));
}

TEST_F(OwnershipTest, AReplicaCutOffFromTheDatabaseIsReplacedAndItsUnsavedInputsRewindWithTheirIds) {
  settings_.lease = absl::Seconds(1);
  const auto cut_off = StartBehindProxies();
  Must(cut_off->CreateEncounter(kAnnFights));
  Persist([&] { return cut_off->JoinEncounter("player {player_id: 'bob'}"); });
  Cut(database_proxy_);
  const std::string hit = "request_id: 'hit'" + Damage("boss", 10);
  cut_off->SubmitInputs(hit).IgnoreError();
  EXPECT_TRUE(
      Eventually([&] { return Verdict(cut_off->GetEncounter()) == "UNAVAILABLE DATABASE_UNAVAILABLE"; }));

  settings_.lease = absl::Minutes(1);
  const auto heir = Start();
  EXPECT_TRUE(Eventually([&] { return Is("epoch = 2 FROM combat.encounters"); }));
  EXPECT_EQ(heir->Health("bob"), 1000);
  Must(heir->SubmitInputs(hit));
  EXPECT_EQ(heir->Health("boss"), kDummyHealth - 10);
  EXPECT_EQ(heir->Watch("epoch: 1 after_sequence: 1")->Next().kind(), v1::WATCH_KIND_SNAPSHOT);
  EXPECT_EQ(Must(heir->ListEvents("epoch: 1")).snapshot().epoch(), 2);
  database_proxy_.Set(Wire::kPass);
  EXPECT_EQ(cut_off->View().epoch(), 2);
}

TEST_F(OwnershipTest, NobodyHearsOfAVictoryBeforeItCommits) {
  settings_.save_interval = absl::Seconds(20);
  settings_.max_wait = absl::Milliseconds(300);
  settings_.heartbeat = absl::Milliseconds(10);
  const auto combat = Start();
  Persist([&] { return combat->CreateEncounter(absl::StrCat("request_id: 'c'", kAnnFights)); });
  const std::string kill = "request_id: 'kill'" + Damage("boss", kDummyHealth);
  const auto watch = combat->Watch("pose_rate: 30");
  watch->Next();
  std::optional<SaveBlocker> blocker(database_);
  auto heard = std::async(std::launch::async, [&] { return watch->Await(v1::EVENT_KIND_DAMAGE); });
  EXPECT_EQ(Verdict(combat->SubmitInputs(kill)), "UNAVAILABLE DATABASE_UNAVAILABLE");
  EXPECT_EQ(Verdict(combat->SubmitInputs(kill)), "UNAVAILABLE DATABASE_UNAVAILABLE");
  EXPECT_EQ(Verdict(combat->GetEncounter()), "UNAVAILABLE DATABASE_UNAVAILABLE");
  EXPECT_EQ(Verdict(combat->ListEvents()), "UNAVAILABLE DATABASE_UNAVAILABLE");
  EXPECT_EQ(combat->Watch()->Next().kind(), v1::WATCH_KIND_CLOSING);
  EXPECT_EQ(Must(combat->GetRecording()).recording().commands_size(), 0);
  EXPECT_EQ(Must(combat->ListEncounters()).encounters(0).status(), v1::ENCOUNTER_STATUS_RUNNING);
  EXPECT_EQ(heard.wait_for(std::chrono::seconds(0)), std::future_status::timeout);
  EXPECT_EQ(Held("gold"), 0);
  // A locked fight does not hold up its neighbours.
  Must(combat->CreateEncounter("encounter_id: 'g' boss_id: 'dummy'"));
  Persist([&] { return combat->EndEncounter("encounter_id: 'g' request_id: 'e'"); });
  blocker.reset();
  EXPECT_EQ(heard.get().health(), 0);
  EXPECT_TRUE(Persist([&] { return combat->SubmitInputs(kill); }).replayed());
}

TEST_F(OwnershipTest, ALostCommitIsSettledWhetherOrNotItTookEffect) {
  settings_.save_interval = absl::Seconds(20);  // So that the next COMMIT is the call's.
  const auto combat = StartBehindProxies();
  for (const Moment moment : {Moment::kBefore, Moment::kAfter}) {
    const std::string id = moment == Moment::kBefore ? "before" : "after";
    const std::string fight = "encounter_id: '" + id + "'";
    database_proxy_.CutAtCommit(moment);
    EXPECT_FALSE(Must(combat->CreateEncounter(absl::StrCat(fight, kAnnFights, kManual))).replayed());
    EXPECT_FALSE(database_proxy_.armed());
    database_proxy_.CutAtCommit(moment);
    EXPECT_EQ(Must(combat->StepEncounter(fight + " ticks: 5")).encounter().tick(), 5);
    database_proxy_.CutAtCommit(moment);
    Must(combat->SubmitInputs(fight + Damage("boss", kDummyHealth)));
    EXPECT_FALSE(database_proxy_.armed());
    EXPECT_TRUE(Replays(combat->address(), id));
    AwaitDeliveries();  // Or the next cut could hit a commit of theirs.
  }
  EXPECT_EQ(Held("gold"), 200);
}

TEST_F(OwnershipTest, AFightRidesOutADatabaseOutageAndItsWatchResumes) {
  settings_.lease = absl::Seconds(1);
  const auto combat = StartBehindProxies();
  Must(combat->CreateEncounter(kAnnFights));
  const auto watch = combat->Watch();
  watch->Next();
  Cut(database_proxy_);
  EXPECT_THAT(watch->Await(v1::WATCH_KIND_CLOSING).reason(), testing::StartsWith("DATABASE_UNAVAILABLE: "));
  EXPECT_EQ(Verdict(combat->SubmitInputs(Damage("boss", 1))), "UNAVAILABLE DATABASE_UNAVAILABLE");
  EXPECT_EQ(Verdict(combat->GetEncounter("encounter_id: 'g'")), "UNAVAILABLE DATABASE_UNAVAILABLE");
  EXPECT_EQ(Verdict(combat->CreateEncounter("encounter_id: 'g' boss_id: 'dummy'")),
            "UNAVAILABLE DATABASE_UNAVAILABLE");
  EXPECT_EQ(Verdict(combat->ListBosses()), "UNAVAILABLE DATABASE_UNAVAILABLE");
  database_proxy_.Set(Wire::kPass);
  Persist([&] { return combat->EndEncounter("request_id: 'end'"); });
  const auto resumed = combat->Watch(watch->Cursor());
  EXPECT_EQ(resumed->Next().events(0).kind(), v1::EVENT_KIND_ENDED);
  EXPECT_EQ(combat->View().epoch(), 1);
}

TEST_F(OwnershipTest, ACallDoesNotHangOnADatabaseThatSaysNothing) {
  settings_.max_wait = absl::Milliseconds(200);
  const auto combat = StartBehindProxies();
  Must(combat->CreateEncounter("boss_id: 'dummy' clock: CLOCK_MANUAL"));
  database_proxy_.Set(Wire::kStall);
  EXPECT_EQ(Verdict(combat->StepEncounter("request_id: 's' ticks: 1")), "UNAVAILABLE DATABASE_UNAVAILABLE");
  database_proxy_.Set(Wire::kPass);
  EXPECT_EQ(Persist([&] { return combat->StepEncounter("request_id: 's' ticks: 1"); }).encounter().tick(), 1);
}

}  // namespace
}  // namespace lairkeep::combat
