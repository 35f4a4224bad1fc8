// What the dead leave behind, so that their effects go on with their last position and modifiers.
#pragma once

#include <span>

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// For an actor that has just died or vanished, and still has its auras.
void LeaveRemains(World& world, const Body& body);

// Null if there are none.
const Remains* FindRemains(const State& state, ActorId id);

// Those that a living actor has, or that a dead one had.
std::span<const HeldAura> AurasOf(const State& state, ActorId id);

// Drops the remains of each add that no aura, area, delayed effect or waiting hit names. No job may be
// queued.
void PruneRemains(World& world);

}  // namespace lairkeep::combat::sim
