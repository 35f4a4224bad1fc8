#pragma once

#include <atomic>
#include <cstddef>
#include <deque>

#include "absl/status/status.h"
#include "combat/host/lane.h"
#include "combat/host/settings.h"

namespace lairkeep::combat::host {

// A replica's lanes. Each clock has its own, so that no step delays a real-time fight, and a fight that takes
// much of a thread moves to a third kind, where it delays neither. Any thread.
class Lanes {
 public:
  explicit Lanes(const Settings& settings);

  Lane& ForClock(bool manual);
  // One that is empty, while there is one.
  Lane& ForCostlyFight();

  // OVERLOADED while one of that clock's lanes is falling behind.
  absl::Status CheckKeepingUp(bool manual) const;

  void Stop();

 private:
  const absl::Duration max_lateness_;
  std::deque<Lane> real_time_;
  std::deque<Lane> manual_;
  std::deque<Lane> costly_;
  std::atomic<size_t> next_ = 0;
};

}  // namespace lairkeep::combat::host
