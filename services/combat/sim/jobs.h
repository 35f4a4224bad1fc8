// Running what effects have queued, and what their timers make due.
#pragma once

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// First in, first out, until nothing is left or the work runs out. Between two lists, adds arrive and phases
// begin. It must not be called while a tree runs, or while a reference to an AI actor is held.
void RunJobs(World& world);

// In a tick at which something may be due: auras' pulses, timers and delayed effects, and then auras' ends.
// With nothing due it changes nothing, so a fight need not save when it wakes.
void RunTimers(World& world);

}  // namespace lairkeep::combat::sim
