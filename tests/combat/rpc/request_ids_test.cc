#include <future>

#include "tests/combat/arena/arena.h"

namespace lairkeep::combat {
namespace {

using RequestIdsTest = ArenaTest;

TEST_F(RequestIdsTest, ARepeatGetsTheFirstAnswerAndIsNotAppliedAgain) {
  const auto combat = Start();
  const std::string create = absl::StrCat("request_id: 'c'", kAnnFights, kManual);
  const std::string step = "request_id: 's' ticks: 3" + Damage("boss", 10);
  Must(combat->CreateEncounter(create));
  auto first = Must(combat->StepEncounter(step));
  Must(combat->StepEncounter("ticks: 4"));
  EXPECT_FALSE(first.replayed());
  first.set_replayed(true);
  EXPECT_EQ(Must(combat->StepEncounter(step)).DebugString(), first.DebugString());
  EXPECT_TRUE(Must(combat->CreateEncounter(create)).replayed());
  EXPECT_EQ(Must(combat->CreateEncounter(create)).encounter().tick(), 0);
  EXPECT_EQ(combat->View().tick(), 7);
  EXPECT_EQ(combat->Health("boss"), kDummyHealth - 10);
}

TEST_F(RequestIdsTest, TheSameIdForAnotherRequestIsRefused) {
  const auto combat = Start();
  Must(combat->CreateEncounter(absl::StrCat("request_id: 'c'", kAnnFights, kManual)));
  Must(combat->StepEncounter("request_id: 's' ticks: 3"));
  EXPECT_EQ(Verdict(combat->StepEncounter("request_id: 's' ticks: 4")), "INVALID_ARGUMENT REQUEST_ID_REUSED");
  EXPECT_EQ(Verdict(combat->EndEncounter("request_id: 'c'")), "INVALID_ARGUMENT REQUEST_ID_REUSED");
  EXPECT_EQ(Verdict(combat->CreateEncounter("request_id: 'c' boss_id: 'grux'")),
            "INVALID_ARGUMENT REQUEST_ID_REUSED");
}

TEST_F(RequestIdsTest, ConcurrentRepeatsOverTwoReplicasApplyOnce) {
  const std::unique_ptr<CombatReplica> replicas[] = {Start(), Start()};
  std::vector<std::future<int>> callers;
  callers.reserve(16);
  for (int i = 0; i < 16; ++i) {
    callers.push_back(std::async(std::launch::async, [&combat = *replicas[i % 2]] {
      Persist([&] { return combat.CreateEncounter(absl::StrCat("request_id: 'c'", kAnnFights)); });
      return Persist([&] { return combat.SubmitInputs("request_id: 'hit'" + Damage("boss", 10)); }).replayed()
                 ? 0
                 : 1;
    }));
  }
  int applied = 0;
  for (std::future<int>& caller : callers) applied += caller.get();
  EXPECT_EQ(applied, 1);
  EXPECT_EQ(replicas[0]->Health("boss"), kDummyHealth - 10);
}

TEST_F(RequestIdsTest, TheAnswerOutlivesItsReplicaAndTheFight) {
  auto combat = Start();
  Must(combat->CreateEncounter(kAnnFights));
  const std::string hit = "request_id: 'hit'" + Damage("boss", 10);
  const std::string kill = "request_id: 'kill'" + Damage("boss", kDummyHealth);
  Must(combat->SubmitInputs(hit));
  combat = Start();
  EXPECT_TRUE(Must(combat->SubmitInputs(hit)).replayed());
  Must(combat->SubmitInputs(kill));
  combat = Start();
  EXPECT_TRUE(Must(combat->SubmitInputs(kill)).replayed());
  EXPECT_EQ(Verdict(combat->SubmitInputs(Damage("boss", 1))), "FAILED_PRECONDITION ENCOUNTER_OVER");
}

TEST_F(RequestIdsTest, ARepeatedJoinNeedsNoInventory) {
  const auto combat = StartBehindProxies();
  Must(combat->CreateEncounter("boss_id: 'dummy' clock: CLOCK_MANUAL"));
  const std::string join = "request_id: 'j' player {player_id: 'ann' inventory_id: 'ann-bag'}";
  Must(combat->JoinEncounter(join));
  Cut(inventory_proxy_);
  EXPECT_TRUE(Must(combat->JoinEncounter(join)).replayed());
}

TEST_F(RequestIdsTest, F_D7_AnIdIsNeverAppliedAgainOnceItsAnswerIsForgotten) {
  settings_.request_id_retention = absl::Milliseconds(100);
  auto combat = Start();
  Must(combat->CreateEncounter(absl::StrCat(kAnnFights, kManual)));
  const std::string step = absl::StrCat("request_id: 's' ticks: 100", kAnnDrinks);
  Must(combat->StepEncounter(step));
  EXPECT_TRUE(
      Eventually([&] { return Verdict(combat->StepEncounter(step)) == "ALREADY_EXISTS ALREADY_APPLIED"; }));

  // Enough for some ids to be stored apart from the fight's state.
  const auto hit = [&](int number) {
    return Verdict(combat->SubmitInputs(absl::StrCat("request_id: '", number, "'", Damage("boss", 1))));
  };
  for (int number = 0; number < 140; ++number) ASSERT_EQ(hit(number), "OK");
  EXPECT_TRUE(Eventually([&] { return Is("count(*) = 0 FROM combat.answers"); }));
  EXPECT_TRUE(Is("count(*) = 1 FROM combat.request_ids"));
  combat = Start();
  EXPECT_EQ(Verdict(combat->StepEncounter(step)), "ALREADY_EXISTS ALREADY_APPLIED");
  for (const int number : {0, 139}) EXPECT_EQ(hit(number), "ALREADY_EXISTS ALREADY_APPLIED");
  EXPECT_EQ(combat->View().tick(), 100);
  EXPECT_EQ(combat->Health("boss"), kDummyHealth - 140);
  EXPECT_EQ(Held("potion"), 2);
}

}  // namespace
}  // namespace lairkeep::combat
