#include "inventory/store/unlocked_commits.h"
#include <algorithm>
#include "common/base/clock.h"
#include "common/base/status.h"
#include "inventory/store/batch_sql.h"

namespace lairkeep::inventory {
namespace {

// Smaller groups mean that there is time to spare.
constexpr size_t kWritesOfABusyGroup = 16;
// So repeats put about one error a minute in the database's log, at most.
constexpr absl::Duration kExpectRepeatsFor = absl::Minutes(1);

bool NeedsOnlyItsInventories(const std::unique_ptr<Write>& write) {
  return write->locks.rows.empty() && write->fences.empty() &&
         write->locks.inventory_ids.size() == write->named && write->once_key.empty() &&
         write->first_sent == absl::InfiniteFuture();
}

// The store looks for repeats only among the outcomes that it adds.
bool RemembersEveryRequest(const Batch& batch) {
  return std::ranges::all_of(batch.writes, [&batch](const auto& write) {
    return write->outcome_key.empty() || batch.outcomes.contains(write->outcome_key);
  });
}

}  // namespace

bool UnlockedCommits::Suit(const Connection& connection, const Writes& writes) {
  return connection.can_check_guard_inline() && std::ranges::all_of(writes, NeedsOnlyItsInventories) &&
         (writes.size() == 1 || on_no_locks_.Take());
}

absl::StatusOr<bool> UnlockedCommits::Commit(Connection& connection, Batches& batches) {
  const Repeats repeats = HowToFindRepeats(batches);
  bool used_cache = false, stale = false;
  const auto attempt = [&]() -> absl::StatusOr<bool> {
    LK_ASSIGN_OR_RETURN(const std::optional<absl::Time> now, Load(connection, batches, used_cache));
    if (!now) return false;
    const DecisionTime time{*now, SteadyNow()};
    LK_ASSIGN_OR_RETURN(const bool decided, DecideAll(connection, batches, *now));
    if (!decided) return false;
    LK_ASSIGN_OR_RETURN(const bool stored, StoreUnlocked(connection, batches, time, repeats));
    stale = used_cache && !stored;
    return stored;
  };
  absl::StatusOr<bool> stored = attempt();
  if (used_cache) on_cache_.NoteOutcome(stale);
  // One unsuitable write spoils a whole group, which says nothing of the writes that come alone.
  if (!stale && (batches.size() > 1 || batches.front().writes.size() > 1))
    on_no_locks_.NoteOutcome(!stored.value_or(false));
  if (repeats == Repeats::kLetFail && absl::IsAborted(stored.status())) {
    expect_repeats_until_ = absl::ToUnixMicros(SteadyNow() + kExpectRepeatsFor);
    return false;
  }
  // A fault may rest on a stale row. If not, the locked way meets it too.
  if (absl::IsInternal(stored.status())) return false;
  return stored;
}

// A player's outcome has the player's id in its key, which must not reach the database's log.
Repeats UnlockedCommits::HowToFindRepeats(const Batches& batches) const {
  size_t writes = 0;
  for (const Batch& batch : batches) {
    if (std::ranges::any_of(batch.writes, [](const auto& write) { return write->player.has_value(); }))
      return Repeats::kLookFirst;
    writes += batch.writes.size();
  }
  const bool expected = absl::ToUnixMicros(SteadyNow()) < expect_repeats_until_;
  return writes < kWritesOfABusyGroup || expected ? Repeats::kLookFirst : Repeats::kLetFail;
}

absl::StatusOr<std::optional<absl::Time>> UnlockedCommits::Load(Connection& connection, Batches& batches,
                                                                bool& used_cache) {
  // Without the time there is a read to do anyway.
  const std::optional<absl::Time> estimate = connection.clock().At(SteadyNow());
  if (estimate && on_cache_.Take()) cache_.Lend(batches);
  bool complete = true;
  for (Batch& batch : batches) {
    for (auto& [id, row] : batch.inventories) {
      complete &= !row.state.empty();
      if (row.state.empty()) continue;
      used_cache = true;
      LK_RETURN_IF_ERROR(ParseState(id, row));
    }
  }
  return complete ? estimate : ReadUnlocked(connection, batches);
}

absl::StatusOr<bool> UnlockedCommits::DecideAll(Connection& connection, Batches& batches, absl::Time now) {
  const int64_t edition = catalog_.edition();
  const std::shared_ptr<const Catalog> catalog = catalog_.Find(edition);
  if (catalog == nullptr) return false;
  const int64_t now_micros = absl::ToUnixMicros(connection.guard()->JudgeClock(now).now);
  for (Batch& batch : batches) {
    AddRowsForInventories(*catalog, batch);
    if (!batch.rows.empty() || TombstoneNames(batch).size() > 0) return false;
    batch.catalog_edition = edition;
    batch.generation = connection.generation();
    batch.now_micros = now_micros;
    LK_RETURN_IF_ERROR(Decide(*catalog, custom_conditions_, batch));
    if (!RemembersEveryRequest(batch)) return false;
  }
  return true;
}

}  // namespace lairkeep::inventory
