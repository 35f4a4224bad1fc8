#include "inventory/store/batch_sql.h"

#include <algorithm>
#include <vector>

#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::inventory {
namespace {

// Each lookup is a LATERAL with a LIMIT, so that the planner has no join to reorder: in a realm that it
// believes to be tiny it would otherwise read the whole realm. `place` says which of the keys a row is for.
constexpr char kLockInventoriesSql[] = R"sql(
  SELECT t.place, i.created_micros, i.changed_micros, i.closed, i.state, i.erased_version, i.ctid
  FROM realm_keys($1, $2::text[], $3::bigint[]) t(realm, id, place),
       LATERAL (SELECT created_micros, changed_micros, closed, state, erased_version, ctid FROM inventory.inventories
                WHERE realm = realm_of($1) AND id = t.id LIMIT 1 FOR UPDATE) i)sql";

// The first row is not an outcome: it brings the catalogue's edition, and how far pruning has gone as of the
// same moment.
constexpr char kReadOutcomesSql[] = R"sql(
  SELECT NULL, edition, NULL, outcomes_through_micros FROM inventory.catalog, inventory.pruning
  UNION ALL
  SELECT t.key, o.fingerprint, o.result, t.batch
  FROM realm_keys($1, $2::text[], $3::bigint[]) t(realm, key, batch),
       LATERAL (SELECT fingerprint, result FROM inventory.outcomes WHERE realm = realm_of($1) AND key = t.key LIMIT 1) o)sql";

absl::StatusOr<Rows> ReadOutcomes(Connection& connection, const Batches& batches) {
  static const RealmStatement read("inventory", kReadOutcomesSql);
  RealmColumn realms = NewRealmColumn(batches);
  Array keys = Array::OfText(), places = Array::OfBigint();
  for (int64_t place = 0; place < std::ssize(batches); ++place) {
    for (const auto& write : batches[place].writes) {
      if (write->outcome_key.empty()) continue;
      realms.Add(write->realm);
      keys.Add(write->outcome_key);
      places.Add(place);
    }
  }
  return connection.Run(read.For(realms), {realms, keys, places});
}

constexpr char kFindLockedSql[] = R"sql(
  SELECT t.realm, t.id FROM realm_keys($1, $2::text[]) t(realm, id)
  JOIN LATERAL (SELECT FROM inventory.inventories WHERE realm = realm_of($1) AND id = t.id LIMIT 1) present ON true
  LEFT JOIN LATERAL (SELECT id FROM inventory.inventories WHERE realm = realm_of($1) AND id = t.id
                     LIMIT 1 FOR UPDATE SKIP LOCKED) free ON true
  WHERE free.id IS NULL)sql";

absl::Status LoadMissing(Connection& connection, Batches& batches) {
  static const RealmStatement lock("inventory", kLockInventoriesSql);
  const MissingInventories missing(batches);
  if (missing.rows.empty()) return absl::OkStatus();
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(lock.For(missing.realms),
                                                      {missing.realms, missing.ids, missing.places}));
  if (!rows.empty()) connection.NoteRowWritten();
  for (const Row row : rows) {
    const auto [id, loaded] = missing.rows.at(row.Int(0));
    LK_RETURN_IF_ERROR(TakeInventoryRow(row, id, *loaded));
    loaded->address = row.Text(6);
  }
  return absl::OkStatus();
}

