#include "common/postgres/clock_check.h"

#include <ctime>

#include "absl/time/clock.h"

namespace lairkeep::postgres {

// Unlike the steady clock, this one counts the time for which the machine was suspended.
ClockCheck::Local ClockCheck::Local::Now() {
  timespec uptime{};
  clock_gettime(CLOCK_BOOTTIME, &uptime);
  return {absl::Now(), absl::DurationFromTimespec(uptime)};
}

ClockCheck::Verdict ClockCheck::Judge(absl::Time database, const Local& local) {
  const auto near_database = [&](absl::Time time) {
    return absl::AbsDuration(database - time) <= kTolerance;
  };
  const absl::Time expected = boot_date_ + local.uptime;
  if (near_database(local.date)) {
    if (!stepped_at_) stepped_at_ = local.uptime;
    if (near_database(expected) || local.uptime - *stepped_at_ >= kSettlingTime) {
      boot_date_ = local.date - local.uptime;
      stepped_at_.reset();
      return {database};
    }
  } else {
    stepped_at_.reset();
  }
  return near_database(expected) ? Verdict{database} : Verdict{expected, database - expected};
}

}  // namespace lairkeep::postgres
