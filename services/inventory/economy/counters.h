// What an economy remembers between requests: the runs that count against a limit, and the rolls that count
// towards pity.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "inventory/economy/economy.h"
#include "inventory/rules/binding.h"

namespace lairkeep::inventory {

// The runs in one period of a limit. A limit that never resets has one, and so has pity.
struct Use {
  bool operator==(const Use&) const = default;
  int64_t period_start = 0;  // In seconds since 1970.
  int64_t last_micros = 0;
  int64_t count = 0;
};

// Oldest first. Past periods are kept for rewards that are paid late.
using Counter = std::vector<Use>;
inline constexpr size_t kMaxPeriods = 100;

// By key. A key starts with CounterPrefix() of whom it belongs to.
using Counters = std::map<std::string, Counter>;
std::string CounterPrefix(Limit::Per per, const std::string& holder_id);
std::string LimitKey(const Exchange& exchange, const Limit& limit, const Holder& holder);
// An entry is known by what it gives, so that its count survives an edit of the table.
std::string PityKey(const Economy& economy, const LootTable& table, const Drop& drop,
                    const std::string& owner_id);
// All that a run of the exchange by this holder may read or change.
std::vector<std::string> CounterKeys(const Economy& economy, const Exchange& exchange, const Holder& holder);

struct Period {
  absl::Time start;
  absl::Time end;
};
Period PeriodOf(const Limit& limit, absl::Time time);

int64_t RunsLeft(const Limit& limit, const Counter& counter, absl::Time time);
// Whether the runs of that time's period may have been dropped.
bool IsForgotten(const Limit& limit, const Counter& counter, absl::Time time);
void CountRuns(const Limit& limit, int64_t runs, absl::Time time, Counter& counter);

// What both know, for an owner who brings a counter to a realm where it has one already.
Counter Merged(absl::string_view key, Counter counter, const Counter& other);

std::string EncodeCounter(const Counter& counter);
absl::StatusOr<Counter> DecodeCounter(absl::string_view text);

}  // namespace lairkeep::inventory
