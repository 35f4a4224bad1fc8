#include "inventory/store/batch_sql.h"

#include <optional>

#include "absl/strings/str_format.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::inventory {
namespace {

// Each lookup is a LATERAL with a LIMIT, so that the planner has no join to reorder: in a realm that it
// believes to be tiny it would otherwise read the whole realm.
constexpr Statement kLockInventories{R"sql(
  SELECT t.id, i.created_micros, i.changed_micros, i.closed, i.state, i.erased_version, i.ctid
  FROM unnest($2::text[]) t(id),
       LATERAL (SELECT created_micros, changed_micros, closed, state, erased_version, ctid FROM inventory.inventories
                WHERE realm = $1::text AND id = t.id LIMIT 1 FOR UPDATE) i)sql"};

// The first row is not an outcome: it brings the catalogue's edition, and how far pruning has gone as of the
// same moment. The blank is for the time, which is NULL unless the guard is checked here and holds.
constexpr char kReadOutcomesSql[] = R"sql(
  SELECT NULL, edition, NULL, outcomes_through_micros, %s::bigint FROM inventory.catalog, inventory.pruning
  UNION ALL
  SELECT t.key, o.fingerprint, o.result, NULL, NULL
  FROM unnest($2::text[]) t(key),
       LATERAL (SELECT fingerprint, result FROM inventory.outcomes WHERE realm = $1::text AND key = t.key LIMIT 1) o)sql";

absl::StatusOr<Rows> ReadOutcomes(Connection& connection, const Batch& batch, bool check_guard) {
  static const std::string sql[] = {
      absl::StrFormat(kReadOutcomesSql, "NULL"),
      absl::StrFormat(
          kReadOutcomesSql,
          absl::StrCat("CASE WHEN ", postgres::GuardHoldsSql("inventory", "$3::text", "$4::bigint"),
                       " THEN extract(epoch FROM now()) * 1000000 END"))};
  static const Statement plain{sql[0].c_str()}, checking{sql[1].c_str()};
  Array keys = Array::OfText();
  for (const auto& write : batch.writes) {
    if (!write->outcome_key.empty()) keys.Add(write->outcome_key);
  }
  if (!check_guard) return connection.Run(plain, {batch.realm, keys});
  return connection.Run(checking,
                        {batch.realm, keys, connection.guard_state(), connection.guard()->known_version()});
}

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
  if (!rows.empty()) connection.NoteRowWritten();
  for (const Row row : rows) {
    LK_RETURN_IF_ERROR(TakeInventoryRow(row, batch));
    batch.inventories.at(row.View(0)).address = row.Text(6);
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
  loaded.erased_version = row.Int(5);
  loaded.closed = row.Bool(3);
  if (loaded.closed) {
    loaded.inventory.set_deleted(true);
    loaded.inventory.clear_moved_to_realm();  // So that nothing brings it back.
  }
  return absl::OkStatus();
}

// Outcomes are read after the locks are held: a duplicate on another replica has then committed or not begun.
absl::StatusOr<bool> LoadBatch(Connection& connection, Batch& batch, bool check_guard) {
  LK_RETURN_IF_ERROR(LockMissing(connection, batch));
  LK_RETURN_IF_ERROR(LockRows(connection, batch.realm, batch.rows));
  LK_ASSIGN_OR_RETURN(const Rows rows, ReadOutcomes(connection, batch, check_guard));
  std::optional<absl::Time> now;
  if (!check_guard) now = connection.now();
  for (const Row row : rows) {
    if (row.IsNull(0)) {
      batch.catalog_edition = row.Int(1);
      batch.forgotten_micros = row.Int(3);
      if (!row.IsNull(4)) now = connection.guard()->JudgeClock(absl::FromUnixMicros(row.Int(4))).now;
    } else {
      batch.outcomes.emplace(row.Text(0), OutcomeRow{.fingerprint = row.Int(1), .result = row.Bytes(2)});
    }
  }
  if (!now) return false;
  // An outcome may be that of a creation that committed between the two statements.
  if (!batch.outcomes.empty()) LK_RETURN_IF_ERROR(LockMissing(connection, batch));
  batch.generation = connection.generation();
  batch.now_micros = absl::ToUnixMicros(*now);
  LK_ASSIGN_OR_RETURN(batch.tombstones, TombstonesFor(connection, batch));
  for (auto& [id, row] : batch.inventories) {
    if (row.stored_version != 0) continue;
    const auto erased = batch.tombstones.find(ErasedInventoryName(id));
    if (erased != batch.tombstones.end()) row.erased_version = erased->second;
  }
  return true;
}

// A request whose outcome was erased names an inventory that is closed or gone, or one that has taken over
// its id, unless it is on an offer or is a player's on another's inventory. So most batches have nothing to
// look up.
absl::StatusOr<Tombstones> TombstonesFor(Connection& connection, const Batch& batch) {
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
  return ReadTombstones(connection, batch.realm, names);
}

absl::StatusOr<absl::flat_hash_set<std::string>> FindLocked(Connection& connection, const Writes& writes) {
  Array ids = Array::OfText();
  for (const auto& write : writes) {
    for (const absl::string_view id : write->locks.inventory_ids) ids.Add(id);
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
