#include "inventory/store/store_sql.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_format.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "inventory/store/batch_sql.h"

namespace lairkeep::inventory {
namespace {

constexpr Statement kAddRealm{"INSERT INTO inventory.realms VALUES ($1::text) ON CONFLICT DO NOTHING"};

// Claims the ids, which could not be locked since they had no rows. Storing them fills the rows in.
constexpr Statement kClaimIds{R"sql(
  INSERT INTO inventory.inventories (realm, id, owner_id, version, created_micros, changed_micros, checksum, deleted, state,
                                     erased_version)
  SELECT r.realm, t.id, t.owner_id, 0, t.created_micros, 0, 0, false, '', t.erased_version
  FROM inventory.realms r, unnest($2::text[], $3::text[], $4::bigint[], $5::bigint[]) t(id, owner_id, created_micros, erased_version)
  WHERE r.realm = $1::text)sql"};

// Two ways to rewrite inventories. Neither is a join on the id, for which the planner would read the whole of
// a realm that it believes to be tiny. Going by address spares the index, but Citus could not route it.
//
// A row that is cached or new has no address yet. A cached one is still as it was if it has its checksum,
// which covers the version. Only a lookup by the index lets PostgreSQL clear a page of its old rows.
constexpr char kStatesByAddress[] = R"sql(
    UPDATE inventory.inventories i SET version = t.version, changed_micros = t.changed_micros,
        checksum = t.checksum, deleted = t.deleted <> 0, state = t.state
    FROM realm_keys($1, $2::text[], $3::bigint[], $4::bigint[], $5::bigint[], $6::bigint[], $7::bytea[], $24::text[], $25::bigint[])
         t(realm, id, version, changed_micros, checksum, deleted, state, address, cached_checksum)
    LEFT JOIN LATERAL (SELECT ctid FROM inventory.inventories WHERE t.address = '' AND realm = realm_of($1) AND id = t.id LIMIT 1) found ON true
    WHERE i.ctid = coalesce(found.ctid, nullif(t.address, '')::tid)
      AND (t.cached_checksum IS NULL OR (i.checksum = t.cached_checksum AND NOT i.closed))
    RETURNING 1)sql";
constexpr char kStatesById[] = R"sql(
    INSERT INTO inventory.inventories (realm, id, owner_id, version, created_micros, changed_micros, checksum, deleted, state)
    SELECT t.realm, t.id, '', t.version, 0, t.changed_micros, t.checksum, t.deleted <> 0, t.state
    FROM realm_rows($1, $2::text[], $3::bigint[], $4::bigint[], $5::bigint[], $6::bigint[], $7::bytea[])
         t(realm, id, version, changed_micros, checksum, deleted, state)
    ON CONFLICT (realm, id) DO UPDATE SET version = excluded.version, changed_micros = excluded.changed_micros,
        checksum = excluded.checksum, deleted = excluded.deleted, state = excluded.state)sql";

// The blanks are for the states, for the kind of rows, for what they depend on, and for the rest.
constexpr char kStoreSql[] = R"sql(
  WITH new_states AS (%1$s), new_history AS (
    INSERT INTO inventory.history (realm, inventory_id, version, at_micros, previous_micros, change)
    SELECT * FROM %2$s($8, $9::text[], $10::bigint[], $11::bigint[], $12::bigint[], $13::bytea[]) t WHERE %3$s
  ), new_outcomes AS (
    INSERT INTO inventory.outcomes (realm, key, fingerprint, stored_micros, result, unchanged)
    SELECT t.realm, t.key, t.fingerprint, $19::bigint, t.result, string_to_array(t.unchanged, chr(10))
    FROM %2$s($14, $15::text[], $16::bigint[], $17::bytea[], $18::text[]) t(realm, key, fingerprint, result, unchanged) WHERE %3$s
  ), new_commits AS (
    INSERT INTO inventory.outbox SELECT * FROM %2$s($20, $21::bigint[], $22::bigint[], $23::bytea[]) t WHERE %3$s
  )%4$s)sql";
constexpr char kAddRealms[] = R"sql(, new_realms AS (
    INSERT INTO inventory.realms SELECT t.realm FROM unnest($26::text[]) t(realm)
    LEFT JOIN LATERAL (SELECT realm FROM inventory.realms WHERE realm = t.realm LIMIT 1) found ON true
    WHERE found.realm IS NULL ON CONFLICT DO NOTHING
  ) SELECT count(*) FROM new_states)sql";

