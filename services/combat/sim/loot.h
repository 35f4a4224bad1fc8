// What a victory pays.
#pragma once

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// Rolls the table apart for each player who is paid, dead or alive, and then the party's, into state.awards.
// Its conditions see the arena, so it comes before that is cleared.
void RollLoot(World& world);

void AnnounceLoot(World& world);

}  // namespace lairkeep::combat::sim
