#include "inventory/store/lone_sql.h"

#include "absl/strings/str_format.h"
#include "common/base/status.h"
#include "inventory/store/batch_sql.h"

namespace lairkeep::inventory {
namespace {

constexpr Statement kReadLone{R"sql(
  SELECT i.id, i.created_micros, i.changed_micros, i.closed, i.state, i.erased_version, o.key IS NOT NULL,
         (SELECT edition FROM inventory.catalog), (extract(epoch FROM statement_timestamp()) * 1000000)::bigint
  FROM inventory.inventories i LEFT JOIN inventory.outcomes o ON o.realm = $1::text AND o.key = $3::text
  WHERE i.realm = $1::text AND i.id = $2::text)sql"};

// The blank is for GuardHoldsSql().
constexpr char kStoreLoneSql[] = R"sql(
  WITH new_state AS (
    UPDATE inventory.inventories
    SET version = $4::bigint, changed_micros = $5::bigint, checksum = $6::bigint, deleted = $7::bigint <> 0, state = $8::bytea
    WHERE realm = $1::text AND id = $2::text AND version = $3::bigint AND NOT closed AND %s
    RETURNING realm
  ), new_outcome AS (
    INSERT INTO inventory.outcomes (realm, key, fingerprint, stored_micros, result)
    SELECT realm, $11::text, $12::bigint, $13::bigint, $14::bytea FROM new_state WHERE $11::text <> ''
  ), new_commit AS (
    INSERT INTO inventory.outbox SELECT realm, $5::bigint, $17::bigint, $18::bytea FROM new_state
  )
  INSERT INTO inventory.history (realm, inventory_id, version, at_micros, previous_micros, change)
  SELECT realm, $2::text, $4::bigint, $5::bigint, $9::bigint, $10::bytea FROM new_state)sql";

const Statement& StoreLoneStatement() {
  static const std::string sql =
      absl::StrFormat(kStoreLoneSql, postgres::GuardHoldsSql("inventory", "$15::text", "$16::bigint"));
  static const Statement statement{sql.c_str()};
  return statement;
}

}  // namespace

absl::StatusOr<bool> LoadLone(Connection& connection, Batch& batch) {
  const Write& write = *batch.writes[0];
  if (!connection.can_check_guard_inline() || !write.once_key.empty() ||
      write.first_sent != absl::InfiniteFuture())
    return false;
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kReadLone, {batch.realm, write.locks.inventory_ids[0],
                                                                  write.outcome_key}));
  // A repeat takes the lock, because that commit waits for a synchronous standby. After the primary has
  // crashed, an outcome can be visible there before any standby has it.
  if (rows.empty() || rows[0].Bool(6)) return false;
  const Row row = rows[0];
  LK_RETURN_IF_ERROR(TakeInventoryRow(row, write.locks.inventory_ids[0], batch.inventories.begin()->second));
  batch.catalog_edition = row.Int(7);
  batch.generation = connection.generation();
  batch.now_micros = absl::ToUnixMicros(connection.guard()->JudgeClock(absl::FromUnixMicros(row.Int(8))).now);
  // Otherwise the request may have a tombstone.
  const InventoryRow& loaded = batch.inventories.begin()->second;
  return loaded.erased_version == 0 && !loaded.inventory.deleted() &&
         (!write.player || write.player->id == loaded.inventory.owner_id());
}

absl::StatusOr<bool> StoreLone(Connection& connection, Batch& batch) {
  if (!batch.rows.empty()) return false;
  // An outcome without a change is stored under the inventory's lock, so that an erasure cannot miss it.
  if (batch.history.empty()) return batch.new_outcome_keys.empty();
  const HistoryRow& change = batch.history[0];
  InventoryRow& row = batch.inventories.at(change.inventory_id);
  const std::string& state = row.state = row.inventory.SerializeAsString();
  const std::string& key = batch.writes[0]->outcome_key;
  const OutcomeRow none;
  const OutcomeRow& outcome = key.empty() ? none : batch.outcomes.at(key);
  LK_ASSIGN_OR_RETURN(
      const Rows rows,
      connection.Run(
          StoreLoneStatement(),
          {batch.realm, change.inventory_id, row.stored_version, change.version, change.at_micros,
           Checksum(state), int64_t{row.inventory.deleted()}, state, change.previous_micros, change.change,
           key, outcome.fingerprint, batch.now_micros, outcome.result, connection.guard_state(),
           connection.guard()->known_version(), OutboxRow::NewNonce(), batch.outbox.Record()}));
  return rows.affected() == 1;
}

}  // namespace lairkeep::inventory
