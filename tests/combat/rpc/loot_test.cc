#include "tests/combat/arena/arena.h"

namespace lairkeep::combat {
namespace {

using LootTest = ArenaTest;

TEST_F(LootTest, C4_TwoKillingHitsAndOneAfterGiveOneDeathAndOneGrant) {
  const auto combat = Start();
  Must(combat->CreateEncounter(absl::StrCat(kAnnFights, kManual)));
  Must(combat->SubmitInputs(Damage("boss", kDummyHealth - 100)));
  Must(combat->StepEncounter("ticks: 1" + Damage("boss", 100, 2)));
  EXPECT_EQ(Verdict(combat->StepEncounter("ticks: 1" + Damage("boss", 100))),
            "FAILED_PRECONDITION ENCOUNTER_OVER");
  EXPECT_EQ(Count(combat->AllEvents(), v1::EVENT_KIND_DIED), 1);
  AwaitDeliveries();
  EXPECT_EQ(Held("gold"), 100);
}

TEST_F(LootTest, TheDeadAndTheFullArePaidButThoseWhoLeftAreNot) {
  CreateBag(
      "inventory_id: 'full' owner_id: 'bob' slot_count: 1 initial_items {item_id: 'potion' quantity: 1}");
  CreateBag("inventory_id: 'gone' owner_id: 'cy'");
  const auto combat = Start();
  Must(combat->CreateEncounter(
      absl::StrCat(kAnnFights,
                   " players {player_id: 'bob' inventory_id: 'full'} players {player_id: 'cy' inventory_id: "
                   "'gone'} players {player_id: 'di'}")));
  Must(combat->LeaveEncounter("player_id: 'cy'"));
  Must(combat->SubmitInputs(Damage("ann", 500) + Damage("boss", kDummyHealth)));
  AwaitDeliveries();
  EXPECT_EQ(Held("gold"), 100);
  EXPECT_EQ(Held("gold", "full"), 100);
  EXPECT_EQ(Held("gold", "gone"), 0);
  EXPECT_EQ(combat->View().loot_size(), 3);
}

TEST_F(LootTest, APlayerCannotNameAnInventoryThatIsNotItsOwn) {
  const auto combat = StartBehindProxies();
  EXPECT_EQ(
      Verdict(combat->CreateEncounter("boss_id: 'dummy' players {player_id: 'bob' inventory_id: 'ann-bag'}")),
      "FAILED_PRECONDITION INVENTORY_NOT_OWNED");
  Must(combat->CreateEncounter(kAnnFights));
  EXPECT_EQ(Verdict(combat->JoinEncounter("player {player_id: 'bob' inventory_id: 'ann-bag'}")),
            "FAILED_PRECONDITION INVENTORY_NOT_OWNED");
  EXPECT_EQ(Verdict(combat->JoinEncounter("player {player_id: 'bob' inventory_id: 'none'}")),
            "NOT_FOUND INVENTORY_NOT_FOUND");
  Cut(inventory_proxy_);
  EXPECT_EQ(Verdict(combat->JoinEncounter("player {player_id: 'bob' inventory_id: 'none'}")),
            "UNAVAILABLE INVENTORY_UNAVAILABLE");
  EXPECT_EQ(combat->View().actors_size(), 2);
}

TEST_F(LootTest, AGrantWhoseAnswerIsLostIsNotPaidTwice) {
  const auto combat = StartBehindProxies();
  Must(combat->CreateEncounter(kAnnFights));
  inventory_proxy_.CutAt("loot from encounter", test::Proxy::Moment::kAfter);
  Must(combat->SubmitInputs(Damage("boss", kDummyHealth)));
  AwaitDeliveries();
  EXPECT_FALSE(inventory_proxy_.armed());
  EXPECT_EQ(Held("gold"), 100);
}

TEST_F(LootTest, F_D12_ABagThatHasChangedHandsIsNeitherDrunkFromNorPaid) {
  settings_.park_after = absl::Milliseconds(300);
  const auto combat = Start();
  Must(combat->CreateEncounter(absl::StrCat(kAnnFights, kManual)));
  EraseOwner("ann");
  CreateBag("inventory_id: 'ann-bag' owner_id: 'bob' initial_items {item_id: 'potion' quantity: 3}");
  EXPECT_THAT(Must(combat->StepEncounter(kAnnDrinks)).verdicts(0).reason(),
              testing::StartsWith("OWNER_MISMATCH: "));
  Must(combat->SubmitInputs(Damage("boss", kDummyHealth)));
  EXPECT_THAT(AwaitParked(*combat).last_error(), testing::StartsWith("OWNER_MISMATCH: "));
  EXPECT_EQ(Held("potion"), 3);
  EXPECT_EQ(Held("gold"), 0);
}

TEST_F(LootTest, F_D13_APlayerWhoComesBackIsPaidIntoItsNewestBag) {
  CreateBag("inventory_id: 'second' owner_id: 'ann'");
  CreateBag("inventory_id: 'bob-bag' owner_id: 'bob'");
  const auto combat = Start();
  Must(combat->CreateEncounter(absl::StrCat(kAnnFights, kManual, " players {player_id: 'bob'}")));
  for (const auto& [player, bag] : {std::pair{"ann", "second"}, {"bob", "bob-bag"}}) {
    Must(combat->LeaveEncounter(absl::StrCat("player_id: '", player, "'")));
    Must(combat->JoinEncounter(absl::StrCat("player {player_id: '", player, "' inventory_id: '", bag, "'}")));
  }
  Must(combat->SubmitInputs(Damage("boss", kDummyHealth)));
  AwaitDeliveries();
  EXPECT_EQ(Held("gold"), 0);
  EXPECT_EQ(Held("gold", "second"), 100);
  EXPECT_EQ(Held("gold", "bob-bag"), 100);
}

}  // namespace
}  // namespace lairkeep::combat
