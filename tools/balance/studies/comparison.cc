#include "tools/balance/studies/comparison.h"

#include <cmath>

#include "combat/sim/limits.h"

namespace lairkeep::combat::balance {
namespace {

// Calls `visit` once for each name in either map. What one of them lacks counts as 0.
template <typename Entry, typename Visit>
void ForEachName(const std::map<std::string, Entry>& before, const std::map<std::string, Entry>& after,
                 Visit visit) {
  for (const auto& [name, entry] : before)
    visit(name, entry, after.contains(name) ? after.at(name) : Entry{});
  for (const auto& [name, entry] : after) {
    if (!before.contains(name)) visit(name, Entry{}, entry);
  }
}

}  // namespace

Confidence Change::confidence() const {
  if (!interval) return Confidence::kTooFewFights;
  if (same) return Confidence::kSame;
  const double distance = std::abs(interval->high + interval->low);
  const double width = interval->high - interval->low;
  if (distance <= width) return Confidence::kMayBeNoise;
  return distance <= 1.5 * width ? Confidence::kLikely : Confidence::kChanged;
}

void Comparison::Add(const SimulatedFight& before, const SimulatedFight& after) {
  const bool won_before = before.score.ending == Ending::kWin;
  const bool won_after = after.score.ending == Ending::kWin;
  if (won_after && !won_before) ++wins_gained_;
  if (won_before && !won_after) ++wins_lost_;
  Note(Measure::kWinRate, "", won_before ? 1 : 0, won_after ? 1 : 0);
  Note(Measure::kDeaths, "", before.score.deaths, after.score.deaths);
  Note(Measure::kItemsUsed, "", static_cast<double>(before.tally.items_used),
       static_cast<double>(after.tally.items_used));
  Note(Measure::kDamageTaken, "", before.tally.DamageTaken(), after.tally.DamageTaken());
  ForEachName(before.tally.taken, after.tally.taken,
              [&](const std::string& name, const AttackTally& first, const AttackTally& second) {
                Note(Measure::kAttackDamage, name, first.damage, second.damage);
              });
  if (!won_before || !won_after) return;
  Note(Measure::kTimeToKill, "", before.score.ticks / double{kTicksPerSecond},
       after.score.ticks / double{kTicksPerSecond});
  ForEachName(before.tally.loot, after.tally.loot,
              [&](const std::string& name, const LootTally& first, const LootTally& second) {
                const int winners = name.ends_with(kPartySuffix) ? 1 : party_size_;
                Note(Measure::kLoot, name, first.quantity / winners, second.quantity / winners);
              });
}

void Comparison::Note(Measure measure, const std::string& name, double before, double after) {
  Sums& sums = sums_[{measure, name}];
  ++sums.pairs;
  sums.before += before;
  sums.after += after;
  sums.change += after - before;
  sums.squared_change += (after - before) * (after - before);
}

std::vector<Change> Comparison::Changes() const {
  std::vector<Change> changes;
  for (const auto& [key, sums] : sums_) {
    const auto pairs = static_cast<double>(sums.pairs);
    changes.push_back({key.first, key.second, sums.pairs, sums.before / pairs, sums.after / pairs,
                       key.first == Measure::kWinRate
                           ? PairedProportionInterval(wins_gained_, wins_lost_, sums.pairs)
                           : MeanInterval(sums.change, sums.squared_change, sums.pairs),
                       sums.squared_change == 0});
  }
  return changes;
}

}  // namespace lairkeep::combat::balance
