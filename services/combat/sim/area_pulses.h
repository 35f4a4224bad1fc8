// Whom a blast or an area hits.
#pragma once

#include "combat/sim/area_motion.h"

namespace lairkeep::combat::sim {

inline Spender SpenderOf(const Area& area, const Hazard& hazard) {
  return area.is_blast() ? Spender{.blast = hazard.area} : Spender{.line = area.line};
}

// Hits those whom the hazard touches now, or touched on its way from `before`.
void Pulse(World& world, size_t hazard, Stance before);

// Queues its `on_pulse`. A continuous area has one pulse, which closes when the area ends.
void ClosePulse(World& world, const Hazard& hazard, int32_t hits);

}  // namespace lairkeep::combat::sim
