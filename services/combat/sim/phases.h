// The boss's phases, which only go forward until a reset.
#pragma once

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// Goes straight to the last one that health or time makes due.
void AdvancePhase(World& world);

// Announces it, begins its pause, and queues its effects. No tree may be running.
void EnterPhase(World& world, int32_t phase);

// Only announces it, and tells the blackboards.
void SetPhase(World& world, int32_t phase);

}  // namespace lairkeep::combat::sim
