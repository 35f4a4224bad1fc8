// The one way in which a hit box, a blast or an area hits: a dodge or an immunity spares its victim all of
// it. One that can be dodged is worked out whole at its own tick, whether or not it then waits.
#pragma once

#include <initializer_list>

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// `hit` has its damage as the file gives it, and no steps yet. The victim is the scope's subject.
void DealHit(World& world, Hit hit, std::initializer_list<EffectList> lists, const Scope& scope,
             bool dodgeable);

// For one on a player that is worked out. It may wait for its victim's dodge.
void DeliverHit(World& world, ActorId victim, Hit hit, bool dodgeable);

// For one that waits no more. Returns whether it was neither dodged nor blocked.
bool LandHit(World& world, Body& victim, const Hit& hit, bool dodgeable);

}  // namespace lairkeep::combat::sim
