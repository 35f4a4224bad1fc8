// What each verb does to the fight.
#pragma once

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// A step whose actor has died or gone meanwhile does nothing.
void Perform(World& world, const Step& step);

void PutOff(World& world, const Delayed& delayed);

// Queues the delayed effects whose time has come.
void QueueDueEffects(World& world);

// Drops the effects of the actor's attack whose `at` has yet to come. Returns whether there were any.
bool CancelMoments(World& world, ActorId id);

}  // namespace lairkeep::combat::sim
