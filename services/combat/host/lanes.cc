#include "combat/host/lanes.h"

#include <algorithm>

#include "combat/host/errors.h"
#include "combat/host/limits.h"

namespace lairkeep::combat::host {

Lanes::Lanes(const Settings& settings) : max_lateness_(settings.max_lateness) {
  for (int i = 0; i < settings.tick_threads; ++i) {
    real_time_.emplace_back(Lane::Options{.lateness = &metrics::TickLateness()});
    manual_.emplace_back(Lane::Options{});
  }
  for (int i = 0; i < kCostlyLanes; ++i) costly_.emplace_back(Lane::Options{.yields = true});
}

Lane& Lanes::ForClock(bool manual) {
  std::deque<Lane>& lanes = manual ? manual_ : real_time_;
  return lanes[next_++ % lanes.size()];
}

Lane& Lanes::ForCostlyFight() { return *std::ranges::min_element(costly_, {}, &Lane::visitors); }

absl::Status Lanes::CheckKeepingUp(bool manual) const {
  for (const Lane& lane : manual ? manual_ : real_time_) {
    if (const absl::Duration lag = lane.lag(); lag > max_lateness_) return FallingBehind(lag, max_lateness_);
  }
  return absl::OkStatus();
}

void Lanes::Stop() {
  for (std::deque<Lane>* lanes : {&real_time_, &manual_, &costly_}) {
    for (Lane& lane : *lanes) lane.Stop();
  }
}

}  // namespace lairkeep::combat::host
