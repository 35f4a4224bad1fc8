#include "combat/sim/auras.h"

#include <algorithm>

#include "combat/sim/actors.h"
#include "combat/sim/attacks.h"
#include "combat/sim/evaluator.h"
#include "combat/sim/modifiers.h"
#include "combat/sim/senses.h"

namespace lairkeep::combat::sim {
namespace {

enum class Parting { kExpired, kRemoved, kDied };

Scope ScopeOf(const Body& holder, const HeldAura& held, ActorId source) {
  return {
      .self = held.caster, .subject = holder.id, .source = source, .amount = static_cast<float>(held.stacks)};
}

void Announce(World& world, const Body& holder, const HeldAura& held) {
  world.Emit({.kind = v1::EVENT_KIND_AURA_APPLIED,
              .actor = held.caster,
              .target = holder.id,
              .name = world.definition.auras[held.aura].name,
              .health = static_cast<float>(holder.health),
              .position = holder.position,
              .end_tick = held.end_tick == tree::kNever ? 0 : held.end_tick,
              .number = held.stacks});
}

void SchedulePulse(World& world, const Body& holder, HeldAura& held) {
  const Formula every = world.definition.auras[held.aura].every;
  if (every == kNone) return;
  const Scope scope = ScopeOf(holder, held, held.caster);
  held.pulse_tick = world.state.tick + std::max(Evaluator(world, scope).Ticks(every), 1);
  world.WakeAt(held.pulse_tick);
}

void End(World& world, Body& holder, size_t index, ActorId source, Parting parting) {
  const HeldAura held = holder.auras[index];
  const Aura& aura = world.definition.auras[held.aura];
  holder.auras.erase(holder.auras.begin() + static_cast<ptrdiff_t>(index));
  Reassess(world, holder);
  world.Emit({.kind = v1::EVENT_KIND_AURA_REMOVED,
              .actor = held.caster,
              .target = holder.id,
              .name = aura.name,
              .health = static_cast<float>(holder.health),
              .position = holder.position,
              .interrupted = parting != Parting::kExpired});
  world.Queue(parting == Parting::kDied ? aura.on_death : aura.on_end, ScopeOf(holder, held, source));
}

}  // namespace

void ApplyAura(World& world, Body& holder, const Application& application) {
  const Aura& aura = world.definition.auras[application.aura];
  world.work.Charge(holder.auras.size());
  auto held = std::ranges::find(holder.auras, application.aura, &HeldAura::aura);
  const int32_t before = held == holder.auras.end() ? 0 : held->stacks;
  const int32_t stacks = std::min(application.stacks + (application.exact ? 0 : before), aura.max_stacks);
  if (stacks == 0 && before > 0)
    End(world, holder, held - holder.auras.begin(), application.caster, Parting::kRemoved);
  if (stacks == 0) return;
  if (before == 0) held = holder.auras.insert(held, {application.aura});
  held->caster = application.caster;
  held->stacks = stacks;
  held->end_tick = application.ticks == 0 ? tree::kNever : world.state.tick + application.ticks;
  world.WakeAt(aura.varies ? world.state.tick : held->end_tick);
  if (before == 0) SchedulePulse(world, holder, *held);

  const uint8_t had = holder.flags;
  Reassess(world, holder);
  Announce(world, holder, *held);
  const Scope scope = ScopeOf(holder, *held, application.caster);
  if (before == 0) world.Queue(aura.on_start, scope);
  if (before < aura.max_stacks && stacks == aura.max_stacks) world.Queue(aura.on_full, scope);
  const int gained = holder.flags & ~had;
  if ((gained & kStunned) != 0) Interrupt(world, holder, application.caster);
  if ((gained & kUntargetable) != 0 && IsPlayer(holder.id)) Forget(world, holder.id);
}

void RemoveAuras(World& world, Body& holder, const AuraSet& auras, int32_t stacks, ActorId remover) {
  world.work.Charge(holder.auras.size());
  for (size_t index = 0; index < holder.auras.size() && stacks > 0;) {
    HeldAura& held = holder.auras[index];
    if (auras[held.aura] && held.stacks <= stacks) {
      End(world, holder, index, remover, Parting::kRemoved);
      continue;
    }
    ++index;
    if (!auras[held.aura]) continue;
    held.stacks -= stacks;
    Reassess(world, holder);
    Announce(world, holder, held);
  }
}

void ShedAuras(World& world, Body& holder, ActorId causer, bool died) {
  while (!holder.auras.empty()) End(world, holder, 0, causer, died ? Parting::kDied : Parting::kRemoved);
}

void ClearAuras(World& world, Body& holder) {
  if (holder.auras.empty()) return;
  holder.auras.clear();
  Reassess(world, holder);
}

void QueueDuePulses(World& world, Body& holder) {
  if (std::ranges::any_of(holder.auras,
                          [&](const HeldAura& held) { return world.definition.auras[held.aura].varies; })) {
    Reassess(world, holder);
    world.WakeAt(world.state.tick + 1);
  }
  for (HeldAura& held : holder.auras) {
    if (held.pulse_tick > world.state.tick) {
      world.WakeAt(held.pulse_tick);
      continue;
    }
    if (IsPresent(holder))
      world.Queue(world.definition.auras[held.aura].pulse, ScopeOf(holder, held, held.caster));
    SchedulePulse(world, holder, held);
  }
}

void ExpireAuras(World& world, Body& holder) {
  for (size_t index = 0; index < holder.auras.size();) {
    if (holder.auras[index].end_tick <= world.state.tick) {
      End(world, holder, index, kNobody, Parting::kExpired);
    } else {
      world.WakeAt(holder.auras[index++].end_tick);
    }
  }
}

}  // namespace lairkeep::combat::sim
