#include "inventory/economy/reach.h"

#include <algorithm>

#include "absl/numeric/int128.h"

namespace lairkeep::inventory {
namespace {

constexpr int64_t kCap = int64_t{1} << 61;

template <typename Visit>
void ForEachDrop(const LootTable& table, int64_t openings, Visit visit) {
  for (const Drop& drop : table.guaranteed) visit(drop, openings);
  if (table.rolls == 0) return;
  for (const Drop& drop : table.weighted) visit(drop, CappedProduct(openings, table.rolls));
}

}  // namespace

int64_t CappedProduct(int64_t a, int64_t b) {
  return static_cast<int64_t>(std::min<absl::int128>(absl::int128(a) * b, kCap));
}
int64_t CappedSum(int64_t a, int64_t b) { return std::min(a + b, kCap); }

Reach::Reach(const Economy& economy, const std::vector<Drop>& rewards)
    : economy_(economy), rewards_(rewards) {
  const auto open = [this](const Drop& drop, int64_t draws) {
    if (drop.table == Drop::kNoTable) return;
    int64_t& count = openings_[drop.table];
    count = CappedSum(count, CappedProduct(draws, drop.max));
  };
  for (const Drop& drop : rewards) open(drop, 1);
  // From the last table down, so that each is counted in full before it opens others.
  for (auto next = openings_.end(); next != openings_.begin();) {
    --next;
    ForEachDrop(economy.tables[next->first], next->second, open);
  }
}

void Reach::ForEachItem(absl::FunctionRef<void(const Drop&, int64_t draws)> visit) const {
  const auto if_item = [visit](const Drop& drop, int64_t draws) {
    if (!drop.item_id.empty()) visit(drop, draws);
  };
  for (const Drop& drop : rewards_) if_item(drop, 1);
  for (const auto& [table, count] : openings_) ForEachDrop(economy_.tables[table], count, if_item);
}

int64_t Reach::Worst(absl::FunctionRef<int64_t(const Drop&)> cost, int64_t otherwise) const {
  std::map<int, int64_t> of_table;
  const auto of_drop = [&](const Drop& drop) {
    if (!drop.item_id.empty()) return cost(drop);
    return drop.table == Drop::kNoTable
               ? otherwise
               : CappedProduct(drop.max, CappedSum(otherwise, of_table.at(drop.table)));
  };
  const auto of_all = [&](const std::vector<Drop>& drops) {
    int64_t sum = 0;
    for (const Drop& drop : drops) sum = CappedSum(sum, of_drop(drop));
    return sum;
  };
  for (const auto& [index, count] : openings_) {
    const LootTable& table = economy_.tables[index];
    // One roll gives one entry, or all those whose pity falls due together.
    int64_t one = 0, due = 0;
    for (size_t i = 0; table.rolls > 0 && i < table.weighted.size(); ++i) {
      const int64_t value = of_drop(table.weighted[i]);
      one = std::max(one, value);
      if (table.weighted[i].pity != 0) due = CappedSum(due, value);
    }
    of_table[index] = CappedSum(of_all(table.guaranteed), CappedProduct(table.rolls, std::max(one, due)));
  }
  return of_all(rewards_);
}

}  // namespace lairkeep::inventory
