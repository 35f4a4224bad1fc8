// Timed, stacking state on actors. Each start of an aura is followed by one of `on_end` and `on_death`,
// unless the fight resets or ends first.
#pragma once

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

struct Application {
  int32_t aura = 0;
  ActorId caster = kNobody;
  int32_t stacks = 1;
  bool exact = false;  // It sets the stacks, rather than adding to them.
  int32_t ticks = 0;   // 0 for ever.
};

// For a living holder.
void ApplyAura(World& world, Body& holder, const Application& application);

// Takes up to this many stacks from each aura of the set.
void RemoveAuras(World& world, Body& holder, const AuraSet& auras, int32_t stacks, ActorId remover);

// For an actor that has just died, or else vanished.
void ShedAuras(World& world, Body& holder, ActorId causer, bool died);

// With no hook and no event.
void ClearAuras(World& world, Body& holder);

// In a tick, the pulses run before the expiries, so that an aura pulses at its last tick too.
void QueueDuePulses(World& world, Body& holder);
void ExpireAuras(World& world, Body& holder);

}  // namespace lairkeep::combat::sim
