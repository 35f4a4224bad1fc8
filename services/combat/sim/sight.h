// What shields one actor from another: obstacles, and areas that block sight.
#pragma once

#include "combat/sim/actors.h"
#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

bool IsScreened(World& world, Vec3 from, Vec3 to);

inline bool HasSight(World& world, const Figure& from, const Figure& to) {
  return CanSee(world.state, from, to) &&
         !(world.definition.uses.screens && IsScreened(world, from.centre, to.centre));
}

}  // namespace lairkeep::combat::sim
