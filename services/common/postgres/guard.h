// What every write of a service rests on: the stored format is one that this program knows, the database has
// not been restored unnoticed, commits reach the disk, and the time is right.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/base/mutex.h"
#include "common/postgres/clock_check.h"
#include "common/postgres/rows.h"

namespace lairkeep::postgres {

// An SQL condition that always holds, and makes its transaction's commit wait for the disk and for any
// synchronous standby. It never weakens `remote_apply`.
inline constexpr char kCommitDurably[] =
    "set_config('synchronous_commit', CASE current_setting('synchronous_commit')"
    " WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END, true) <> ''";

// An SQL condition that stands in for a transaction's checks, on a direct connection. A write that skips
// those must depend on it, which also makes it commit durably. The last two arguments are the
// parameters that carry Connection::guard_state() and Guard::known_version().
std::string GuardHoldsSql(const std::string& schema, absl::string_view state,
                          absl::string_view known_version);

// Shared by a service's connections. Any thread.
class Guard {
 public:
  // What a transaction found as it began.
  struct Finding {
    // The database is a copy, or its server has restarted: see lineage.h before writing.
    bool unsettled = false;
    int64_t generation = 0;
    ClockCheck::Verdict clock;
    std::string state;
    // The server's process, and when it began the transaction.
    int64_t process_id = 0;
    int64_t start_micros = 0;
  };

  Guard(std::string schema, int64_t known_version, bool check_storage);

  const std::string& schema() const { return schema_; }
  int64_t known_version() const { return known_version_; }
  // It reads the table of migrations, and so makes any migration wait for the end of the transaction.
  const std::string& query() const { return query_; }

  // From the rows of query(). An error if this program must not write.
  absl::StatusOr<Finding> Judge(const Rows& rows);

  // Logs a jump, and sets its metric.
  ClockCheck::Verdict JudgeClock(absl::Time database);

  // Adds what `shift` gives to every time that it judges, so that a test can let days pass. Before any use.
  void ShiftClock(std::function<absl::Duration()> shift) { shift_ = std::move(shift); }

 private:
  const std::string schema_;
  const int64_t known_version_;
  const bool check_storage_;
  const std::string query_;
  std::function<absl::Duration()> shift_;

  Mutex mutex_;
  ClockCheck clock_ ABSL_GUARDED_BY(mutex_){ClockCheck::Local::Now()};
  bool jumped_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace lairkeep::postgres
