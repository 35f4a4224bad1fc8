// The economy file, once it has been read: loot tables, exchanges, and the rules for offers.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "common/loot/table.h"
#include "inventory/rules/attributes.h"
#include "lairkeep/inventory/v1/economy.pb.h"

namespace lairkeep::inventory {

// docs/economy.md has the same table.
inline constexpr size_t kMaxEconomyEntries = 5'000;  // Exchanges; tables likewise.
inline constexpr size_t kMaxCosts = 16;              // Of one exchange; `requires` likewise.
inline constexpr size_t kMaxLimits = 4;
inline constexpr size_t kMaxRewardAttributeBytes = 512;
inline constexpr int kMaxTableDepth = 8;
inline constexpr int kMaxPity = 1'000;
inline constexpr int kMaxPityStates = 100;      // A table's pities multiplied together, but for the largest.
inline constexpr size_t kMaxPityCounters = 32;  // Of one exchange.
inline constexpr int kMaxTimes = 10'000;
inline constexpr int64_t kMaxDraws = 10'000;    // Of one request.
inline constexpr int64_t kMaxReceived = 1'000;  // Different stacks from one request.

// An attribute whose value is rolled: one of `choices`, or else a whole number from `min` to `max`.
struct RolledAttribute {
  struct Choice {
    std::string value;
    float weight = 0;
  };
  std::string key;
  std::vector<Choice> choices;
  int64_t min = 0;
  int64_t max = 0;
};

// An item, some openings of a table, or nothing.
struct Drop : loot::Entry {
  static constexpr int kNoTable = -1;
  bool is_fixed() const { return table == kNoTable && min == max && rolled.empty(); }

  std::string item_id;
  int table = kNoTable;
  Attributes attributes;
  std::vector<RolledAttribute> rolled;
  int pity = 0;
  // Of the attributes, whatever is rolled, as an inventory's budget counts them.
  int64_t most_attribute_bytes = 0;
  // For a weighted entry: its share of the weights, and of all rolls in the long run.
  double base_chance = 0;
  double chance = 0;
};

struct LootTable : loot::Table<Drop> {
  std::string name;
};

struct Limit {
  enum Per { kOwner, kAccount, kRealm };
  enum Reset { kDaily, kWeekly, kMonthly, kNever };
  static inline const std::string kPerNames[] = {"owner", "account", "realm"};
  static inline const std::string kResetNames[] = {"daily", "weekly", "monthly", ""};

  int64_t count = 0;
  Per per = kOwner;
  Reset reset = kNever;
  absl::Duration offset;
};

struct Exchange {
  std::string id;
  std::vector<v1::Cost> costs;
  std::vector<v1::Cost> requirements;
  std::vector<Drop> rewards;
  std::vector<Limit> limits;
  absl::Time from = absl::InfinitePast();
  absl::Time until = absl::InfiniteFuture();
  bool player_callable = false;
};

struct OfferRules {
  static constexpr int64_t kWholeFee = 10'000;

  bool player_callable = false;
  int64_t max_lifetime_seconds = int64_t{30} * 86'400;
  int64_t max_open_from_owner = 100;
  int64_t max_open_to_owner = 100;
  std::string fee_item_id;
  int64_t fee = 0;  // Out of kWholeFee.
};

struct Economy {
  // Null if there is none.
  const Exchange* Find(const std::string& exchange_id) const {
    const auto found = exchanges.find(exchange_id);
    return found == exchanges.end() ? nullptr : &found->second;
  }

  int64_t version = 0;
  // Each comes after those that it opens.
  std::vector<LootTable> tables;
  std::map<std::string, Exchange> exchanges;
  OfferRules offers;
};

}  // namespace lairkeep::inventory
