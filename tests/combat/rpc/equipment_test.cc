// Stats from equipment, and the party's loot.
#include "tests/combat/arena/arena.h"
#include "tests/inventory/support/replica.h"

namespace lairkeep::combat {
namespace {

constexpr char kHoard[] = R"(
id: hoard
boss: {health: 1000}
players: {attacks: {cut: {damage: 1 + self.stats.attack_power, reach: 900, recovery: 0.01}}}
loot: {if: 'true', guaranteed: [item: gold], party: {guaranteed: [{item: gold, quantity: 50}]}}
tree: {wait: 1})";

constexpr char kAnnIsEquipped[] =
    "player_id: 'ann' inventory_id: 'ann-bag' equipment_inventory_ids: 'ann-gear'";

class EquipmentTest : public ArenaTest {
 protected:
  EquipmentTest() {
    Must(bags_->Call(
        &test::InventoryCaller::Stub::PutItems,
        "items {item_id: 'axe' properties {key: 'Attack Power' value: '10'} properties {key: 'Icon' value: "
        "'axe.png'}} "
        "items {item_id: 'dart' max_stack: 99 properties {key: 'attack_power' value: '0.5'}}"));
    CreateBag(
        "inventory_id: 'ann-gear' owner_id: 'ann' initial_items {item_id: 'dart' quantity: 99} "
        "initial_items {item_id: 'axe' quantity: 1 attributes {key: 'attack_power' value: '3'}}");
    CreateBag("inventory_id: 'chest'");
    Must(combat_->PutBoss(BossText(kHoard)));
  }

  absl::StatusOr<v1::CreateEncounterResponse> Create(const std::string& more) {
    return combat_->CreateEncounter(absl::StrCat("boss_id: 'hoard' ", kManual, " ", more));
  }

  float Strike() {
    const auto step =
        Must(combat_->StepEncounter("ticks: 1 inputs {kind: INPUT_KIND_ATTACK actor_id: 'ann' name: 'cut'}"));
    return step.events(1).amount();
  }

  const std::unique_ptr<CombatReplica> combat_ = Start();
};

TEST_F(EquipmentTest, WhatHasExpiredAddsNothingEvenBeforeItIsRemoved) {
  Must(bags_->Call(&test::InventoryCaller::Stub::Transact,
                   "operations {kind: OPERATION_KIND_ADD inventory_id: 'ann-gear' item_id: 'axe' quantity: 1 "
                   "as_given: true expires_at: '2020-01-01T00:00:00Z'}"));
  Must(Create(absl::StrCat("players {", kAnnIsEquipped, "}")));
  EXPECT_EQ(Strike(), 14.5);
}

TEST_F(EquipmentTest, IsAddedUpAtJoiningAndWhenTheServerAsksAndReplaysWithoutInventory) {
  std::string stats;
  for (const char* name : {"attack_power", "b", "c", "d", "e", "f", "g"})
    absl::StrAppend(&stats, " stats {key: '", name, "' value: 100}");
  const std::string request = absl::StrCat("request_id: 'r' players {", kAnnIsEquipped, stats, "}");
  Must(Create(request));
  EXPECT_EQ(Strike(), 114.5);
  Must(bags_->Call(&test::InventoryCaller::Stub::ConsumeItem,
                   "inventory_id: 'ann-gear' item_id: 'dart' quantity: 99"));
  EXPECT_TRUE(Must(Create(request)).replayed()) << "a retry is one whatever is equipped by then";
  EXPECT_EQ(Strike(), 114.5);
  Must(combat_->JoinEncounter(absl::StrCat("player {", kAnnIsEquipped, "}")));
  EXPECT_EQ(Strike(), 14);
  EXPECT_TRUE(Replays(combat_->address()));
}

TEST_F(EquipmentTest, MustBeThePlayersOwnAndCountsOnce) {
  for (const auto& [fields, verdict] :
       {std::pair("players {player_id: 'bob' equipment_inventory_ids: 'ann-gear'}",
                  "FAILED_PRECONDITION INVENTORY_NOT_OWNED"),
        {"players {player_id: 'ann' equipment_inventory_ids: 'none'}", "NOT_FOUND INVENTORY_NOT_FOUND"},
        {"players {player_id: 'ann' equipment_inventory_ids: ['ann-gear', 'ann-gear']}",
         "INVALID_ARGUMENT INVALID_FIELD"},
        {"party_inventory_id: 'none'", "NOT_FOUND INVENTORY_NOT_FOUND"}})
    EXPECT_EQ(Verdict(Create(fields)), verdict) << fields;
}

TEST_F(EquipmentTest, ThePartyIsPaidOnceEvenIntoAWinnersOwnBag) {
  for (const std::string party : {"chest", "ann-bag"}) {
    const std::string fight = "encounter_id: 'for-" + party + "' ";
    Must(Create(absl::StrCat(fight, "party_inventory_id: '", party, "' players {", kAnnIsEquipped,
                             "} players {player_id: 'bob'}")));
    Must(combat_->SubmitInputs(fight + Damage("boss", 1000)));
  }
  AwaitDeliveries();
  EXPECT_EQ(Held("gold", "chest"), 50);
  EXPECT_EQ(Held("gold"), 52);
}

TEST_F(EquipmentTest, ErasingAPlayerLeavesNoneOfItsInventoriesInTheFight) {
  Must(Create(absl::StrCat("party_inventory_id: 'ann-bag' players {", kAnnIsEquipped, "}")));
  Strike();
  Must(combat_->SubmitInputs(Damage("boss", 1000)));
  AwaitDeliveries();
  Persist([&] { return combat_->ErasePlayer("player_id: 'ann' reason: 'asked'"); });
  EXPECT_THAT(Must(combat_->GetRecording()).DebugString(), testing::Not(testing::HasSubstr("\"ann")));
  EXPECT_THAT(combat_->View().DebugString(), testing::Not(testing::HasSubstr("\"ann")));
  EXPECT_TRUE(Replays(combat_->address()));
}

TEST_F(EquipmentTest, NothingIsOwedToOneWhoWasErasedBeforeTheVictory) {
  Must(Create(absl::StrCat("party_inventory_id: 'ann-gear' players {", kAnnIsEquipped,
                           "} players {player_id: 'bob'}")));
  EraseOwner("ann");
  Persist([&] { return combat_->ErasePlayer("player_id: 'ann' reason: 'asked'"); });
  Persist([&] { return combat_->SubmitInputs(Damage("boss", 1000)); });
  EXPECT_THAT(Must(combat_->ListDeliveries()).deliveries(), testing::IsEmpty());
  EXPECT_THAT(Must(combat_->GetRecording()).DebugString(), testing::Not(testing::HasSubstr("\"ann")));
  EXPECT_TRUE(Replays(combat_->address()));
}

}  // namespace
}  // namespace lairkeep::combat
