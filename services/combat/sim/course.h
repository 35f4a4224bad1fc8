// The course of a fight: its ticks, phases, resets and end.
#pragma once

#include <string>

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// Readies what a reset clears, but for the actors.
void BeginAttempt(State& state);

// For a running fight. Hits that have waited, phases, every tree, movement, hit boxes, timers, areas and
// deaths, then resets and the wipe.
void RunTick(World& world);

// After each command or input, and within each tick: runs the queued effects, removes the dead, and ends the
// fight if it is won, lost or out of work. It can be skipped unless the world is unsettled.
void Settle(World& world);

// Leaves no action, add, hazard or aura behind. `reason` is for a fight that has passed a limit.
void EndFight(World& world, v1::EncounterStatus status, const std::string& reason = "");

}  // namespace lairkeep::combat::sim
