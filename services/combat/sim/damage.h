// Losing and gaining health.
#pragma once

#include <optional>

#include "absl/status/status.h"
#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// Damage, or else healing.
struct Blow {
  ActorId causer = kNobody;
  Texts name;
  Texts cues;
  float amount = 0;  // Damage already has its modifiers and its part's share.
  TagSet tags = 0;
  int32_t part = kNone;
  bool dodgeable = true;
  int32_t ticks_ago = 0;  // When it struck, and so when a dodge must have covered it.
};

enum class Impact { kDodged, kBlocked, kHurt, kKilled };

// If the victim dodges the blow or is immune, it announces that and says which.
std::optional<Impact> Deflect(World& world, const Body& victim, const Blow& blow);

// The victim must be alive. Call Settle afterwards.
Impact Hurt(World& world, Body& victim, const Blow& blow);

// The patient must be alive. Returns what it gained; the caller announces it.
float Heal(World& world, Body& patient, const Blow& blow);
void HealAndAnnounce(World& world, Body& patient, const Blow& blow);

// For a dead player. An amount of 0 is all its health.
void Revive(World& world, Body& patient, const Blow& blow);

// Removes a living add with no death. Call Settle afterwards.
void Despawn(World& world, Body& add, ActorId causer);

// By Unreal's rule; nothing if the blast does not reach the victim, or something shields it.
std::optional<float> BlastDamage(World& world, const Body& victim, Vec3 origin, const Falloff& falloff);

// An error for the boss on its way home, which nothing hurts.
absl::Status CheckHurtable(const State& state, ActorId id);
// Likewise, and for an actor that is untargetable.
absl::Status CheckTargetable(const State& state, const Body& body);

// Starts or stops the grace time. Call it whenever a player dies, revives, joins or leaves.
void WatchForWipe(State& state);

}  // namespace lairkeep::combat::sim
