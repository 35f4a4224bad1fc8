// Letting a player act at the tick that its screen shows. The fight is never rewound: a hit on a player who
// stamps its inputs waits until no dodge can cover it any more, and only then is it announced.
#pragma once

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// The tick at which a player's input counts. The hits up to then resolve first, and may kill the player.
int32_t TakeStamp(World& world, Player& player, int64_t stamp);

// For a living player, at the hit's own tick.
void HitPlayer(World& world, Player& player, Hit hit);

// Resolves the player's waiting hits up to and including `tick`, oldest first.
void ResolveHits(World& world, Player& player, int32_t tick);

// All of them, for an actor of any kind; but none for the effects of a hit that is itself resolving.
void FlushHits(World& world, ActorId id);

// Those whose window has ended.
void ResolveOverdueHits(World& world);

}  // namespace lairkeep::combat::sim
