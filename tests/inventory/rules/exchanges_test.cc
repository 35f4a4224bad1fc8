// Costs, rewards and limits, and that no refusal can follow a roll.

#include <set>
#include "inventory/rules/limits.h"
#include "tests/inventory/rules/exchange_world.h"

namespace lairkeep::inventory {
namespace {

const std::string kLimit = "FAILED_PRECONDITION EXCHANGE_LIMIT_REACHED";

class Exchanges : public testing::Test, public ExchangeWorld {};

TEST_F(Exchanges, CostsComeInOrderAndEachRewardGoesToTheFirstThatTakesIt) {
  Define("item_id: 'gold' max_stack: 1000 tags: 'Coin'");
  Use("exchanges: {sell: {costs: [{tag: Item.Weapon}, {item: Sword}, {item: ore, quantity: 3}], requires: "
      "[{item: potion}], rewards: [{item: gold, quantity: 7}, {item: potion}]}}");
  Given(Create("purse", 1, "accepted_tags: 'Coin'") + Create("a", 6) + Create("b", 1) + Add("a", 1, "sword") +
        Add("a", 1, "sword", kFire) + Add("a", 1, "axe") + Add("a", 2, "ore") + Add("b", 9, "ore"));
  const std::string sell = "exchange_id: 'sell' inventory_ids: ['purse', 'a', 'b']";
  EXPECT_EQ(Buy(sell), kTooFew);
  Given(Add("a", 1, "potion", kFire));
  EXPECT_EQ(Buy(sell), "OK");
  EXPECT_EQ(Bag("purse") + Bag() + Bag("b"),
            "[7 gold][1 potion, 1 sword {fire=3}, -, -, 1 potion {fire=3}, -][8 ore]");
  EXPECT_EQ(receipt.spent_size(), 3);
  EXPECT_EQ(Buy(sell), kTooFew) << "the enchanted sword is no plain one";
}

TEST_F(Exchanges, ATagSparesWhatIsRequired) {
  Use("exchanges: {melt: {costs: [{tag: Item.Weapon}], requires: [{item: axe}], rewards: [{item: ore}]}}");
  Given(Create("a", 3) + Add("a", 1, "sword") + Add("a", 1, "axe"));
  EXPECT_EQ(Buy("exchange_id: 'melt' inventory_ids: 'a'"), "OK");
  EXPECT_EQ(Bag(), "[1 ore, 1 axe, -]");
  EXPECT_EQ(Buy("exchange_id: 'melt' inventory_ids: 'a'"), kTooFew);
}

TEST_F(Exchanges, EntriesThatExcludeEachOtherNeedRoomOnlyForTheLargest) {
  Define("item_id: 'pet' max_stack: 1 max_held: 1");
  Use(R"(loot_tables:
  pets: {weighted: [{item: pet, attributes: {coat: grey}, weight: 1}, {item: pet, attributes: {coat: gold}, weight: 1}]}
  potions: {weighted: [{item: potion, quantity: 2, weight: 1}, {item: potion, quantity: 5, weight: 1}]}
  swords: {guaranteed: [{item: sword}], weighted: [{item: sword, weight: 1}, {item: sword, quantity: 2, weight: 1}]}
exchanges: {a: {rewards: [{table: pets}]}, b: {rewards: [{table: potions}]}, c: {rewards: [{table: swords}]}})");
  Given(Create("a", 2) + Create("b", 1) + Add("b", 5, "potion") + Create("c", 3));
  for (const std::string id : {"a", "b", "c"}) {
    const std::string request = absl::StrCat("exchange_id: '", id, "' inventory_ids: '", id, "'");
    EXPECT_EQ(Buy(request), "OK") << status;
    EXPECT_NE(Buy(request), "OK") << id;
  }
}

TEST_F(Exchanges, RetiringAnItemStopsAllThatCanGiveItButARewardAlreadyWon) {
  Use("{loot_tables: {box: {weighted: [{item: gold, weight: 999}, {item: ore, weight: 1}]}}, exchanges: "
      "{open: {rewards: [{table: box}]}}}");
  Given(Create("a", 2));
  Define("item_id: 'ore' max_stack: 50 retired: true");
  EXPECT_EQ(Buy("exchange_id: 'open' inventory_ids: 'a'"), "FAILED_PRECONDITION CONDITION_NOT_MET");
  EXPECT_EQ(Buy("exchange_id: 'open' inventory_ids: 'a' judged_at: '2020-01-01T00:00:00Z'"), "OK");
}

TEST_F(Exchanges, ACostFreesRoomAndWhatDoesNotFitIsRefusedOrMailed) {
  Use("exchanges: {smelt: {costs: [{item: ore, quantity: 2}], rewards: [{item: sword}]}}");
  Given(Create("a", 1) + Add("a", 6, "ore"));
  EXPECT_EQ(Buy("exchange_id: 'smelt' inventory_ids: 'a'"), kFull);
  EXPECT_EQ(Buy("exchange_id: 'smelt' inventory_ids: 'a' times: 2" + kMail), "OK");
  EXPECT_EQ(Buy("exchange_id: 'smelt' inventory_ids: 'a'"), "OK");
  EXPECT_EQ(Bag(), "[1 sword] mail [2 sword]");
}

TEST_F(Exchanges, LimitsResetOnTimeAndALateRewardCountsInItsOwnPeriod) {
  Use(R"(exchanges:
  daily: {rewards: [{item: gold}], limits: [{count: 2, per: account, reset: daily, offset_seconds: 14400}, {count: 5, per: realm}]}
  weekly: {rewards: [{item: gold}], limits: [{count: 1, per: owner, reset: weekly}], available: {until: 2027-01-10T00:00:00Z}}
  monthly: {rewards: [{item: gold}], limits: [{count: 1, per: owner, reset: monthly}], available: {from: 2027-01-02T00:00:00Z}})");
  Given(Create("a", 1, OwnedBy("ann", "9")) + Create("alt", 1, OwnedBy("alt", "9")) +
        Create("b", 1, OwnedBy("bob")) + Create("ground", 1));
  const auto run = [&](const std::string& id, const std::string& bag, const std::string& more = "") {
    return Buy(absl::StrCat("exchange_id: '", id, "' inventory_ids: '", bag, "' ", more));
  };
  EXPECT_EQ(run("daily", "a", "times: 3"), kLimit);
  EXPECT_EQ(run("daily", "a") + run("daily", "alt") + run("daily", "b", "times: 2") + run("weekly", "a"),
            "OKOKOKOK");
  EXPECT_EQ(run("daily", "a"), kLimit);
  EXPECT_EQ(
      status.message(),
      R"(EXCHANGE_LIMIT_REACHED: "daily" has a limit of 2 per account, of which 0 are left; it resets at 2027-01-01T04:00:00Z)");
  EXPECT_EQ(run("daily", "ground"), "FAILED_PRECONDITION OWNER_MISMATCH");
  EXPECT_EQ(run("monthly", "a"), "FAILED_PRECONDITION EXCHANGE_NOT_AVAILABLE");
  now += absl::Hours(4);
  EXPECT_EQ(run("daily", "a"), "OK");
  EXPECT_EQ(run("daily", "a"), kLimit);
  EXPECT_THAT(std::string(status.message()),
              testing::EndsWith("5 per realm, of which 0 are left; it never resets"));
  EXPECT_EQ(run("weekly", "a"), kLimit);
  EXPECT_THAT(std::string(status.message()), testing::EndsWith("2027-01-04T00:00:00Z"));

  now += absl::Hours(24 * 20);
  EXPECT_EQ(run("monthly", "a"), "OK");
  EXPECT_EQ(run("monthly", "a"), kLimit);
  EXPECT_THAT(std::string(status.message()), testing::EndsWith("2027-02-01T00:00:00Z"));
  EXPECT_EQ(run("weekly", "a"), "FAILED_PRECONDITION EXCHANGE_NOT_AVAILABLE");
  EXPECT_EQ(run("weekly", "a", "judged_at: '2027-01-04T00:00:00Z'"), "OK");
  EXPECT_EQ(run("weekly", "a", "judged_at: '2027-01-03T23:59:59Z'"), kLimit);
  EXPECT_EQ(run("weekly", "a", "judged_at: '2027-01-09T00:00:00Z'"), kLimit);
}

TEST_F(Exchanges, PityIsKeptByOwnerTableAndEntryThroughAnEdit) {
  const auto use = [&](const std::string& entries) {
    Use("{loot_tables: {box: {weighted: [" + entries + "]}}, exchanges: {open: {rewards: [{table: box}]}}}");
  };
  use("{item: gold, weight: 1000000}, {item: sword, weight: 0.001, pity: 5}");
  Given(Create("a", 9, OwnedBy("ann")) + Create("b", 9, OwnedBy("bob")));
  EXPECT_EQ(Buy("exchange_id: 'open' inventory_ids: 'a' times: 3"), "OK");
  use("{item: Sword, weight: 0.002, pity: 5}, {item: ore, weight: 1000000}");
  EXPECT_EQ(Buy("exchange_id: 'open' inventory_ids: 'b' times: 2") +
                Buy("exchange_id: 'open' inventory_ids: 'a' times: 2"),
            "OKOK");
  EXPECT_THAT(Bag(), testing::StartsWith("[3 gold, 1 ore, 1 sword, -"));
  EXPECT_THAT(Bag("b"), testing::StartsWith("[2 ore, -"));
}

TEST_F(Exchanges, ABoxNeedsRoomForItsWorstOutcomeAndNoMore) {
  Define("item_id: 'gold' max_stack: 1000 tags: 'Coin'");
  Use(R"({loot_tables: {box: {guaranteed: [{item: gold, quantity: [1, 9]}], weighted: [{item: potion, weight: 90}, {item: ore, weight: 9}, {item: sword, weight: 1}, {item: axe, weight: 1}]}},
          exchanges: {open: {rewards: [{table: box}]}}})");
  Given(Create("a", 2) + Add("a", 1, "potion") + Add("a", 1, "gold") +
        Create("purse", 1, "accepted_tags: 'Coin'") + Create("b", 1) + Create("c", 3));
  EXPECT_EQ(Buy("exchange_id: 'open' inventory_ids: 'a'"), kFull) << "only a potion would fit";
  EXPECT_EQ(Buy("exchange_id: 'open' inventory_ids: 'b'"), kFull);
  EXPECT_EQ(Buy("exchange_id: 'open' inventory_ids: ['b', 'purse']"), kFull)
      << "the gold would take the one slot";
  EXPECT_EQ(Buy("exchange_id: 'open' inventory_ids: ['purse', 'b']"), "OK");
  EXPECT_EQ(Buy("exchange_id: 'open' inventory_ids: 'c' times: 3"), kFull);
  EXPECT_EQ(Buy("exchange_id: 'open' inventory_ids: 'c' times: 2"), "OK");
}

// A random table, and inventories that are nearly full in random ways.
class Arrangement : public ExchangeWorld {
 public:
  explicit Arrangement(uint64_t seed) : random_(seed) {
    for (const char* item :
         {"item_id: 'gold' max_stack: 12 tags: 'A'", "item_id: 'ore' max_stack: 3 tags: 'B' max_held: 7",
          "item_id: 'potion' max_stack: 4 tags: ['A', 'B']",
          "item_id: 'sword' max_stack: 1 tags: 'B' rules { unique: true bind: BIND_ON_EQUIP }",
          "item_id: 'axe' max_stack: 2 tags: 'A' rules { lifetime_seconds: 9 }"})
      Define(item);
    Use(absl::StrCat("{loot_tables: {inner: {weighted: [", Entry(", weight: 1"), ",", Entry(", weight: 1"),
                     "]}, box: {rolls: ", Between(1, 2), ", guaranteed: [", Between(0, 1) ? Entry("") : "",
                     "], weighted: [", Entry(", weight: 3, pity: 2"),
                     ", {table: inner, weight: 2, pity: 3}, ", Entry(", weight: 3"),
                     "]}}, exchanges: {open: {rewards: [{table: box}]}}}"));
    request.set_exchange_id("open");
    request.set_times(Between(1, 2));
    request.set_overflow(Between(0, 2) == 0 ? v1::OVERFLOW_MAILBOX : v1::OVERFLOW_REFUSE);
    for (int count = Between(1, 3); count > 0; --count) AddInventory(absl::StrCat("bag", count));
  }

