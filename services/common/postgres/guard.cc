#include "common/postgres/guard.h"

#include <utility>

#include "absl/strings/substitute.h"
#include "common/base/errors.h"
#include "common/postgres/lineage.h"
#include "common/telemetry/log.h"
#include "common/telemetry/metrics.h"

namespace lairkeep::postgres {
namespace {

// While a session lasts and the row in `lineage` is not rewritten, the generation holds and stays settled.
// This is much cheaper to check than those facts themselves.
constexpr char kGuardState[] =
    "concat_ws(' ', xmin, pg_backend_pid(), pg_postmaster_start_time(), current_setting('fsync'),"
    " current_setting('full_page_writes'))";

}  // namespace

std::string GuardHoldsSql(const std::string& schema, absl::string_view state,
                          absl::string_view known_version) {
  return absl::Substitute(
      "EXISTS (SELECT FROM $0.lineage WHERE $1 = $2 AND $3)"
      " AND NOT EXISTS (SELECT FROM $0.migrations WHERE coalesce(oldest_program, version) > $4)",
      schema, kGuardState, state, kCommitDurably, known_version);
}

Guard::Guard(std::string schema, int64_t known_version, bool check_storage)
    : schema_(std::move(schema)),
      known_version_(known_version),
      check_storage_(check_storage),
      query_(absl::Substitute(
          "SELECT generation, $1, (SELECT max(coalesce(oldest_program, version)) FROM $0.migrations),"
          " current_setting('fsync') = 'on' AND current_setting('full_page_writes') = 'on', $2,"
          " pg_backend_pid(), (extract(epoch FROM now()) * 1000000)::bigint FROM $0.lineage WHERE $3",
          schema_, LineageIsSettledSql(), kGuardState, kCommitDurably)) {
  metrics::DatabaseClockOffset();
}

absl::StatusOr<Guard::Finding> Guard::Judge(const Rows& rows) {
  if (rows.empty()) return DatabaseUnavailable(schema_ + ".lineage is empty, as during a restore");
  const Row row = rows[0];
  if (row.Int(2) > known_version_) return SchemaTooNew(schema_, row.Int(2), known_version_);
  if (check_storage_ && !row.Bool(3)) return StorageUnsafe();
  return Finding{.unsettled = !row.Bool(1),
                 .generation = row.Int(0),
                 .clock = JudgeClock(absl::FromUnixMicros(row.Int(6))),
                 .state = row.Text(4),
                 .process_id = row.Int(5),
                 .start_micros = row.Int(6)};
}

ClockCheck::Verdict Guard::JudgeClock(absl::Time database) {
  MutexLock lock(mutex_);
  ClockCheck::Verdict verdict = clock_.Judge(database, ClockCheck::Local::Now());
  if (shift_) verdict.now += shift_();
  if (verdict.jumped() == std::exchange(jumped_, verdict.jumped())) return verdict;
  metrics::DatabaseClockOffset().Set(absl::ToDoubleSeconds(verdict.offset));
  if (verdict.jumped()) {
    LogError(
        absl::Substitute("the database's clock is $0 $1, so $2 prunes nothing, and removes nothing that has "
                         "expired, until it is right",
                         absl::FormatDuration(absl::Trunc(AbsDuration(verdict.offset), absl::Seconds(1))),
                         verdict.offset > absl::ZeroDuration() ? "ahead" : "behind", schema_));
  } else {
    LogInfo("the database's clock is right again");
  }
  return verdict;
}

}  // namespace lairkeep::postgres
