// Reading an economy file, its schema, and its odds.
#include <cmath>

#include "common/base/files.h"
#include "inventory/economy/odds.h"
#include "tests/inventory/rules/exchange_world.h"
#include "tests/support/schema_walk.h"

namespace lairkeep::inventory {
namespace {

std::vector<std::pair<int, std::string>> EconomyDiagnostics(const std::string& text) {
  std::vector<std::pair<int, std::string>> found;
  for (const yaml::Diagnostic& diagnostic : ReadEconomy(text).diagnostics)
    found.emplace_back(diagnostic.mark.line, diagnostic.message);
  return found;
}

TEST(EconomyText, TheSchemaHasTheReadersKeysAndTheManualExplainsEach) {
  SchemaWalk walk("content/economy.schema.json");
  walk.Check(walk.root, {EconomyDiagnostics});
  EXPECT_EQ(walk.sections, 10);
  Words keys;
  CollectKeys(walk.root, keys);
  const std::string manual = Must(ReadFile("docs/economy.md", 1 << 20));
  for (const std::string& key : keys) EXPECT_TRUE(absl::StrContains(manual, "`" + key + "`")) << key;
}

TEST(EconomyText, EachMistakeIsNamedOnceWithItsLine) {
  const World world;
  const std::string reward = "rewards: [{item: gold}]";
  const std::pair<std::string, std::string> mistakes[] = {
      {"exchanges: {a: {rewards: [{item: glod}]}}",
       R"(UNKNOWN_NAME: there is no item "glod"; did you mean "gold"?)"},
      {"exchanges: {a: {rewards: [{table: box}]}}", R"(there is no table "box")"},
      {"exchanges: {a: {cost: [{item: ore}], " + reward + "}}", R"(did you mean "costs"?)"},
      {"exchanges: {a: {costs: [{item: ore, quantity: 1,500}]}}", "write 1500"},
      {"exchanges: {a: {costs: [{item: ore, quantity: 0}]}}", "from 1 to"},
      {"exchanges: {a: {costs: [{item: ore, tag: Ore}]}}", "cannot share"},
      {"exchanges: {a: {player_callable: true}}", R"(needs an entry under "costs" or "rewards")"},
      {"exchanges: {a: {rewards: [{item: gold, pity: 3}]}}", R"(only under "weighted")"},
      {"exchanges: {a: {limits: [{count: 1}], " + reward + "}}", R"(needs "per")"},
      {"exchanges: {a: {limits: [{count: 1, per: owner}, {count: 2, per: owner}], " + reward + "}}",
       "as another"},
      {"exchanges: {a: {available: {from: 2027-03-01}, " + reward + "}}", "with its zone"},
      {"exchanges: {a: {rewards: [{item: gold, attributes: {a: [3, 1]}}]}}", "in that order"},
      {"loot_tables: {a: {guaranteed: [{table: b}]}, b: {weighted: [{table: a, weight: 1}]}}", "leads back"},
      {"loot_tables: {a: {weighted: [{item: ore, weight: 1, pity: 3}, {item: Ore, weight: 1, pity: 4}]}}",
       "share a count"},
      {"loot_tables: {a: {weighted: [{item: ore, weight: 1, pity: 101}, {item: gold, weight: 1, pity: "
       "200}]}}",
       "more than 100"},
      {"{loot_tables: {a: {guaranteed: [{item: ore}]}}, exchanges: {a: {rewards: [{table: a, quantity: "
       "9000}]}}}",
       "too many draws"},
      {"offers: {fee: {item: gold, percent: 5%}}", "from 0 to 100"}};
  for (const auto& [text, message] : mistakes) {
    const EconomyFile file = ReadEconomy("\n" + text, &world.catalog);
    ASSERT_EQ(file.diagnostics.size(), 1) << text << file.status("");
    EXPECT_EQ(file.economy, nullptr);
    EXPECT_THAT(file.diagnostics[0].Format("f"),
                testing::AllOf(testing::StartsWith("f:2:"), testing::HasSubstr(message)));
  }
}

TEST(Odds, OnePityHasItsClosedForm) {
  const auto file = ReadEconomy(
      "loot_tables: {a: {weighted: [{item: ore, weight: 99}, {item: sword, weight: 1, pity: 50}]}}");
  const double chance = 0.01 / (1 - std::pow(0.99, 50));
  EXPECT_NEAR(file.economy->tables[0].weighted[1].chance, chance, 1e-12);
  EXPECT_NEAR(file.economy->tables[0].weighted[0].chance, 1 - chance, 1e-12);
}

TEST(Odds, AMillionSeededRollsAgreeWithThemAndKeepEveryPity) {
  const auto file = ReadEconomy(R"(loot_tables:
  gems: {weighted: [{item: ruby, quantity: [1, 3], weight: 9}, {item: pearl, weight: 1, pity: 4}]}
  box: {weighted: [{item: potion, weight: 80}, {weight: 5}, {table: gems, weight: 9, pity: 10}, {item: sword, weight: 1, pity: 50}]})");
  const Economy& economy = *file.economy;
  constexpr int kRolls = 1'000'000;
  ExchangeWorld world;
  std::map<std::string, int64_t> received;
  int roll = 0, last_sword = 0, longest_wait = 0;
  const auto receive = [&](const Drop& drop, const Attributes& /*attributes*/, int64_t quantity) {
    received[drop.item_id] += quantity;
    if (drop.item_id == "sword")
      longest_wait = std::max(longest_wait, roll - std::exchange(last_sword, roll));
  };
  const auto dice = [&world] { return world.dice(); };
  const std::string owner_id = "ann";
  const Roller roller{economy, dice, owner_id, world.counters, world.now, receive};
  Drop box;
  box.table = 1;
  for (roll = 1; roll <= kRolls; ++roll) roller.Give(box);

  EXPECT_EQ(longest_wait, 50);
  const std::map<std::string, double> yield = AverageYield(economy, box.table);
  ASSERT_EQ(yield.size(), 4);
  // Four standard deviations of independent rolls, which pity only narrows.
  for (const auto& [item_id, average] : yield) {
    const double variance = item_id == "ruby" ? average * 7 / 3 : average * (1 - average);
    EXPECT_NEAR(received[item_id] / double{kRolls}, average, 4 * std::sqrt(variance / kRolls)) << item_id;
  }
  EXPECT_GT(yield.at("sword"), 2 * economy.tables[1].weighted[3].base_chance);
}

}  // namespace

}  // namespace lairkeep::inventory
