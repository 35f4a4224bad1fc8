// AI actors' attacks.
#pragma once

#include "combat/sim/world.h"
#include "combat/tree/agent.h"

namespace lairkeep::combat::sim {

// Fails if the actor is already attacking, or is stunned or silenced. The tree times the attack, and calls
// StopAttack.
tree::Status StartAttack(World& world, Ai& ai, int32_t node);
void StopAttack(World& world, Ai& ai, bool interrupted);

// Aborts what an actor of any kind has under way, if its attack has one of the tags or there are none.
void Interrupt(World& world, Body& victim, ActorId causer, TagSet tags = 0);

// These three are for an actor that is attacking.
const Attack& AttackOf(const State& state, const Ai& ai);
void TrackAndLunge(World& world, Ai& ai);
void RunStrikes(World& world, Ai& ai);

}  // namespace lairkeep::combat::sim
