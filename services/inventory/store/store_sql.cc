#include "inventory/store/store_sql.h"

#include <algorithm>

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
constexpr char kStatesByAddress[] = R"sql(
    UPDATE inventory.inventories i SET version = t.version, changed_micros = t.changed_micros,
        checksum = t.checksum, deleted = t.deleted <> 0, state = t.state
    FROM unnest($2::text[], $3::bigint[], $4::bigint[], $5::bigint[], $6::bigint[], $7::bytea[])
         t(address, version, changed_micros, checksum, deleted, state)
    WHERE i.ctid = t.address::tid AND EXISTS (SELECT FROM inventory.realms WHERE realm = $1::text)
    RETURNING 1)sql";
constexpr char kStatesById[] = R"sql(
    INSERT INTO inventory.inventories (realm, id, owner_id, version, created_micros, changed_micros, checksum, deleted, state)
    SELECT r.realm, t.id, '', t.version, 0, t.changed_micros, t.checksum, t.deleted <> 0, t.state
    FROM inventory.realms r, unnest($2::text[], $3::bigint[], $4::bigint[], $5::bigint[], $6::bigint[], $7::bytea[])
         t(id, version, changed_micros, checksum, deleted, state)
    WHERE r.realm = $1::text
    ON CONFLICT (realm, id) DO UPDATE SET version = excluded.version, changed_micros = excluded.changed_micros,
        checksum = excluded.checksum, deleted = excluded.deleted, state = excluded.state)sql";

constexpr char kHistoryAndOutcomes[] = R"sql(
  new_history AS (
    INSERT INTO inventory.history (realm, inventory_id, version, at_micros, previous_micros, change)
    SELECT r.realm, t.* FROM inventory.realms r, unnest($8::text[], $9::bigint[], $10::bigint[], $11::bigint[], $12::bytea[]) t
    WHERE r.realm = $1::text
  ), new_outcomes AS (
    INSERT INTO inventory.outcomes (realm, key, fingerprint, stored_micros, result, unchanged)
    SELECT r.realm, t.key, t.fingerprint, $17::bigint, t.result, string_to_array(t.unchanged, chr(10))
    FROM inventory.realms r, unnest($13::text[], $14::bigint[], $15::bytea[], $16::text[]) t(key, fingerprint, result, unchanged)
    WHERE r.realm = $1::text
  ), new_commit AS (
    INSERT INTO inventory.outbox SELECT realm, $18::bigint, $19::bigint, $20::bytea FROM inventory.realms
    WHERE realm = $1::text AND $20::bytea <> ''
  ))sql";

std::string StoreSql(absl::string_view states, absl::string_view result) {
  return absl::StrCat("WITH new_states AS (", states, "),", kHistoryAndOutcomes, " SELECT ", result,
                      " FROM inventory.realms WHERE realm = $1::text");
}

// It gives one row if the realm has its row. By address, that counts the inventories rewritten.
const Statement& StoreStatement(bool by_address) {
  static const std::string sql[] = {StoreSql(kStatesById, "1"),
                                    StoreSql(kStatesByAddress, "(SELECT count(*) FROM new_states)")};
  static const Statement statements[] = {{sql[0].c_str()}, {sql[1].c_str()}};
  return statements[by_address ? 1 : 0];
}

bool AllHaveAddresses(const Batch& batch) {
  return std::ranges::none_of(batch.inventories, [](const auto& entry) {
    return entry.second.changed() && entry.second.address.empty();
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
  StateColumns(const Batch& batch, bool by_address) {
    std::string state;
    for (const auto& [id, row] : batch.inventories) {
      if (!row.changed()) continue;
      row.inventory.SerializeToString(&state);
      keys.Add(by_address ? absl::string_view(row.address) : id);
      versions.Add(row.inventory.version());
      times.Add(row.changed_micros);
      checksums.Add(Checksum(state));
      deleted.Add(int64_t{row.inventory.deleted()});
      states.Add(state);
    }
  }
  Array keys = Array::OfText(), versions = Array::OfBigint(), times = Array::OfBigint(),
        checksums = Array::OfBigint(), deleted = Array::OfBigint(), states = Array::OfBytes();
};

struct HistoryColumns {
  explicit HistoryColumns(const Batch& batch) {
    for (const HistoryRow& row : batch.history) {
      ids.Add(row.inventory_id);
      versions.Add(row.version);
      times.Add(row.at_micros);
      previous_times.Add(row.previous_micros);
      changes.Add(row.change);
    }
  }
  Array ids = Array::OfText(), versions = Array::OfBigint(), times = Array::OfBigint(),
        previous_times = Array::OfBigint(), changes = Array::OfBytes();
};

struct OutcomeColumns {
  explicit OutcomeColumns(const Batch& batch) {
    std::vector<absl::string_view> sorted = batch.new_outcome_keys;
    std::sort(sorted.begin(), sorted.end());
    for (const absl::string_view key : sorted) {
      const OutcomeRow& row = batch.outcomes.at(key);
      keys.Add(key);
      fingerprints.Add(row.fingerprint);
      results.Add(row.result);
      row.unchanged.empty() ? unchanged.AddNull() : unchanged.Add(row.unchanged);
    }
  }
  Array keys = Array::OfText(), fingerprints = Array::OfBigint(), results = Array::OfBytes(),
        unchanged = Array::OfText();
};

}  // namespace

absl::Status StoreBatch(Connection& connection, const Batch& batch) {
  if (batch.history.empty() && batch.new_outcome_keys.empty() && batch.new_tombstones.empty() &&
      std::ranges::all_of(batch.rows, [](const auto& entry) {
        return entry.second.locked && entry.second.current == entry.second.stored;
      }))
    return absl::OkStatus();
  LK_RETURN_IF_ERROR(ClaimNewIds(connection, batch));
  const bool by_address = connection.direct() && AllHaveAddresses(batch);
  const StateColumns s(batch, by_address);
  const HistoryColumns h(batch);
  const OutcomeColumns o(batch);
  const std::string record = batch.outbox.Record();
  const auto store = [&] {
    return connection.Run(StoreStatement(by_address), {batch.realm,
                                                       s.keys,
                                                       s.versions,
                                                       s.times,
                                                       s.checksums,
                                                       s.deleted,
                                                       s.states,
                                                       h.ids,
                                                       h.versions,
                                                       h.times,
                                                       h.previous_times,
                                                       h.changes,
                                                       o.keys,
                                                       o.fingerprints,
                                                       o.results,
                                                       o.unchanged,
                                                       batch.now_micros,
                                                       batch.outbox.at_micros(),
                                                       OutboxRow::NewNonce(),
                                                       record});
  };
  LK_ASSIGN_OR_RETURN(Rows stored, store());
  if (stored.empty()) {
    // Without its realm's row the statement stored nothing. That is so when a realm's first request is
    // refused.
    LK_RETURN_IF_ERROR(connection.Run(kAddRealm, {batch.realm}).status());
    LK_ASSIGN_OR_RETURN(stored, store());
  }
  const bool whole =
      !stored.empty() && (!by_address || stored[0].Int(0) == static_cast<int64_t>(s.keys.size()));
  if (!whole) return DatabaseFault("a row went missing while it was being written");
  LK_RETURN_IF_ERROR(StoreOwners(connection, batch));
  LK_RETURN_IF_ERROR(StoreRows(connection, batch.realm, batch.rows));
  return AddTombstones(connection, batch.realm, batch.new_tombstones);
}

}  // namespace lairkeep::inventory
