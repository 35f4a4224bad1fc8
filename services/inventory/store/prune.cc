#include "inventory/store/prune.h"

#include <algorithm>
#include <map>

#include "common/base/status.h"
#include "inventory/store/feed_rows.h"
#include "inventory/store/offer_rows.h"

namespace lairkeep::inventory {
namespace {

constexpr int64_t kRowsPerPrune = 2'000;

constexpr Statement kOldHistory{
    "SELECT realm, inventory_id, version, at_micros FROM inventory.history WHERE at_micros <= $1::bigint"
    " ORDER BY at_micros LIMIT $2::bigint"};
constexpr Statement kNotePruning{
    "UPDATE inventory.pruning SET through_micros = $1::bigint WHERE through_micros < $1::bigint"};
// Rows are found by their whole key and then deleted by address, which leaves the planner no worse way to go.
// The time is checked again in case the key has been used anew.
constexpr Statement kPruneHistory{R"sql(
  DELETE FROM inventory.history WHERE realm = $1::text AND ctid = ANY(ARRAY(
    SELECT h.ctid FROM unnest($2::text[], $3::bigint[]) t(id, version),
         LATERAL (SELECT ctid, at_micros FROM inventory.history
                  WHERE realm = $1::text AND inventory_id = t.id AND version = t.version LIMIT 1) h
    WHERE h.at_micros <= $4::bigint)))sql"};
constexpr Statement kOldOutcomes{
    "SELECT realm, key, stored_micros FROM inventory.outcomes WHERE stored_micros <= $1::bigint"
    " ORDER BY stored_micros LIMIT $2::bigint"};
constexpr Statement kNoteForgetting{
    "UPDATE inventory.pruning SET outcomes_through_micros = $1::bigint WHERE outcomes_through_micros < "
    "$1::bigint"};
constexpr Statement kPruneOutcomes{R"sql(
  DELETE FROM inventory.outcomes WHERE realm = $1::text AND ctid = ANY(ARRAY(
    SELECT o.ctid FROM unnest($2::text[]) t(key),
         LATERAL (SELECT ctid, stored_micros FROM inventory.outcomes WHERE realm = $1::text AND key = t.key LIMIT 1) o
    WHERE o.stored_micros <= $3::bigint)))sql"};

// Where one statement can span realms, the index of times leads straight to the rows. Each gives how many it
// removed, and the time of the last.
#define LK_PRUNE_OLDEST(table, time)                                                                   \
  "WITH gone AS (DELETE FROM " table " WHERE ctid = ANY(ARRAY(SELECT ctid FROM " table " WHERE " time  \
  " <= $1::bigint ORDER BY " time " LIMIT $2::bigint)) RETURNING " time ") SELECT count(*), max(" time \
  ") FROM gone"
constexpr Statement kPruneOldestHistory{LK_PRUNE_OLDEST("inventory.history", "at_micros")};
constexpr Statement kPruneOldestOutcomes{LK_PRUNE_OLDEST("inventory.outcomes", "stored_micros")};

absl::StatusOr<bool> PruneOldest(Connection& connection, const Statement& prune, const Statement& note,
                                 int64_t through_micros) {
  LK_ASSIGN_OR_RETURN(const Rows gone, connection.Run(prune, {through_micros, kRowsPerPrune}));
  if (gone[0].Int(0) > 0) LK_RETURN_IF_ERROR(connection.Run(note, {gone[0].Int(1)}).status());
  return gone[0].Int(0) == kRowsPerPrune;
}

struct RealmKeys {
  Array ids = Array::OfText();
  Array versions = Array::OfBigint();
};

absl::StatusOr<bool> PruneHistory(Connection& connection, int64_t through_micros) {
  if (connection.spans_realms())
    return PruneOldest(connection, kPruneOldestHistory, kNotePruning, through_micros);
  LK_ASSIGN_OR_RETURN(const Rows old, connection.Run(kOldHistory, {through_micros, kRowsPerPrune}));
  if (old.empty()) return false;
  LK_RETURN_IF_ERROR(connection.Run(kNotePruning, {old[old.size() - 1].Int(3)}).status());
  std::map<absl::string_view, RealmKeys> by_realm;
  for (const Row row : old) {
    by_realm[row.View(0)].ids.Add(row.View(1));
    by_realm[row.View(0)].versions.Add(row.Int(2));
  }
  for (const auto& [realm, keys] : by_realm) {
    LK_RETURN_IF_ERROR(
        connection.Run(kPruneHistory, {realm, keys.ids, keys.versions, through_micros}).status());
  }
  return old.size() == kRowsPerPrune;
}

absl::StatusOr<bool> PruneOutcomes(Connection& connection, int64_t through_micros) {
  if (connection.spans_realms())
    return PruneOldest(connection, kPruneOldestOutcomes, kNoteForgetting, through_micros);
  LK_ASSIGN_OR_RETURN(const Rows old, connection.Run(kOldOutcomes, {through_micros, kRowsPerPrune}));
  if (old.empty()) return false;
  LK_RETURN_IF_ERROR(connection.Run(kNoteForgetting, {old[old.size() - 1].Int(2)}).status());
  std::map<absl::string_view, RealmKeys> by_realm;
  for (const Row row : old) by_realm[row.View(0)].ids.Add(row.View(1));
  for (const auto& [realm, keys] : by_realm) {
    LK_RETURN_IF_ERROR(connection.Run(kPruneOutcomes, {realm, keys.ids, through_micros}).status());
  }
  return old.size() == kRowsPerPrune;
}

// An offer's escrow stays, and keeps its id from being used again.
absl::StatusOr<bool> PruneOffers(Connection& connection, int64_t through_micros) {
  static constexpr Statement kOldOffers{
      "SELECT realm, key FROM inventory.offers WHERE done_micros <> 0 AND done_micros <= $1::bigint ORDER BY "
      "done_micros LIMIT $2::bigint"};
  LK_ASSIGN_OR_RETURN(const Rows old, connection.Run(kOldOffers, {through_micros, kRowsPerPrune}));
  std::map<std::string, RealmKeys> by_realm;
  for (const Row row : old) by_realm[row.Text(0)].ids.Add(row.View(1));
  for (const auto& [realm, keys] : by_realm)
    LK_RETURN_IF_ERROR(OfferKey("").table->Remove(connection, realm, keys.ids));
  return old.size() == kRowsPerPrune;
}

}  // namespace

absl::StatusOr<bool> PruneInTransaction(Connection& connection, const Retention& retention) {
  if (connection.clock_jumped()) return false;
  const auto ago = [&](absl::Duration age) { return absl::ToUnixMicros(connection.now() - age); };
  LK_ASSIGN_OR_RETURN(const bool more_outcomes,
                      PruneOutcomes(connection, ago(std::min(retention.request_ids, retention.history))));
  LK_ASSIGN_OR_RETURN(const bool more_history, PruneHistory(connection, ago(retention.history)));
  LK_ASSIGN_OR_RETURN(const bool more_offers, PruneOffers(connection, ago(retention.history)));
  LK_ASSIGN_OR_RETURN(const bool more_feed, PruneFeeds(connection, ago(retention.history)));
  return more_outcomes || more_history || more_offers || more_feed;
}

absl::StatusOr<bool> PruneOnce(Connection& connection, const Retention& retention) {
  absl::StatusOr<bool> more;
  LK_RETURN_IF_ERROR(connection.Transaction([&] {
    more = PruneInTransaction(connection, retention);
    return more.status();
  }));
  return more;
}

}  // namespace lairkeep::inventory
