#include "inventory/store/unlocked_sql.h"
#include <algorithm>
#include <vector>
#include "absl/strings/str_format.h"
#include "absl/strings/substitute.h"
#include "common/base/clock.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "inventory/store/batch_sql.h"
#include "inventory/store/change_columns.h"
#include "inventory/store/store_sql.h"

namespace lairkeep::inventory {
namespace {

// Each statement gives it as its last column.
#define LK_STATEMENT_MICROS "(SELECT (extract(epoch FROM statement_timestamp()) * 1000000)::bigint)"

// A store that gives up has only taken locks, which need not reach the disk. This is NULL, as the first
// column then must be.
#define LK_GAVE_UP "nullif(set_config('synchronous_commit', 'off', true), 'off')::int"

constexpr char kReadUnlockedSql[] = R"sql(
  SELECT t.place, i.*, )sql" LK_STATEMENT_MICROS R"sql(
  FROM realm_keys($1, $2::text[], $3::bigint[]) t(realm, id, place),
       LATERAL (SELECT created_micros, changed_micros, closed, state, erased_version FROM inventory.inventories
                WHERE realm = realm_of($1) AND id = t.id LIMIT 1) i)sql";

// What both stores depend on, by the five parameters from `first` on.
std::string StillHoldsSql(int first) {
  const auto parameter = [first](int index, absl::string_view type) {
    return absl::StrCat("$", first + index, "::", type);
  };
  return absl::Substitute(
      "$0 AND (SELECT edition FROM inventory.catalog) = $1"
      " AND (SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint) - $2 BETWEEN 0 AND $3",
      postgres::GuardHoldsSql("inventory", parameter(0, "text"), parameter(1, "bigint")),
      parameter(2, "bigint"), parameter(3, "bigint"), parameter(4, "bigint"));
}

// `held` has a row if the statement may store, with the address of each inventory. Only a lookup by the index
// lets PostgreSQL clear a page of its old rows.
constexpr char kHoldStatesSql[] = R"sql(held AS MATERIALIZED (
    SELECT addresses FROM (SELECT ARRAY(
      SELECT i.ctid FROM realm_keys($1, $2::text[], $24::bigint[]) t(realm, id, mark),
           LATERAL (SELECT ctid FROM inventory.inventories
                    WHERE realm = realm_of($1) AND id = t.id AND checksum # changed_micros = t.mark AND NOT closed
                    LIMIT 1 FOR UPDATE SKIP LOCKED) i) addresses OFFSET 0) found
    WHERE %s AND cardinality(addresses) = cardinality($2::text[]) AND ($26::bigint = 0 OR NOT EXISTS (
      SELECT FROM realm_keys($14, $15::text[]) t(realm, key),
           LATERAL (SELECT FROM inventory.outcomes WHERE realm = realm_of($14) AND key = t.key LIMIT 1) o))
  ), new_states AS (
    UPDATE inventory.inventories i SET version = t.version, changed_micros = t.changed_micros,
        checksum = t.checksum, deleted = t.deleted <> 0, state = t.state
    FROM unnest((SELECT addresses FROM held), $3::bigint[], $4::bigint[], $5::bigint[], $6::bigint[], $7::bytea[])
         t(address, version, changed_micros, checksum, deleted, state)
    WHERE i.ctid = t.address AND i.version <> t.version
    RETURNING 1))sql";
// The division fails the statement if a row was not at its address.
constexpr char kCountStatesSql[] = R"sql(
  SELECT coalesce((SELECT 1 / ((SELECT count(*) FROM new_states) = $25::bigint)::int FROM held), )sql" LK_GAVE_UP
                                   "), " LK_STATEMENT_MICROS;

// One write that changed one inventory needs no arrays, which take as long to set up as the rest does to run.
constexpr char kStoreLoneSql[] = R"sql(
  WITH new_state AS (
    UPDATE inventory.inventories
    SET version = $4::bigint, changed_micros = $5::bigint, checksum = $6::bigint, deleted = $7::bigint <> 0, state = $8::bytea
    WHERE realm = $1::text AND id = $2::text AND checksum # changed_micros = $3::bigint AND NOT closed AND %s
      AND NOT EXISTS (SELECT FROM inventory.outcomes WHERE realm = $1::text AND key = $11::text)
    RETURNING realm
  ), new_history AS (
    INSERT INTO inventory.history (realm, inventory_id, version, at_micros, previous_micros, change)
    SELECT realm, $2::text, $4::bigint, $5::bigint, $9::bigint, $10::bytea FROM new_state
  ), new_outcome AS (
    INSERT INTO inventory.outcomes (realm, key, fingerprint, stored_micros, result)
    SELECT realm, $11::text, $12::bigint, $13::bigint, $14::bytea FROM new_state WHERE $11::text <> ''
  ), new_commit AS (
    INSERT INTO inventory.outbox SELECT realm, $5::bigint, $15::bigint, $16::bytea FROM new_state
  )
  SELECT coalesce((SELECT 1 FROM new_state), )sql" LK_GAVE_UP "), " LK_STATEMENT_MICROS;