  v1::RunExchangeRequest request;

 private:
  int Between(int least, int most) { return least + static_cast<int>(random_() % (most - least + 1)); }
  std::string AnyOf(const std::vector<std::string>& choices) { return choices[random_() % choices.size()]; }
  std::string AnyItem() { return AnyOf({"gold", "ore", "potion", "sword", "axe"}); }

  std::string Entry(const std::string& more) {
    return absl::StrCat("{item: ", AnyItem(), ", quantity: [1, ", Between(1, 3), "]",
                        AnyOf({"", "", "", ", attributes: {fire: [2, 4]}"}), more, "}");
  }

  void AddInventory(const std::string& id) {
    Given(Create(
        id, Between(2, 9),
        OwnedBy("ann") +
            AnyOf({"", "", "equipment: true", "accepted_tags: 'A'", "accepted_tags: 'B'",
                   "slot_tags { slot: 1 accepted_tags: 'A' } slot_tags { slot: 2 accepted_tags: 'B' }"})));
    for (int count = Between(0, 5); count > 0; --count) Try(Add(id, Between(1, 3), AnyItem(), kLeave));
    for (int count = request.overflow() == v1::OVERFLOW_MAILBOX ? kMaxMailboxEntries - Between(0, 6) : 0;
         count > 0; --count) {
      v1::ItemAmount& junk = *bags[id].add_mailbox();
      junk.set_item_id(absl::StrCat("junk", 2 * kMaxMailboxEntries - count));
      junk.set_quantity(1);
    }
    request.add_inventory_ids(id);
  }