// By address it counts the inventories rewritten. It adds nothing unless that is all of them, since a stale
// one's change would clash with its history. By id it gives a row, and stores, only if the realm has its row.
const RealmStatement& StoreStatement(bool by_address) {
  static const RealmStatement addressed(
      "inventory",
      absl::StrFormat(kStoreSql, kStatesByAddress, "realm_keys",
                      "(SELECT count(*) FROM new_states) = cardinality($2::text[])", kAddRealms));
  static const RealmStatement by_id(
      "inventory", absl::StrFormat(kStoreSql, kStatesById, "realm_rows", "true",
                                   " SELECT 1 FROM inventory.realms WHERE realm = $1::text"));
  return by_address ? addressed : by_id;
}

// A cached inventory is rewritten even if it has not changed, which both checks and locks it.
bool IsRewritten(const InventoryRow& row) { return row.changed() || row.cached; }

bool HasNothingToStore(const Batch& batch) {
  return batch.history.empty() && batch.new_outcome_keys.empty() && batch.new_tombstones.empty() &&
         std::ranges::none_of(batch.inventories, [](const auto& entry) { return entry.second.cached; }) &&
         std::ranges::all_of(batch.rows, [](const auto& entry) {
           return entry.second.locked && entry.second.current == entry.second.stored;
         });
}

absl::Status ClaimNewIds(Connection& connection, const Batch& batch) {
  Array ids = Array::OfText(), owners = Array::OfText(), times = Array::OfBigint(),
        erased_versions = Array::OfBigint();
  for (const auto& [id, row] : batch.inventories) {
    if (row.stored_version != 0 || !row.changed()) continue;
    ids.Add(id);
    owners.Add(row.inventory.owner_id());
    times.Add(row.created_micros);
    erased_versions.Add(row.erased_version);
  }
  if (ids.size() == 0) return absl::OkStatus();
  LK_RETURN_IF_ERROR(connection.Run(kAddRealm, {batch.realm}).status());
  LK_RETURN_IF_ERROR(connection.Run(kClaimIds, {batch.realm, ids, owners, times, erased_versions}).status());
  // Nothing held an id until now, so it may have been both created and erased meanwhile.
  LK_ASSIGN_OR_RETURN(const Tombstones now, TombstonesFor(connection, batch));
  return now == batch.tombstones ? absl::OkStatus() : DatabaseContention("an inventory was erased meanwhile");
}

absl::Status StoreOwners(Connection& connection, const Batch& batch) {
  static constexpr Statement kSetOwner{
      "UPDATE inventory.inventories SET owner_id = $3::text, reowned_version = $4::bigint WHERE realm = "
      "$1::text AND id = $2::text"};
  for (const auto& [id, row] : batch.inventories) {
    if (row.reowned)
      LK_RETURN_IF_ERROR(connection
                             .Run(kSetOwner, {batch.realm, id, row.inventory.owner_id(),
                                              row.inventory.history_from_version()})
                             .status());
  }
  return absl::OkStatus();
}

struct StateColumns {
  void Add(Batch& batch) {
    for (auto& [id, row] : batch.inventories) {
      if (!IsRewritten(row)) continue;
      row.cached ? cached_checksums.Add(Checksum(row.state)) : cached_checksums.AddNull();
      if (row.changed()) row.inventory.SerializeToString(&row.state);
      realms.Add(batch.realm);
      ids.Add(id);
      versions.Add(row.inventory.version());
      times.Add(row.changed_micros);
      checksums.Add(Checksum(row.state));
      deleted.Add(int64_t{row.inventory.deleted()});
      states.Add(row.state);
      addresses.Add(row.address);
      any_cached |= row.cached;
    }
  }

  RealmColumn realms;
  Array ids = Array::OfText(), versions = Array::OfBigint(), times = Array::OfBigint(),
        checksums = Array::OfBigint(), deleted = Array::OfBigint(), states = Array::OfBytes(),
        addresses = Array::OfText(), cached_checksums = Array::OfBigint();
  bool any_cached = false;
};

