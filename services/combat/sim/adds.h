// Bringing AI actors into the fight.
#pragma once

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// Whole, with an empty blackboard, and at home where it stands.
Ai MakeAi(State& state, ActorId id, Vec3 position, Vec3 forward);

// Calls for adds in a ring, as many as the limits allow. They arrive with AdmitAdds, because the list of AI
// actors must not move while their trees run.
void Summon(World& world, const Effect& effect, const Step& step);
void AdmitAdds(World& world);

}  // namespace lairkeep::combat::sim
