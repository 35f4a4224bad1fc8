// Points as a save holds them. Each Load returns whether the save had what was wanted.
#pragma once

#include <google/protobuf/repeated_field.h>

#include <vector>

#include "combat/sim/vec3.h"

namespace lairkeep::combat::sim {

using SavedPoint = google::protobuf::RepeatedField<float>;

inline void StorePoint(Vec3 point, SavedPoint& out) {
  const float coordinates[] = {point.x, point.y, point.z};
  out.Add(std::begin(coordinates), std::end(coordinates));
}

inline bool LoadPoint(const SavedPoint& in, Vec3& point) {
  if (in.size() != 3) return false;
  point = {in[0], in[1], in[2]};
  return true;
}

inline bool LoadPoints(const SavedPoint& in, std::vector<Vec3>& points) {
  for (int index = 0; index + 2 < in.size(); index += 3)
    points.push_back({in[index], in[index + 1], in[index + 2]});
  return in.size() % 3 == 0;
}

}  // namespace lairkeep::combat::sim
