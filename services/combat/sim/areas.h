// The life of a blast or an area: its telegraph, its landing, its pulses and its end.
#pragma once

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// For the step of an `area` effect. Does nothing if the fight is at its limit of hazards.
void StartArea(World& world, int32_t area, const Step& step);

// Aims a blast at where the place is now: at another actor's feet, or at the caster's own centre. Does
// nothing if the place is not set, or the fight is at its limit of blasts. `attack_tick` is as in Scope.
void StartBlast(World& world, const Ai& ai, int32_t blast, Place where, int32_t attack_tick);

// Once in each tick, after everyone has moved.
void RunAreas(World& world);

// For one that an effect started with no delay.
void LandNewArea(World& world, int32_t id);

// Those that come of the actor's present attack, or are yet to, unless they are detached.
void CancelAreas(World& world, const Ai& ai);

// The file's, or else to avoid what an AI actor aims at its enemies.
v1::AreaHint HintOf(const Area& area, ActorId causer);

}  // namespace lairkeep::combat::sim
