// The shapes of areas, seen from above.
#pragma once

#include "combat/sim/vec3.h"
#include "lairkeep/combat/v1/encounter.pb.h"

namespace lairkeep::combat::sim {

// It lies at the origin and faces along X. v1::AreaShape says what each measure means.
struct Outline {
  v1::ShapeKind kind = v1::SHAPE_KIND_UNSPECIFIED;
  float radius = 0;
  float inner_radius = 0;
  float length = 0;
  float width = 0;
  float half_angle = 0;
  Vec3 edge;  // A cone's: the heading of its half angle.

  bool is_round() const { return kind <= v1::SHAPE_KIND_RING; }
  // The measure that grows: its length, or else its radius.
  float size() const { return kind >= v1::SHAPE_KIND_BOX ? length : radius; }
  Outline Resized(float size) const;
  // No part of it is further from the origin.
  float Extent() const;
};

// An outline somewhere.
struct Patch {
  Outline outline;
  Vec3 centre;
  Vec3 forward{1, 0, 0};

  // From a point to the patch, ignoring height; 0 or less inside.
  float GapTo(Vec3 point) const;
  // Whether the segment touches it, though not if both ends are inside.
  bool Parts(Vec3 from, Vec3 to) const;
};

}  // namespace lairkeep::combat::sim
