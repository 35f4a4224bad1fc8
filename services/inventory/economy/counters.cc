#include "inventory/economy/counters.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/time/civil_time.h"
#include "common/base/errors.h"
#include "inventory/economy/reach.h"
#include "inventory/rules/catalog.h"

namespace lairkeep::inventory {
namespace {

constexpr absl::string_view kPityMark = "\npity\n";

// By its last run, so that a new offset forgets no run of the present period.
bool IsIn(const Use& use, const Period& period) {
  const absl::Time last = absl::FromUnixMicros(use.last_micros);
  return last >= period.start && last < period.end;
}

void KeepNewest(Counter& counter) {
  std::ranges::sort(counter, {}, &Use::period_start);
  if (counter.size() > kMaxPeriods) counter.erase(counter.begin(), counter.end() - kMaxPeriods);
}

}  // namespace

std::string CounterPrefix(Limit::Per per, const std::string& holder_id) {
  return absl::StrCat(Limit::kPerNames[per], ":", holder_id, "\n");
}

std::string LimitKey(const Exchange& exchange, const Limit& limit, const Holder& holder) {
  const std::string holders[] = {holder.owner_id, holder.account_id, ""};
  return absl::StrCat(CounterPrefix(limit.per, holders[limit.per]), "limit\n",
                      Limit::kResetNames[limit.reset], ":", exchange.id);
}

std::string PityKey(const Economy& economy, const LootTable& table, const Drop& drop,
                    const std::string& owner_id) {
  return absl::StrCat(CounterPrefix(Limit::kOwner, owner_id), kPityMark.substr(1), table.name, "\t",
                      drop.table == Drop::kNoTable ? "item:" + ItemKey(drop.item_id)
                                                   : "table:" + economy.tables[drop.table].name);
}

std::vector<std::string> CounterKeys(const Economy& economy, const Exchange& exchange, const Holder& holder) {
  std::vector<std::string> keys;
  keys.reserve(exchange.limits.size());
  for (const Limit& limit : exchange.limits) keys.push_back(LimitKey(exchange, limit, holder));
  const Reach reach(economy, exchange.rewards);
  for (const auto& [index, openings] : reach.openings()) {
    for (const Drop& drop : economy.tables[index].weighted) {
      if (drop.pity != 0) keys.push_back(PityKey(economy, economy.tables[index], drop, holder.owner_id));
    }
  }
  return keys;
}

Period PeriodOf(const Limit& limit, absl::Time time) {
  if (limit.reset == Limit::kNever) return {absl::UnixEpoch(), absl::InfiniteFuture()};
  absl::CivilDay first = absl::ToCivilDay(time - limit.offset, absl::UTCTimeZone()), next = first + 1;
  if (limit.reset == Limit::kWeekly) {
    first = absl::PrevWeekday(first + 1, absl::Weekday::monday);
    next = first + 7;
  } else if (limit.reset == Limit::kMonthly) {
    first = absl::CivilMonth(first);
    next = absl::CivilMonth(first) + 1;
  }
  return {absl::FromCivil(first, absl::UTCTimeZone()) + limit.offset,
          absl::FromCivil(next, absl::UTCTimeZone()) + limit.offset};
}

int64_t RunsLeft(const Limit& limit, const Counter& counter, absl::Time time) {
  const Period period = PeriodOf(limit, time);
  int64_t left = limit.count;
  for (const Use& use : counter) left -= IsIn(use, period) ? use.count : 0;
  return std::max<int64_t>(left, 0);
}

bool IsForgotten(const Limit& limit, const Counter& counter, absl::Time time) {
  return counter.size() == kMaxPeriods &&
         absl::ToUnixSeconds(PeriodOf(limit, time).start) < counter.front().period_start;
}

void CountRuns(const Limit& limit, int64_t runs, absl::Time time, Counter& counter) {
  const int64_t start = absl::ToUnixSeconds(PeriodOf(limit, time).start);
  auto use = std::ranges::find(counter, start, &Use::period_start);
  if (use == counter.end()) use = counter.insert(use, {.period_start = start});
  use->last_micros = std::max(use->last_micros, absl::ToUnixMicros(time));
  use->count += runs;
  KeepNewest(counter);
}

Counter Merged(absl::string_view key, Counter counter, const Counter& other) {
  for (const Use& use : other) {
    const auto own = std::ranges::find(counter, use.period_start, &Use::period_start);
    if (own == counter.end()) {
      counter.push_back(use);
    } else if (absl::StrContains(key, kPityMark)) {
      // Pity falls as well as rises, so the later count is the true one.
      if (use.last_micros > own->last_micros) *own = use;
    } else {
      *own = {use.period_start, std::max(use.last_micros, own->last_micros), std::max(use.count, own->count)};
    }
  }
  KeepNewest(counter);
  return counter;
}

std::string EncodeCounter(const Counter& counter) {
  std::string text;
  for (const Use& use : counter)
    absl::StrAppend(&text, use.period_start, " ", use.last_micros, " ", use.count, ";");
  return text;
}

absl::StatusOr<Counter> DecodeCounter(absl::string_view text) {
  Counter counter;
  for (const absl::string_view entry : absl::StrSplit(text, ';', absl::SkipEmpty())) {
    const std::vector<absl::string_view> numbers = absl::StrSplit(entry, ' ');
    Use& use = counter.emplace_back();
    if (numbers.size() != 3 || !absl::SimpleAtoi(numbers[0], &use.period_start) ||
        !absl::SimpleAtoi(numbers[1], &use.last_micros) || !absl::SimpleAtoi(numbers[2], &use.count))
      return DatabaseFault("a stored counter is damaged");
  }
  return counter;
}

}  // namespace lairkeep::inventory
