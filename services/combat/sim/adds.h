// Bringing AI actors into the fight.
#pragma once

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// Whole, with an empty blackboard, and at home where it stands.
Ai MakeAi(State& state, ActorId id, Vec3 position, Vec3 forward);

// Calls for adds in a ring, as many as the limits allow. Returns whether it called for any. They arrive with
// AdmitAdds, because the list of AI actors must not move while their trees run.
bool Summon(World& world, const Ai& summoner, const Task& task);
void AdmitAdds(World& world);

}  // namespace lairkeep::combat::sim
