// What an actor's auras do to its numbers.
#pragma once

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

float ProductOfAuras(World& world, ActorId id, Quantity quantity, TagSet tags);

// What its auras multiply a quantity by, together. A dead actor's are those that it last had.
inline float FactorOf(World& world, ActorId id, Quantity quantity, TagSet tags = 0) {
  return world.definition.auras.empty() ? 1 : ProductOfAuras(world, id, quantity, tags);
}

// By the causer's auras and the victim's.
float ModifiedDamage(World& world, ActorId causer, ActorId victim, TagSet tags, float damage);

// By the actor's `recovery`, and still at least one tick if it was.
int32_t ModifiedTicks(World& world, ActorId id, int32_t ticks, TagSet tags = 0);

// Works out its flags, speed and full health anew, after a change of its auras or stats.
void Reassess(World& world, Body& body);

}  // namespace lairkeep::combat::sim
