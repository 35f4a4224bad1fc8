// The values that a sound fight's fields can have. NaN is in no range.
#pragma once

#include <cstdint>
#include <iterator>
#include <type_traits>

#include "combat/sim/limits.h"
#include "combat/sim/vec3.h"

namespace lairkeep::combat::sim {

template <typename Value>
bool Within(Value value, std::type_identity_t<Value> low, std::type_identity_t<Value> high) {
  return value >= low && value <= high;
}

// The limit is above any tick that a fight can name, and low enough that two can be added.
inline bool IsTick(int32_t tick) { return Within(tick, 0, 1 << 28); }
inline bool IsAmount(float amount) { return Within(amount, 0, kMaxAmount); }
inline bool IsSignedAmount(float amount) { return Within(amount, -kMaxAmount, kMaxAmount); }

inline bool IsPoint(Vec3 point, float limit = 2 * kMaxCoordinate) {
  return Within(point.x, -limit, limit) && Within(point.y, -limit, limit) && Within(point.z, -limit, limit);
}

template <typename List>
bool IsIndex(int32_t index, const List& list, int32_t lowest = 0) {
  return index >= lowest && index < std::ssize(list);
}

}  // namespace lairkeep::combat::sim
