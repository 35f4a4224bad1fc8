#include "common/postgres/lineage.h"

#include "absl/strings/substitute.h"
#include "common/base/status.h"
#include "common/postgres/connection.h"
#include "common/telemetry/log.h"

namespace lairkeep::postgres {
namespace {

// The database's id tells it from one that was made with it as the template.
constexpr char kThisDatabase[] = "(SELECT oid FROM pg_database WHERE datname = current_database())";

constexpr char kThisTimeline[] =
    "(SELECT system_identifier || ':' || left(pg_walfile_name(pg_current_wal_insert_lsn()), 8)"
    " FROM pg_control_system())";

// Nothing changes more than once a microsecond, so the time in microseconds is past every version. The
// second term, which is random for two restores of one backup, serves where the clock is behind.
constexpr char kNextGeneration[] =
    "greatest((extract(epoch FROM now()) * 1000000)::bigint, generation + (1e10 + random() * 1e12)::bigint)";

std::string RowIsOriginal() { return absl::Substitute("origin = concat(xmin, ':', $0)", kThisDatabase); }

}  // namespace

std::string LineageIsSettledSql() {
  return absl::Substitute("($0 AND server_start = pg_postmaster_start_time())", RowIsOriginal());
}

absl::Status SettleLineage(Connection& connection, const std::string& schema, Restore restore) {
  // Some hosted databases hide their timeline. There, every restart counts as a restore.
  const absl::Status shown = connection.Script(absl::Substitute("SELECT $0", kThisTimeline)).status();
  if (!absl::IsInternal(shown)) LK_RETURN_IF_ERROR(shown);
  const char* timeline = shown.ok() ? kThisTimeline : "random()::text";

  bool restored = false;
  LK_RETURN_IF_ERROR(connection.UnguardedTransaction([&]() -> absl::Status {
    LK_ASSIGN_OR_RETURN(const Rows rows,
                        connection.Script(absl::Substitute(
                            "LOCK $0.lineage IN EXCLUSIVE MODE;"
                            "SELECT $1, origin IS NULL OR ($2 AND timeline = $3) FROM $0.lineage",
                            schema, LineageIsSettledSql(), RowIsOriginal(), timeline)));
    if (rows.empty() || (rows[0].Bool(0) && restore == Restore::kDetect)) return absl::OkStatus();
    restored = restore == Restore::kAssume || !rows[0].Bool(1);
    return connection
        .Script(absl::Substitute("UPDATE $0.lineage SET generation = $1, timeline = $2,"
                                 " origin = concat(pg_current_xact_id()::xid, ':', $3),"
                                 " server_start = pg_postmaster_start_time()",
                                 schema, restored ? kNextGeneration : "generation", timeline, kThisDatabase))
        .status();
  }));
  if (restored && restore == Restore::kDetect)
    LogWarning("the " + schema + " schema has been restored or has failed over, so its versions skip ahead");
  return absl::OkStatus();
}

}  // namespace lairkeep::postgres
