// Counting what a tick does, so that no boss file can make one take long.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "combat/sim/definition.h"

namespace lairkeep::combat::sim {

// A line of the boss file, or else a blast, or else a node of a creature's tree.
struct Spender {
  int32_t creature = 0;
  int32_t node = 0;
  int32_t blast = kNone;
  int32_t line = 0;
};

// The work of a tick or a command so far. Until Limit() is called it never runs out.
class Work {
 public:
  void Limit(int64_t units) { limit_ = units; }

  // Asked before a piece of work. False once there is none left: that piece is skipped, and the fight ends
  // with this tick.
  bool Spend(size_t units, Spender spender) {
    if (exhausted()) return false;
    last_spender_ = spender;
    Charge(units);
    return !exhausted();
  }

  // For the parts of a piece that is under way.
  void Charge(size_t units) { spent_ += static_cast<int64_t>(units); }

  // Too many effects are waiting, which ends the fight in the same way.
  void Overflow(int32_t line) {
    if (exhausted()) return;
    last_spender_ = {.line = line};
    overflowed_ = true;
    limit_ = -1;
  }

  bool overflowed() const { return overflowed_; }
  int64_t spent() const { return spent_; }
  bool exhausted() const { return spent_ > limit_; }
  Spender last_spender() const { return last_spender_; }

 private:
  int64_t spent_ = 0;
  int64_t limit_ = std::numeric_limits<int64_t>::max();
  Spender last_spender_;
  bool overflowed_ = false;
};

}  // namespace lairkeep::combat::sim