absl::StatusOr<bool> RunStore(Connection& connection, const Statement& statement,
                              std::vector<postgres::Parameter> parameters, const Batch& batch,
                              DecisionTime time) {
  const absl::Time sent = SteadyNow();
  parameters.insert(parameters.end(), {connection.guard_state(), connection.guard()->known_version(),
                                       batch.catalog_edition, absl::ToUnixMicros(time.database),
                                       absl::ToInt64Microseconds(sent - time.steady + absl::Seconds(1))});
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(statement, parameters));
  connection.clock().Note(absl::FromUnixMicros(rows[0].Int(1)), sent, SteadyNow());
  return !rows[0].IsNull(0);
}

absl::StatusOr<bool> StoreLone(Connection& connection, Batch& batch, DecisionTime time) {
  static const std::string sql = absl::StrFormat(kStoreLoneSql, StillHoldsSql(17));
  static const Statement statement{sql.c_str()};
  const HistoryRow& change = batch.history[0];
  InventoryRow& row = batch.inventories.at(change.inventory_id);

  row.inventory.SerializeToString(&row.state);
  const std::string& key = batch.writes[0]->outcome_key;
  const OutcomeRow none;
  const OutcomeRow& outcome = key.empty() ? none : batch.outcomes.at(key);
  return RunStore(connection, statement,
                  {batch.realm, change.inventory_id, row.stored_mark, change.version, change.at_micros,
                   Checksum(row.state), int64_t{row.inventory.deleted()}, row.state, change.previous_micros,
                   change.change, key, outcome.fingerprint, batch.now_micros, outcome.result,
                   OutboxRow::NewNonce(), batch.outbox.Record()},
                  batch, time);
}

absl::StatusOr<bool> StoreMany(Connection& connection, Batches& batches, DecisionTime time, Repeats repeats) {
  static const RealmStatement statement(
      "inventory", absl::StrFormat(kStoreChangesSql, absl::StrFormat(kHoldStatesSql, StillHoldsSql(27)),
                                   "realm_keys", "EXISTS (SELECT FROM held)", kCountStatesSql));
  ChangeColumns columns(batches);
  Array marks = Array::OfBigint();
  int64_t changed = 0;
  for (Batch& batch : batches) {
    for (auto& [id, row] : batch.inventories) {
      marks.Add(row.stored_mark);
      columns.AddState(batch, id, row);
      changed += row.changed() ? 1 : 0;
    }
    columns.AddRecords(batch);
  }
  std::vector<postgres::Parameter> parameters = columns.Parameters();
  parameters.insert(parameters.end(), {marks, changed, int64_t{repeats == Repeats::kLookFirst}});
  return RunStore(connection, columns.Choose(statement), std::move(parameters), batches.front(), time);
}

}  // namespace

absl::StatusOr<std::optional<absl::Time>> ReadUnlocked(Connection& connection, Batches& batches) {
  static const RealmStatement read("inventory", kReadUnlockedSql);
  const MissingInventories missing(batches);
  const absl::Time sent = SteadyNow();
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(read.For(missing.realms),
                                                      {missing.realms, missing.ids, missing.places}));
  if (rows.empty() || rows.size() < std::ssize(missing.rows)) return std::nullopt;
  const absl::Time now = absl::FromUnixMicros(rows[0].Int(6));
  connection.clock().Note(now, sent, SteadyNow());
  for (const Row row : rows) {
    const auto [id, loaded] = missing.rows.at(row.Int(0));
    LK_RETURN_IF_ERROR(TakeInventoryRow(row, id, *loaded));
  }
  return now;
}

absl::StatusOr<bool> StoreUnlocked(Connection& connection, Batches& batches, DecisionTime time,
                                   Repeats repeats) {
  if (std::ranges::none_of(batches, HasOtherRows)) {
    Batch& first = batches.front();
    const bool lone = batches.size() == 1 && first.writes.size() == 1 && first.inventories.size() == 1 &&
                      first.history.size() == 1;
    return lone ? StoreLone(connection, first, time) : StoreMany(connection, batches, time, repeats);
  }
  bool stored = false;
  LK_RETURN_IF_ERROR(connection.TransactionCheckedByBody([&]() -> absl::Status {
    LK_ASSIGN_OR_RETURN(stored, StoreMany(connection, batches, time, repeats));
    connection.NoteRowWritten();
    return stored ? StoreOtherRows(connection, batches) : absl::OkStatus();
  }));
  return stored;
}

}  // namespace lairkeep::inventory
