// Losing and gaining health.
#pragma once

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

struct Blow {
  ActorId causer = kNobody;
  Texts name;
  Texts cues;
  float damage = 0;
};

enum class Impact { kDodged, kHurt, kKilled };

// The victim must be alive. If it is an AI actor, call BuryDead afterwards.
Impact Hurt(World& world, Body& victim, const Blow& blow);

// The patient must be alive. Returns what it gained; the caller announces it.
float Heal(World& world, Body& patient, ActorId healer, float amount);

// Unreal's rule, for a victim whose centre is `distance` from the origin.
float RadialDamage(const Falloff& falloff, float distance);

// Whether the victim's capsule touches the sphere, with nothing to shield it.
bool InBlast(World& world, const Body& victim, Vec3 origin, float radius);

// Starts or stops the grace time. Call it whenever a player dies, revives, joins or leaves.
void WatchForWipe(State& state);

}  // namespace lairkeep::combat::sim
