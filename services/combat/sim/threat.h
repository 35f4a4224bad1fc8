// Each AI actor's table of threat.
#pragma once

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// What a player's class and auras make of the threat that it earns.
float ThreatFactor(World& world, ActorId player, TagSet tags);

void AddThreat(Ai& ai, ActorId player, float amount);

// For a `threat` effect. Does nothing unless `player` is a player and `holder` a living AI actor.
void ChangeThreat(World& world, ActorId player, ActorId holder, Manner manner, float amount);

}  // namespace lairkeep::combat::sim
