// Between the simulation's plain types and the API's messages.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "combat/sim/geometry.h"
#include "lairkeep/combat/v1/encounter.pb.h"

namespace lairkeep::combat::sim {

// Adding 0 turns -0 into 0. Protobuf's versions disagree on whether -0 survives a recording.
inline float FromMessage(float number) { return number + 0.0F; }

inline Vec3 FromMessage(const v1::Vector& vector) {
  return {FromMessage(vector.x()), FromMessage(vector.y()), FromMessage(vector.z())};
}

inline Box FromMessage(const v1::Obstacle& obstacle) {
  return {FromMessage(obstacle.min()), FromMessage(obstacle.max())};
}

inline void Fill(Vec3 point, v1::Vector& vector) {
  vector.set_x(point.x);
  vector.set_y(point.y);
  vector.set_z(point.z);
}

// Accepted if `reason` is OK, and refused otherwise.
inline v1::Verdict VerdictFor(const absl::Status& reason) {
  v1::Verdict verdict;
  verdict.set_kind(reason.ok() ? v1::VERDICT_KIND_ACCEPTED : v1::VERDICT_KIND_REFUSED);
  if (!reason.ok()) verdict.set_reason(std::string(reason.message()));
  return verdict;
}

}  // namespace lairkeep::combat::sim
