// `lairkeep erase`, with running services.
#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "tests/combat/arena/arena.h"
#include "tests/inventory/support/replica.h"
#include "tests/support/program.h"

namespace lairkeep::combat {
namespace {

using testing::HasSubstr;

class EraseTest : public ArenaTest {
 protected:
  test::Finished Erase(const std::string& combat_address) {
    return test::RunProgram({"lairkeep", "erase", "zelda", "--inventory-address", inventory_address_,
                             "--combat-address", combat_address});
  }

  // The tables of either service that hold `text`, in a column of any type.
  std::vector<std::string> TablesWith(const std::string& text) {
    const std::string all = test::Sql(database_,
                                      "SELECT string_agg(schemaname || '.' || tablename, ' ') FROM pg_tables"
                                      " WHERE schemaname IN ('inventory', 'combat')");
    std::vector<std::string> tables = absl::StrSplit(all, ' ');
    std::erase_if(tables, [&](const std::string& table) {
      return Is(absl::StrCat("count(*) = 0 FROM ", table, " t WHERE t::text ~ '", text, "|",
                             absl::BytesToHexString(text), "'"));
    });
    return tables;
  }
};

TEST_F(EraseTest, F_L3_OneCommandLeavesNoRowThatNamesThePlayer) {
  settings_.park_after = absl::Milliseconds(300);
  const auto owner = Start();
  const auto other = Start();
  CreateBag("inventory_id: 'zelda-bag' owner_id: 'zelda' initial_items {item_id: 'potion' quantity: 1}");
  Must(bags_->Call(&test::InventoryCaller::Stub::Transact,
                   "request_id: 'trade' reason: 'a gift for zelda' operations {kind: OPERATION_KIND_TRANSFER"
                   " inventory_id: 'ann-bag' to_inventory_id: 'zelda-bag' item_id: 'potion' quantity: 1}"));
  Must(owner->PutBoss(BossText(absl::StrReplaceAll(kDummy, {{"gold", "relic"}}))));
  const std::string zelda = " players {player_id: 'zelda' inventory_id: 'zelda-bag' health: 5}";
  Must(owner->CreateEncounter("encounter_id: 'won' request_id: 'c' boss_id: 'dummy'" + zelda));
  Must(owner->SubmitInputs("encounter_id: 'won'" + Damage("boss", kDummyHealth)));
  AwaitParked(*owner);
  Must(owner->CreateEncounter(absl::StrCat("encounter_id: 'apart'", kAnnFights)));
  Must(owner->CreateEncounter(absl::StrCat(kAnnFights, kManual, zelda)));
  Must(owner->StepEncounter(
      "request_id: 's' ticks: 5 inputs {kind: INPUT_KIND_USE_ITEM actor_id: 'zelda' item_id: 'potion'}"));
  EXPECT_THAT(TablesWith("zelda"),
              testing::IsSupersetOf({"combat.encounters", "combat.deliveries", "combat.events",
                                     "combat.answers", "combat.recording_parts", "inventory.history"}));

  const test::Finished erased = Erase(other->address());
  EXPECT_EQ(erased.exit_code, 0);
  EXPECT_THAT(erased.output, HasSubstr("fights anonymized: 2\n"));
  EXPECT_THAT(TablesWith("zelda"), testing::IsEmpty());
  EXPECT_THAT(Erase(other->address()).output, HasSubstr("\"zelda\" was not found in realm"));

  // The others' fights go on, and all still replay.
  EXPECT_EQ(owner->View("encounter_id: 'apart'").epoch(), 1);
  EXPECT_EQ(Must(owner->StepEncounter("ticks: 1")).encounter().tick(), 6);
  PutItem("relic");
  EXPECT_EQ(Must(owner->StepEncounter(Damage("boss", kDummyHealth))).encounter().loot_size(), 1);
  AwaitDeliveries();
  EXPECT_EQ(Held("relic"), 100);
  for (const char* id : {"f", "won"}) EXPECT_TRUE(Replays(owner->address(), id));
}

TEST_F(EraseTest, ItSaysWhenFightsMayStillNameThePlayer) {
  const test::Finished half = Erase(absl::StrCat("127.0.0.1:", test::FreePort()));
  EXPECT_EQ(half.exit_code, 1);
  EXPECT_THAT(half.output, HasSubstr("so run this again"));
}

}  // namespace
}  // namespace lairkeep::combat
