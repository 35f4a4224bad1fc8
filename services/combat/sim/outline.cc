#include "combat/sim/outline.h"

#include <algorithm>
#include <cmath>

#include "combat/sim/geometry.h"

namespace lairkeep::combat::sim {
namespace {

constexpr float kLeastSightStep = 1;
constexpr int kMostSightSteps = 64;

}  // namespace

Outline Outline::Resized(float size) const {
  Outline resized = *this;
  if (kind == v1::SHAPE_KIND_RING) resized.inner_radius = std::max(size - (radius - inner_radius), 0.0F);
  (kind >= v1::SHAPE_KIND_BOX ? resized.length : resized.radius) = size;
  return resized;
}

float Outline::Extent() const {
  return kind == v1::SHAPE_KIND_BOX ? Length(Vec3{length, width / 2, 0}) : length + radius;
}

float Patch::GapTo(Vec3 point) const {
  const Vec3 offset = Flat(point - centre);
  // Every outline is the same on both sides.
  const Vec3 local{Dot(offset, forward), std::abs(Leftward(offset, forward)), 0};
  const float distance = Length(offset);
  switch (outline.kind) {
    case v1::SHAPE_KIND_RING:
      return std::max(distance - outline.radius, outline.inner_radius - distance);
    case v1::SHAPE_KIND_CONE:
      return local.x >= distance * outline.edge.x ? distance - outline.radius
                                                  : Gap(local, {{}, outline.edge * outline.radius});
    case v1::SHAPE_KIND_BOX: {
      const float along = std::max(-local.x, local.x - outline.length);
      const float across = local.y - outline.width / 2;
      return along > 0 && across > 0 ? Length(Vec3{along, across, 0}) : std::max(along, across);
    }
    case v1::SHAPE_KIND_CAPSULE:
      return Gap(local, {{}, {outline.length, 0, 0}, outline.radius});
    default:
      return distance - outline.radius;
  }
}

// While the gap is g, it is safe to go on by g.
bool Patch::Parts(Vec3 from, Vec3 to) const {
  const bool starts_inside = GapTo(from) <= 0;
  const bool ends_inside = GapTo(to) <= 0;
  if (starts_inside || ends_inside) return starts_inside != ends_inside;
  const Vec3 way = Direction(Flat(to - from), {});
  const float length = Length(Flat(to - from));
  float gone = 0;
  for (int step = 0; step < kMostSightSteps && gone < length; ++step) {
    const float gap = GapTo(from + way * gone);
    if (gap <= 0) return true;
    gone += std::max({gap, kLeastSightStep, (length - gone) / static_cast<float>(kMostSightSteps * 4)});
  }
  return false;
}

}  // namespace lairkeep::combat::sim