struct HistoryColumns {
  void Add(const Batch& batch) {
    for (const HistoryRow& row : batch.history) {
      realms.Add(batch.realm);
      ids.Add(row.inventory_id);
      versions.Add(row.version);
      times.Add(row.at_micros);
      previous_times.Add(row.previous_micros);
      changes.Add(row.change);
    }
  }

  RealmColumn realms;
  Array ids = Array::OfText(), versions = Array::OfBigint(), times = Array::OfBigint(),
        previous_times = Array::OfBigint(), changes = Array::OfBytes();
};

struct OutcomeColumns {
  void Add(Batch& batch) {
    std::ranges::sort(batch.new_outcome_keys);
    for (const absl::string_view key : batch.new_outcome_keys) {
      const OutcomeRow& row = batch.outcomes.at(key);
      realms.Add(batch.realm);
      keys.Add(key);
      fingerprints.Add(row.fingerprint);
      results.Add(row.result);
      row.unchanged.empty() ? unchanged.AddNull() : unchanged.Add(row.unchanged);
    }
  }

  RealmColumn realms;
  Array keys = Array::OfText(), fingerprints = Array::OfBigint(), results = Array::OfBytes(),
        unchanged = Array::OfText();
};

// All the tables that every write has, in one statement.
absl::Status StoreChanges(Connection& connection, Batches& batches) {
  const RealmColumn none = NewRealmColumn(batches);
  StateColumns s{none};
  HistoryColumns h{none};
  OutcomeColumns o{none};
  OutboxColumns c{none};
  Array realms = Array::OfText();
  for (Batch& batch : batches) {
    if (HasNothingToStore(batch)) continue;
    realms.Add(batch.realm);
    s.Add(batch);
    h.Add(batch);
    o.Add(batch);
    c.Add(batch.realm, batch.outbox);
  }
  std::vector<postgres::Parameter> parameters = {s.realms,
                                                 s.ids,
                                                 s.versions,
                                                 s.times,
                                                 s.checksums,
                                                 s.deleted,
                                                 s.states,
                                                 h.realms,
                                                 h.ids,
                                                 h.versions,
                                                 h.times,
                                                 h.previous_times,
                                                 h.changes,
                                                 o.realms,
                                                 o.keys,
                                                 o.fingerprints,
                                                 o.results,
                                                 o.unchanged,
                                                 batches.front().now_micros,
                                                 c.realms,
                                                 c.times,
                                                 c.nonces,
                                                 c.records};
  const bool by_address = !connection.citus();
  if (by_address) parameters.insert(parameters.end(), {s.addresses, s.cached_checksums, realms});
  const Statement& statement = StoreStatement(by_address).For(none);
  LK_ASSIGN_OR_RETURN(Rows stored, connection.Run(statement, parameters));
  if (stored.empty()) {
    // That is so when a realm's first request is refused.
    LK_RETURN_IF_ERROR(connection.Run(kAddRealm, {batches.front().realm}).status());
    LK_ASSIGN_OR_RETURN(stored, connection.Run(statement, parameters));
  }
  if (s.ids.size() > 0) connection.NoteRowWritten();
  if (!stored.empty() && (!by_address || stored[0].Int(0) == static_cast<int64_t>(s.ids.size())))
    return absl::OkStatus();
  return s.any_cached ? DatabaseContention("a cached inventory has changed")
                      : DatabaseFault("a row went missing while it was being written");
}

}  // namespace

absl::Status StoreBatches(Connection& connection, Batches& batches) {
  bool any = false;
  for (Batch& batch : batches) {
    if (HasNothingToStore(batch)) continue;
    any = true;
    LK_RETURN_IF_ERROR(ClaimNewIds(connection, batch));
  }
  if (!any) return absl::OkStatus();
  LK_RETURN_IF_ERROR(StoreChanges(connection, batches));
  for (const Batch& batch : batches) {
    LK_RETURN_IF_ERROR(StoreOwners(connection, batch));
    LK_RETURN_IF_ERROR(StoreRows(connection, batch.realm, batch.rows));
    LK_RETURN_IF_ERROR(AddTombstones(connection, batch.realm, batch.new_tombstones));
  }
  return absl::OkStatus();
}

}  // namespace lairkeep::inventory
