#include "inventory/store/batch_sql.h"

#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::inventory {
namespace {

// Each lookup is a LATERAL with a LIMIT, so that the planner has no join to reorder: in a realm that it
// believes to be tiny it would otherwise read the whole realm.
constexpr Statement kLockInventories{R"sql(
  SELECT t.id, i.created_micros, i.changed_micros, i.erasing, i.state, i.ctid
  FROM unnest($2::text[]) t(id),
       LATERAL (SELECT created_micros, changed_micros, erasing, state, ctid FROM inventory.inventories
                WHERE realm = $1::text AND id = t.id LIMIT 1 FOR UPDATE) i)sql"};

// The first row is not an outcome: it brings the catalogue's version and the time in the same round trip.
constexpr Statement kReadOutcomes{R"sql(
  SELECT NULL, version, NULL, (extract(epoch FROM statement_timestamp()) * 1000000)::bigint FROM inventory.catalog
  UNION ALL
  SELECT t.key, o.fingerprint, o.result, NULL
  FROM unnest($2::text[]) t(key),
       LATERAL (SELECT fingerprint, result FROM inventory.outcomes WHERE realm = $1::text AND key = t.key LIMIT 1) o)sql"};

constexpr Statement kFindLocked{R"sql(
  SELECT t.id FROM unnest($2::text[]) t(id)
  JOIN LATERAL (SELECT FROM inventory.inventories WHERE realm = $1::text AND id = t.id LIMIT 1) present ON true
  LEFT JOIN LATERAL (SELECT id FROM inventory.inventories WHERE realm = $1::text AND id = t.id
                     LIMIT 1 FOR UPDATE SKIP LOCKED) free ON true
  WHERE free.id IS NULL)sql"};

absl::Status LockMissing(Connection& connection, Batch& batch) {
  Array ids = Array::OfText();
  for (const auto& [id, row] : batch.inventories) {
    if (row.stored_version == 0) ids.Add(id);
  }
  if (ids.size() == 0) return absl::OkStatus();
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kLockInventories, {batch.realm, ids}));
  for (const Row row : rows) {
    LK_RETURN_IF_ERROR(TakeInventoryRow(row, batch));
    batch.inventories.at(row.View(0)).address = row.Text(5);
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status TakeInventoryRow(const Row& row, Batch& batch) {
  InventoryRow& loaded = batch.inventories.at(row.View(0));
  LK_RETURN_IF_ERROR(Decode(row, 4, "inventory", row.View(0), loaded.inventory));
  if (loaded.inventory.inventory_id() != row.View(0) || loaded.inventory.version() < 1) {
    return DatabaseFault(absl::StrCat("the stored inventory ", Quoted(row.View(0)), " is damaged"));
  }
  loaded.stored_version = loaded.inventory.version();
  loaded.created_micros = row.Int(1);
  loaded.changed_micros = row.Int(2);
  if (row.Bool(3)) loaded.inventory.set_deleted(true);
  return absl::OkStatus();
}

// Outcomes are read after the locks are held: a duplicate on another replica has then committed or not begun.
absl::Status LoadBatch(Connection& connection, Batch& batch) {
  LK_RETURN_IF_ERROR(LockMissing(connection, batch));
  Array keys = Array::OfText();
  for (const auto& write : batch.writes) {
    if (!write->outcome_key.empty()) keys.Add(write->outcome_key);
  }
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kReadOutcomes, {batch.realm, keys}));
  for (const Row row : rows) {
    if (row.IsNull(0)) {
      batch.catalog_version = row.Int(1);
      batch.now_micros = row.Int(3);
    } else {
      batch.outcomes.emplace(row.Text(0), OutcomeRow{.fingerprint = row.Int(1), .result = row.Bytes(2)});
    }
  }
  // An outcome may be that of a creation that committed between the two statements.
  return batch.outcomes.empty() ? absl::OkStatus() : LockMissing(connection, batch);
}

absl::StatusOr<absl::flat_hash_set<std::string>> FindLocked(Connection& connection, const Writes& writes) {
  Array ids = Array::OfText();
  for (const auto& write : writes) {
    for (const absl::string_view id : write->inventory_ids) ids.Add(id);
  }
  absl::flat_hash_set<std::string> locked;
  const auto look = [&]() -> absl::Status {
    LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kFindLocked, {writes.front()->realm, ids}));
    for (const Row row : rows) locked.insert(row.Text(0));
    return absl::OkStatus();
  };
  // It needs the lock timeout, in case the whole table is locked.
  LK_RETURN_IF_ERROR(connection.direct() ? look() : connection.Transaction(look));
  return locked;
}

}  // namespace lairkeep::inventory
