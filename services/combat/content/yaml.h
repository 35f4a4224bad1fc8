// The shared YAML reader, and the kinds of setting that only a boss file has.
#pragma once

#include <cstdint>

#include "combat/sim/limits.h"
#include "combat/sim/vec3.h"
#include "common/yaml/errors.h"
#include "common/yaml/field.h"
#include "common/yaml/spelling.h"

namespace lairkeep::combat::content {

using yaml::BadSyntax;
using yaml::BadValue;
using yaml::Field;
using yaml::Mark;
using yaml::MissingKey;
using yaml::Nearest;
using yaml::OverLimit;
using yaml::Report;
using yaml::Section;
using yaml::UnknownName;

inline Vec3 ReadPoint(const Field& field) {
  const auto [x, y, z] = field.Coordinates();
  return {x, y, z};
}

// Seconds, to the nearest tick. More than 0 seconds is at least one tick.
inline int32_t ReadTicks(const Field& field, float fallback_seconds = 0) {
  return TicksOf(field.Number(0, kMaxSeconds, fallback_seconds));
}

inline int32_t ReadPositiveTicks(const Field& field, float fallback_seconds = 1) {
  return TicksOf(field.Positive(kMaxSeconds, fallback_seconds));
}

}  // namespace lairkeep::combat::content
