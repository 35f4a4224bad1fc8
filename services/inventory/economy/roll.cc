#include "inventory/economy/roll.h"

#include <algorithm>
#include <vector>

namespace lairkeep::inventory {
namespace {

// Ranges here are so much smaller than 2^64 that the remainder's bias cannot be seen.
int64_t RollBetween(Dice dice, int64_t low, int64_t high) {
  return low == high ? low : low + static_cast<int64_t>(dice() % static_cast<uint64_t>(high - low + 1));
}

template <typename Entry>
const Entry& RollAmong(Dice dice, const std::vector<Entry>& entries) {
  std::vector<const Entry*> all;
  all.reserve(entries.size());
  for (const Entry& entry : entries) all.push_back(&entry);
  return loot::Pick(all, static_cast<double>(dice() >> 11U) * 0x1p-53);
}

// If several entries fall due at once, the roll gives them all, so that each keeps its promise.
void RollOnce(const Roller& roller, const LootTable& table) {
  std::vector<std::pair<const Drop*, Use*>> counted;
  std::vector<const Drop*> given;
  for (const Drop& drop : table.weighted) {
    if (drop.pity == 0) continue;
    Counter& counter = roller.counters[PityKey(roller.economy, table, drop, roller.owner_id)];
    counter.resize(1);
    counted.emplace_back(&drop, counter.data());
    if (counter[0].count + 1 >= drop.pity) given.push_back(&drop);
  }
  if (given.empty()) given.push_back(&RollAmong(roller.dice, table.weighted));
  for (const auto& [drop, use] : counted) {
    use->count = std::ranges::count(given, drop) > 0 ? 0 : use->count + 1;
    use->last_micros = std::max(use->last_micros + 1, absl::ToUnixMicros(roller.now));
  }
  for (const Drop* drop : given) roller.Give(*drop);
}

void Open(const Roller& roller, const LootTable& table) {
  for (const Drop& drop : table.guaranteed) roller.Give(drop);
  for (int roll = 0; roll < table.rolls && !table.weighted.empty(); ++roll) RollOnce(roller, table);
}

}  // namespace

void Roller::Give(const Drop& drop, int64_t draws) const {
  if (drop.item_id.empty() && drop.table == Drop::kNoTable) return;
  if (drop.is_fixed()) return receive(drop, drop.attributes, drop.min * draws);
  for (int64_t draw = 0; draw < draws; ++draw) {
    const int64_t quantity = RollBetween(dice, drop.min, drop.max);
    if (drop.table != Drop::kNoTable) {
      for (int64_t opening = 0; opening < quantity; ++opening) Open(*this, economy.tables[drop.table]);
      continue;
    }
    Attributes attributes = drop.attributes;
    for (const RolledAttribute& rolled : drop.rolled)
      attributes[rolled.key] = rolled.choices.empty()
                                   ? absl::StrCat(RollBetween(dice, rolled.min, rolled.max))
                                   : RollAmong(dice, rolled.choices).value;
    receive(drop, attributes, quantity);
  }
}

}  // namespace lairkeep::inventory
