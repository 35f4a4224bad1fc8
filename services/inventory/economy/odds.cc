// An owner's pity counters form a Markov chain. It is cut into cycles, each of which ends when the entry with
// the largest pity comes. A cycle then starts from one of the few states of the other counters, and the long
// run is the average over cycles, weighted by how often each state starts one.
#include "inventory/economy/odds.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace lairkeep::inventory {
namespace {

// The chain's distribution is taken after 2 to this power cycles.
constexpr int kSquarings = 30;

using Shares = std::vector<double>;

// Indices into `weighted`, the largest pity first.
std::vector<size_t> PityEntries(const LootTable& table) {
  std::vector<size_t> entries;
  for (size_t i = 0; i < table.weighted.size(); ++i) {
    if (table.weighted[i].pity != 0) entries.push_back(i);
  }
  std::ranges::stable_sort(entries, std::greater<>(), [&](size_t i) { return table.weighted[i].pity; });
  return entries;
}

int64_t CountStates(const LootTable& table, const std::vector<size_t>& entries) {
  int64_t states = 1;
  for (size_t i = 1; i < entries.size() && states <= kMaxPityStates; ++i)
    states *= table.weighted[entries[i]].pity;
  return states;
}

// What happens in one cycle, on average.
struct Cycle {
  Shares next_start;
  double rolls = 0;
  double free_rolls = 0;  // Those that go by the weights, since no pity is due.
  Shares forced;          // For each entry with pity: how often it comes because it is due.
};

class PityChain {
 public:
  explicit PityChain(const LootTable& table)
      : table_(table), entries_(PityEntries(table)), states_(CountStates(table, entries_)) {}

  const std::vector<size_t>& entries() const { return entries_; }
  size_t states() const { return states_; }

  Cycle CycleFrom(size_t start) const {
    Cycle cycle{.next_start = Shares(states_), .forced = Shares(entries_.size())};
    Shares now(states_);
    now[start] = 1;
    for (int misses = 0; misses < drop(0).pity; ++misses) {
      Shares later(states_);
      for (size_t state = 0; state < states_; ++state) {
        if (now[state] > 0) Roll(state, now[state], misses == drop(0).pity - 1, cycle, later);
      }
      now = std::move(later);
    }
    return cycle;
  }

 private:
  // One bit for each entry with pity.
  using Set = uint32_t;

  const Drop& drop(size_t index) const { return table_.weighted[entries_[index]]; }

  // A state's digits are the counters of all entries but the first.
  Set DueIn(size_t state) const {
    Set due = 0;
    for (size_t i = 1; i < entries_.size(); state /= drop(i++).pity) {
      if (static_cast<int>(state % drop(i).pity) == drop(i).pity - 1) due |= 1U << i;
    }
    return due;
  }

  size_t After(size_t state, Set given) const {
    size_t next = 0, place = 1;
    for (size_t i = 1; i < entries_.size(); state /= drop(i).pity, place *= drop(i++).pity) {
      if ((given >> i & 1U) == 0) next += place * (state % drop(i).pity + 1);
    }
    return next;
  }

  void Roll(size_t state, double share, bool first_is_due, Cycle& cycle, Shares& later) const {
    const auto give = [&](Set given, double part) {
      ((given & 1U) != 0 ? cycle.next_start : later)[After(state, given)] += part;
    };
    cycle.rolls += share;
    if (const Set due = DueIn(state) | (first_is_due ? 1U : 0U); due != 0) {
      for (size_t i = 0; i < entries_.size(); ++i) cycle.forced[i] += (due >> i & 1U) * share;
      return give(due, share);
    }
    cycle.free_rolls += share;
    double rest = 1;
    for (size_t i = 0; i < entries_.size(); ++i) {
      give(1U << i, share * drop(i).base_chance);
      rest -= drop(i).base_chance;
    }
    give(0, share * std::max(rest, 0.0));
  }

  const LootTable& table_;
  const std::vector<size_t> entries_;
  const size_t states_;
};

// How often each state starts a cycle in the long run, for an owner who starts with every counter at 0.
Shares LongRun(const std::vector<Cycle>& cycles) {
  // Staying put half of the time changes no long run, and stops the chain from swinging.
  std::vector<Shares> steps;
  for (const Cycle& cycle : cycles) {
    steps.push_back(cycle.next_start);
    steps.back()[steps.size() - 1] += 1;
  }
  for (int round = 0; round < kSquarings; ++round) {
    std::vector<Shares> squared(steps.size(), Shares(steps.size()));
    for (size_t from = 0; from < steps.size(); ++from) {
      for (size_t via = 0; via < steps.size(); ++via) {
        for (size_t to = 0; to < steps.size(); ++to) squared[from][to] += steps[from][via] * steps[via][to];
      }
      const double total = std::accumulate(squared[from].begin(), squared[from].end(), 0.0);
      for (double& share : squared[from]) share /= total;
    }
    steps = std::move(squared);
  }
  return steps[0];
}

}  // namespace

int64_t OddsEffort(const LootTable& table) {
  const std::vector<size_t> entries = PityEntries(table);
  if (entries.empty()) return 0;
  const int64_t states = CountStates(table, entries);
  if (states > kMaxPityStates) return -1;
  return states * states * (table.weighted[entries[0]].pity * std::ssize(entries) + states * kSquarings);
}

void WorkOutOdds(LootTable& table) {
  double total = 0;
  for (const Drop& drop : table.weighted) total += drop.weight;
  for (Drop& drop : table.weighted) drop.chance = drop.base_chance = drop.weight / total;
  const PityChain chain(table);
  if (chain.entries().empty()) return;

  std::vector<Cycle> cycles;
  cycles.reserve(chain.states());
  for (size_t start = 0; start < chain.states(); ++start) cycles.push_back(chain.CycleFrom(start));
  const Shares starts = LongRun(cycles);
  const auto average = [&](auto part) {
    double sum = 0;
    for (size_t start = 0; start < starts.size(); ++start) sum += starts[start] * part(cycles[start]);
    return sum;
  };
  const double rolls = average([](const Cycle& cycle) { return cycle.rolls; });
  const double free_rolls = average([](const Cycle& cycle) { return cycle.free_rolls; });
  for (Drop& drop : table.weighted) drop.chance *= free_rolls / rolls;
  for (size_t i = 0; i < chain.entries().size(); ++i)
    table.weighted[chain.entries()[i]].chance +=
        average([i](const Cycle& cycle) { return cycle.forced[i]; }) / rolls;
}

std::map<std::string, double> AverageYield(const Economy& economy, int table) {
  std::map<std::string, double> yield;
  std::vector<double> openings(table + 1);
  openings[table] = 1;
  const auto add = [&](const Drop& drop, double draws) {
    const double amount = draws * static_cast<double>(drop.min + drop.max) / 2;
    if (drop.table != Drop::kNoTable) openings[drop.table] += amount;
    if (!drop.item_id.empty() && amount > 0) yield[drop.item_id] += amount;
  };
  for (int index = table; index >= 0; --index) {
    const LootTable& opened = economy.tables[index];
    for (const Drop& drop : opened.guaranteed) add(drop, openings[index]);
    for (const Drop& drop : opened.weighted) add(drop, openings[index] * opened.rolls * drop.chance);
  }
  return yield;
}

}  // namespace lairkeep::inventory
