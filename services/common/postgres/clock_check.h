#pragma once

#include <optional>

#include "absl/time/time.h"

namespace lairkeep::postgres {

// Tells a database clock that has jumped from one that can be trusted. It holds each reading against this
// machine's date as it was, carried forward by a clock that cannot be set. So it also notices a jump of a
// date that both share.
class ClockCheck {
 public:
  static constexpr absl::Duration kTolerance = absl::Minutes(1);
  // A step that both clocks take and keep for this long is a correction.
  static constexpr absl::Duration kSettlingTime = absl::Hours(1);

  // This machine's two clocks, at one moment.
  struct Local {
    static Local Now();

    absl::Time date;
    absl::Duration uptime;
  };

  struct Verdict {
    bool jumped() const { return offset != absl::ZeroDuration(); }

    // The database's time, or the expected one if that has jumped.
    absl::Time now;
    // How far the database's clock is ahead. Zero within the tolerance.
    absl::Duration offset;
  };

  explicit ClockCheck(const Local& start) : boot_date_(start.date - start.uptime) {}

  Verdict Judge(absl::Time database, const Local& local);

 private:
  absl::Time boot_date_;
  // The uptime since which both dates have agreed with each other, but not with what is expected.
  std::optional<absl::Duration> stepped_at_;
};

}  // namespace lairkeep::postgres
