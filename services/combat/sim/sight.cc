#include "combat/sim/sight.h"

#include <algorithm>

#include "combat/sim/area_motion.h"

namespace lairkeep::combat::sim {

bool IsScreened(World& world, Vec3 from, Vec3 to) {
  constexpr size_t kWorkOfAScreen = 32;
  const State& state = world.state;
  world.work.Charge(state.hazards.size() / 4);
  return std::ranges::any_of(state.hazards, [&](const Hazard& hazard) {
    const Area& area = world.definition.areas[hazard.area];
    if (!area.blocks_sight || hazard.done || state.tick < hazard.land_tick || world.work.exhausted())
      return false;
    world.work.Charge(kWorkOfAScreen);
    const Patch patch = PatchOf(area, StanceOf(area, hazard, state.tick));
    const bool over_it = area.height > 0 && std::min(from.z, to.z) > patch.centre.z + area.height;
    return !over_it && patch.Parts(from, to);
  });
}

}  // namespace lairkeep::combat::sim
