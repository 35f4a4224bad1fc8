// What an expression can read of an actor.
#pragma once

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// For a term from Op::kKey to Op::kStacks.
float Read(World& world, const Term& term, ActorId id);

// In the table of `holder`, or of the boss if that is a player.
float ThreatOf(const State& state, ActorId player, ActorId holder);

// Of all the auras of the set together.
int32_t StacksOf(World& world, std::span<const HeldAura> auras, int32_t aura_set);

}  // namespace lairkeep::combat::sim