absl::Status LoadTombstones(Connection& connection, Batch& batch) {
  LK_ASSIGN_OR_RETURN(batch.tombstones, TombstonesFor(connection, batch));
  for (auto& [id, row] : batch.inventories) {
    if (row.stored_version != 0) continue;
    const auto erased = batch.tombstones.find(ErasedInventoryName(id));
    if (erased != batch.tombstones.end()) row.erased_version = erased->second;
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ParseState(absl::string_view id, InventoryRow& row) {
  if (!row.inventory.ParseFromString(row.state) || row.inventory.inventory_id() != id ||
      row.inventory.version() < 1)
    return DatabaseFault(absl::StrCat("the stored inventory ", Quoted(id), " is damaged"));
  row.stored_version = row.inventory.version();
  row.stored_mark = Checksum(row.state) ^ row.changed_micros;
  if (row.closed) {
    row.inventory.set_deleted(true);
    row.inventory.clear_moved_to_realm();  // So that nothing brings it back.
  }
  return absl::OkStatus();
}

absl::Status TakeInventoryRow(const Row& row, absl::string_view id, InventoryRow& loaded) {
  loaded.created_micros = row.Int(1);
  loaded.changed_micros = row.Int(2);
  loaded.closed = row.Bool(3);
  loaded.state = row.Bytes(4);
  loaded.erased_version = row.Int(5);
  return ParseState(id, loaded);
}

MissingInventories::MissingInventories(Batches& batches) : realms(NewRealmColumn(batches)) {
  for (Batch& batch : batches) {
    for (auto& [id, row] : batch.inventories) {
      if (row.stored_version != 0) continue;
      realms.Add(batch.realm);
      ids.Add(id);
      places.Add(std::ssize(rows));
      rows.emplace_back(id, &row);
    }
  }
}

// Outcomes are read after the locks are held: a duplicate on another replica has then committed or not begun.
absl::Status LoadBatches(Connection& connection, Batches& batches) {
  LK_RETURN_IF_ERROR(LoadMissing(connection, batches));
  for (Batch& batch : batches) LK_RETURN_IF_ERROR(LockRows(connection, batch.realm, batch.rows));
  LK_ASSIGN_OR_RETURN(const Rows rows, ReadOutcomes(connection, batches));
  int64_t edition = 0, forgotten_micros = 0;
  for (const Row row : rows) {
    if (row.IsNull(0)) {
      edition = row.Int(1);
      forgotten_micros = row.Int(3);
    } else {
      batches.at(row.Int(3))
          .outcomes.emplace(row.Text(0), OutcomeRow{.fingerprint = row.Int(1), .result = row.Bytes(2)});
    }
  }
  // An outcome may be that of a creation that committed between the two statements.
  if (rows.size() > 1) LK_RETURN_IF_ERROR(LoadMissing(connection, batches));
  for (Batch& batch : batches) {
    batch.catalog_edition = edition;
    batch.forgotten_micros = forgotten_micros;
    batch.generation = connection.generation();
    batch.now_micros = absl::ToUnixMicros(connection.now());
    LK_RETURN_IF_ERROR(LoadTombstones(connection, batch));
  }
  return absl::OkStatus();
}

// A request whose outcome was erased names an inventory that is closed or gone, or one that has taken over
// its id, unless it is on an offer or is a player's on another's inventory. So most batches have nothing to
// look up.
Array TombstoneNames(const Batch& batch) {
  Array names = Array::OfText();
  bool any_erased = false;
  for (const auto& [id, row] : batch.inventories) {
    if (row.stored_version == 0) names.Add(ErasedInventoryName(id));
    any_erased |= row.stored_version == 0 || row.erased_version != 0 || row.inventory.deleted();
  }
  for (const auto& write : batch.writes) {
    if (!write->once_key.empty()) names.Add(OnceKeyName(write->once_key));
    const auto is_anothers = [&](absl::string_view id) {
      return write->player && batch.inventories.at(id).inventory.owner_id() != write->player->id;
    };
    const bool may_be_erased = any_erased || !write->locks.rows.empty() ||
                               std::ranges::any_of(write->locks.inventory_ids, is_anothers);
    if (may_be_erased && !write->outcome_key.empty()) names.Add(ErasedRequestName(write->outcome_key));
  }
  return names;
}

absl::StatusOr<Tombstones> TombstonesFor(Connection& connection, const Batch& batch) {
  return ReadTombstones(connection, batch.realm, TombstoneNames(batch));
}

absl::StatusOr<absl::flat_hash_set<RealmAndId>> FindLocked(Connection& connection, const Writes& writes) {
  static const RealmStatement find("inventory", kFindLockedSql);
  RealmColumn realms(SpansRealms(writes) ? nullptr : &writes.front()->realm);
  Array ids = Array::OfText();
  for (const auto& write : writes) {
    for (const absl::string_view id : write->locks.inventory_ids) {
      realms.Add(write->realm);
      ids.Add(id);
    }
  }
  absl::flat_hash_set<RealmAndId> locked;
  const auto look = [&]() -> absl::Status {
    LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(find.For(realms), {realms, ids}));
    for (const Row row : rows) locked.emplace(row.Text(0), row.Text(1));
    return absl::OkStatus();
  };
  // It needs the lock timeout, in case the whole table is locked.
  LK_RETURN_IF_ERROR(connection.direct() ? look() : connection.Transaction(look));
  return locked;
}

}  // namespace lairkeep::inventory