  std::mt19937_64 random_;
};

TEST(Rerolling, NoArrangementOfAFullBagMakesAnAnswerDependOnTheRoll) {
  int opened = 0, refused = 0;
  for (uint64_t seed = 1; seed <= 400; ++seed) {
    const Arrangement arrangement(seed);
    std::set<std::string> verdicts;
    for (int roll = 0; roll < (arrangement.request.overflow() == v1::OVERFLOW_MAILBOX ? 3 : 20); ++roll) {
      ExchangeWorld world = arrangement;  // NOLINT(cppcoreguidelines-slicing)
      world.dice.seed(roll);
      verdicts.insert(world.Buy(arrangement.request));
      ++(world.status.ok() ? opened : refused);
      if (!world.status.ok()) {
        ASSERT_EQ(world.throws, 0) << seed;
        if (roll > 0) break;
      }
      // The check before the roll was right, so the last resort was not needed.
      ASSERT_TRUE(world.receipt.mailed().empty() || arrangement.request.overflow() == v1::OVERFLOW_MAILBOX)
          << seed;
      for (const auto& [id, bag] : world.bags) ASSERT_LE(bag.mailbox_size(), kMaxMailboxEntries) << seed;
    }
    ASSERT_EQ(verdicts.size(), 1) << seed;
  }
  EXPECT_GT(opened, 500);
  EXPECT_GT(refused, 200);
}

}  // namespace

}  // namespace lairkeep::inventory
