// Loot that is paid through an exchange, and refunds of items that have rules.

#include "tests/combat/arena/arena.h"

#include "tests/inventory/support/replica.h"

namespace lairkeep::combat {
namespace {

class LootExchangeTest : public ArenaTest {
 protected:
  using BagStub = test::InventoryCaller::Stub;

  LootExchangeTest() {
    Must(bags_->Call(&BagStub::PutEconomy,
                     "text: 'exchanges: {chest: {rewards: [{item: gold, quantity: 7}, {item: hearthblade}], "
                     "limits: [{count: 1, per: owner, reset: weekly}]}}'"));
    CreateBag("inventory_id: 'wallet' owner_id: 'ann' slot_count: 1 accepted_tags: 'Item.Currency'");
  }

  static void Win(Client& combat, const std::string& encounter_id) {
    const std::string fight = " encounter_id: '" + encounter_id + "' ";
    Must(combat.PutBoss("text: '{id: imp, boss: {health: 5}, loot: {exchange: chest}, tree: {wait: 1}}'"));
    Must(combat.CreateEncounter(
        fight +
        "boss_id: 'imp' players {player_id: 'ann' inventory_id: 'ann-bag' wallet_inventory_id: 'wallet'}"));
    Must(combat.SubmitInputs(fight + Damage("boss", 5)));
  }
};

TEST_F(LootExchangeTest, ItRunsOnceForEachWinnerAndALockoutIsAnAnswer) {
  const auto combat = Start();
  Win(*combat, "f");
  AwaitDeliveries();
  EXPECT_EQ(Must(combat->GetEncounter()).encounter().loot(0).exchange_id(), "chest");
  EXPECT_TRUE(Replays(combat->address()));
  Win(*combat, "again");
  AwaitDeliveries();
  EXPECT_EQ(Held("gold", "wallet") * 10 + Held("hearthblade"), 71);
}

TEST_F(LootExchangeTest, ALateOneIsJudgedAtItsVictoryAndARepeatPaysNothing) {
  const auto combat = Start();
  Win(*combat, "now");
  AwaitDeliveries();
  const std::string economy = Must(bags_->Call(&BagStub::GetEconomy, "")).text();
  Must(bags_->Call(&BagStub::PutEconomy, "text: '{}'"));
  Win(*combat, "f");
  ASSERT_TRUE(Eventually([&] { return Is("last_error LIKE 'EXCHANGE_NOT_FOUND%' FROM combat.deliveries"); }));
  test::Sql(database_,
            "UPDATE combat.deliveries SET created_at = now() - interval '7 days'; CREATE TABLE combat.kept "
            "AS SELECT * FROM combat.deliveries");
  Must(bags_->Call(&BagStub::PutEconomy, "text: '" + economy + "'"));
  AwaitDeliveries();
  EXPECT_EQ(Held("hearthblade"), 2);

  test::Sql(database_,
            "UPDATE combat.kept SET request_id = 'new', created_at = now() - interval '21 days'; INSERT INTO "
            "combat.deliveries SELECT * FROM combat.kept");
  AwaitDeliveries();
  EXPECT_EQ(Held("hearthblade"), 2);
}

TEST_F(LootExchangeTest, ARefundRestoresTheVeryItem) {
  Must(bags_->Call(
      &BagStub::PutItems,
      "items {item_id: 'potion' rules {unique: true bind: BIND_ON_PICK_UP lifetime_seconds: 9000}}"));
  CreateBag(
      "inventory_id: 'fine' owner_id: 'bob' initial_items {item_id: 'potion' quantity: 1 expires_at: "
      "'2099-01-01T00:00:00Z'}");
  const inventory::v1::Inventory before = bags_->Get("fine");
  const auto combat = Start();
  Must(combat->CreateEncounter(
      absl::StrCat(kAnnFights, kManual, " players {player_id: 'bob' inventory_id: 'fine' health: 1}")));
  Must(combat->StepEncounter(" inputs {kind: INPUT_KIND_USE_ITEM actor_id: 'bob' item_id: 'potion'}" +
                             Damage("bob", 1000)));
  AwaitDeliveries();
  const inventory::v1::Inventory after = bags_->Get("fine");
  EXPECT_EQ(after.version(), 3);
  EXPECT_EQ(after.stacks(0).ShortDebugString(), before.stacks(0).ShortDebugString());
}

}  // namespace

}  // namespace lairkeep::combat
