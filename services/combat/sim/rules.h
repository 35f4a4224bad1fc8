// The versions of the simulation's rules. A fight keeps the one that it began with, and a new fight gets the
// newest. Older ones exist only so that stored fights finish and stored recordings replay.
#pragma once

#include <cstdint>

namespace lairkeep::combat {

// Raise it when the same commands would give another state than they did in the last release.
inline constexpr int32_t kNewestRules = 2;

inline bool IsRulesVersion(int64_t version) { return version >= 1 && version <= kNewestRules; }

namespace sim {

// Each difference between versions is named here, and nothing else compares versions.
struct Rules {
  int32_t version = kNewestRules;

  // Otherwise the state and the events are hashed as version1.h says.
  bool hashes_by_tag() const { return version >= 2; }
  // A player who joins again, and names an inventory, uses that one from then on.
  bool rejoining_replaces_inventory() const { return version >= 2; }
  // A tick that needs more than kMaxTickWork ends the fight.
  bool limits_work() const { return version >= 2; }
};

}  // namespace sim
}  // namespace lairkeep::combat
