// What an AI actor perceives, and how that reaches its blackboard.
#pragma once

#include <optional>

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// The boss has a target or is hurt, for the first time since the start or a reset. Timers start to count.
void Pull(World& world, ActorId puller);

// Nobody for `self`, `home` and a point.
ActorId ActorAtPlace(World& world, const Ai& ai, Place place);

// Where the place is for this actor; nothing if it is an actor that is not set. Home and a point have the
// actor's own shape.
std::optional<Figure> FigureAt(World& world, const Ai& ai, Place place);

// Sets a key, and announces a new target.
void Remember(World& world, Ai& ai, int32_t key, float value);

// Clears every key, of every AI actor, that names an actor who has died or gone.
void Forget(World& world, ActorId id);

// `ahead` is how far to either side a point in front may be, and still count as ahead.
Side SideOf(const Ai& ai, Vec3 point, float ahead);

// For one of the definition's conditions. It gives the same answer throughout a tick, even if it rolls.
bool Holds(World& world, Ai& ai, int32_t condition);

}  // namespace lairkeep::combat::sim
