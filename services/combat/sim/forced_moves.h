// Teleports, leaps, knock-backs and pulls.
#pragma once

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// For the step of a `move` effect on a living actor. It replaces a move that is under way.
void StartForcedMove(World& world, Body& body, const Effect& effect, const Step& step);

// The actor stays where it is.
void StopForcedMove(World& world, Body& body);

void RunForcedMoves(World& world);

}  // namespace lairkeep::combat::sim
