// What a victory pays.
#pragma once

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// Rolls the table apart for each player who is paid, dead or alive, and then the party's, into state.awards.
void RollLoot(World& world);

}  // namespace lairkeep::combat::sim
