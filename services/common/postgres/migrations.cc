#include "common/postgres/migrations.h"

#include "absl/strings/substitute.h"
#include "absl/time/clock.h"
#include "common/base/clock.h"
#include "common/base/status.h"
#include "common/postgres/citus.h"
#include "common/postgres/connection.h"
#include "common/postgres/lineage.h"

namespace lairkeep::postgres {
namespace {

constexpr Statement kSchemaState{
    "SELECT to_regnamespace($1::text) IS NOT NULL, to_regclass($1::text || '.migrations') IS NOT NULL,"
    " current_setting('server_encoding')"};

// Every write queues behind a lock that a migration waits for, so it waits briefly and tries again. This is
// long enough for PostgreSQL to stop an autovacuum that is in the way.
constexpr char kShortLockWaits[] = "SET LOCAL lock_timeout = '3s'";

// An error if the schema has gone too far for a program that knows `known` versions.
absl::StatusOr<int> StoredVersion(Connection& connection, const std::string& schema, int64_t known) {
  LK_ASSIGN_OR_RETURN(
      const Rows rows,
      connection.Script(absl::StrCat("SELECT max(version), max(coalesce(oldest_program, version)) FROM ",
                                     schema, ".migrations")));
  if (rows[0].Int(1) <= known) return static_cast<int>(rows[0].Int(0));
  return absl::FailedPreconditionError(
      absl::Substitute("the $0 schema is at version $1 and needs a program that knows $2, but this one knows "
                       "only $3; run a newer lairkeep",
                       schema, rows[0].Int(0), rows[0].Int(1), known));
}

absl::Status BeginChanges(Connection& connection) {
  LK_RETURN_IF_ERROR(
      connection.Script("SELECT pg_advisory_xact_lock(hashtext('lairkeep migrate'))").status());
  if (!connection.citus()) return absl::OkStatus();
  // Otherwise Citus refuses some changes after others in one transaction.
  return connection.Script("SET LOCAL citus.multi_shard_modify_mode = sequential").status();
}

absl::Status CreateSchema(Connection& connection, const std::string& schema) {
  LK_ASSIGN_OR_RETURN(const Rows state, connection.Run(kSchemaState, {schema}));
  if (state[0].View(2) != "UTF8") {
    return absl::FailedPreconditionError(
        absl::StrCat("the database's encoding is ", state[0].View(2), "; create one with ENCODING 'UTF8'"));
  }
  // Not IF NOT EXISTS, which asks for the right to create even when there is nothing to do.
  if (!state[0].Bool(0)) LK_RETURN_IF_ERROR(connection.Script("CREATE SCHEMA " + schema).status());
  if (state[0].Bool(1)) return absl::OkStatus();
  return connection
      .Script(absl::StrCat("CREATE TABLE ", schema,
                           ".migrations (version int PRIMARY KEY, oldest_program int, applied_at timestamptz "
                           "NOT NULL DEFAULT now())"))
      .status();
}

absl::Status ApplyMissing(Connection& connection, const std::string& schema,
                          const std::vector<EmbeddedFile>& files, SchemaChange& change) {
  LK_RETURN_IF_ERROR(BeginChanges(connection));
  LK_RETURN_IF_ERROR(CreateSchema(connection, schema));
  LK_ASSIGN_OR_RETURN(change.from_version, StoredVersion(connection, schema, std::ssize(files)));
  for (change.to_version = change.from_version; change.to_version < std::ssize(files);) {
    const EmbeddedFile& file = files[change.to_version++];
    LK_RETURN_IF_ERROR(connection.Script(kShortLockWaits).status());
    // Each write reads this table first. So it commits before the migration, or sees it. Outside a block,
    // Citus would pass the whole text on to its workers for each statement.
    const std::string sql = absl::Substitute(
        "DO $$file$$ BEGIN LOCK $0.migrations; INSERT INTO $0.migrations (version, oldest_program) VALUES "
        "($1, $1);\n$2\nEND $$file$$",
        schema, change.to_version, file.text);
    LK_RETURN_IF_ERROR(Locate(connection.Script(sql).status(), file.path));
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<EmbeddedFile> MigrationFiles(const std::string& schema) {
  return EmbeddedFiles(absl::StrCat("migrations/", schema, "/"));
}

absl::StatusOr<SchemaChange> Migrate(const Database& database, const std::string& schema,
                                     const std::vector<EmbeddedFile>& files) {
  SchemaChange change;
  Connection connection(database, kPatient);
  for (const absl::Time deadline = SteadyNow() + kPatient.lock;; absl::SleepFor(absl::Seconds(3))) {
    absl::Status status =
        connection.Transaction([&] { return ApplyMissing(connection, schema, files, change); });
    if (status.ok()) break;
    if (!absl::IsAborted(status) || SteadyNow() > deadline) return status;
  }
  if (!connection.citus()) return change;
  // In the transaction that made the schema, Citus would need a superuser to copy its owner to the workers.
  LK_RETURN_IF_ERROR(connection.Transaction([&]() -> absl::Status {
    LK_RETURN_IF_ERROR(BeginChanges(connection));
    LK_ASSIGN_OR_RETURN(change.distributed_tables, DistributeTables(connection, schema));
    return absl::OkStatus();
  }));
  return change;
}

absl::Status CheckSchema(const Database& database, const std::string& schema,
                         const std::vector<EmbeddedFile>& files) {
  Connection connection(database);
  LK_ASSIGN_OR_RETURN(const Rows state, connection.Run(kSchemaState, {schema}));
  LK_ASSIGN_OR_RETURN(const int stored, state[0].Bool(1)
                                            ? StoredVersion(connection, schema, std::ssize(files))
                                            : absl::StatusOr<int>(0));
  if (stored >= std::ssize(files)) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::Substitute("the $0 schema is at version $1, but this program needs $2; run `lairkeep migrate`",
                       schema, stored, files.size()));
}

absl::StatusOr<SchemaChange> Migrate(const Database& database, const std::string& schema) {
  LK_ASSIGN_OR_RETURN(const SchemaChange change, Migrate(database, schema, MigrationFiles(schema)));
  Connection connection(database, kPatient);
  LK_RETURN_IF_ERROR(SettleLineage(connection, schema, Restore::kDetect));
  return change;
}

absl::Status CheckSchema(const Database& database, const std::string& schema) {
  return CheckSchema(database, schema, MigrationFiles(schema));
}

}  // namespace lairkeep::postgres
