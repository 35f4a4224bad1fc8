#include "combat/sim/modifiers.h"

#include <algorithm>
#include <cmath>

#include "combat/sim/actors.h"
#include "combat/sim/evaluator.h"
#include "combat/sim/remains.h"
#include "combat/sim/stride.h"

namespace lairkeep::combat::sim {
namespace {

// It keeps its fraction of health, so that no phase starts and nobody dies of the change.
void ResizeHealth(World& world, Body& body) {
  const float own = body.own_max_health == 0 ? body.max_health : body.own_max_health;
  const float factor = body.alive() ? FactorOf(world, body.id, Quantity::kMaxHealth) : 1;
  const float full = std::clamp(own * factor, std::min(own, 1.0F), kMaxAmount);
  if (full == body.max_health) return;
  body.health = body.health / body.max_health * full;
  body.max_health = full;
  body.own_max_health = full == own ? 0 : own;
}

}  // namespace

float ProductOfAuras(World& world, ActorId id, Quantity quantity, TagSet tags) {
  float product = 1;
  for (const HeldAura& held : AurasOf(world.state, id)) {
    const std::vector<Modifier>& modifiers = world.definition.auras[held.aura].modifiers;
    world.work.Charge(1 + modifiers.size());
    for (const Modifier& modifier : modifiers) {
      if (modifier.quantity != quantity || (modifier.tags != 0 && (modifier.tags & tags) == 0)) continue;
      const auto stacks = static_cast<float>(held.stacks);
      const Scope scope{.self = held.caster, .subject = id, .amount = stacks};
      const float fraction = Evaluator(world, scope).Number(modifier.fraction, -kMaxCount, kMaxCount);
      product = std::min<float>(product * std::max(1 + fraction * stacks, 0.0F), kMaxCount);
    }
  }
  return product;
}

float ModifiedDamage(World& world, ActorId causer, ActorId victim, TagSet tags, float damage) {
  if (world.definition.auras.empty()) return damage;
  const float dealt = FactorOf(world, causer, Quantity::kDamageDealt, tags);
  return std::min(damage * dealt * FactorOf(world, victim, Quantity::kDamageTaken, tags), kMaxAmount);
}

int32_t ModifiedTicks(World& world, ActorId id, int32_t ticks, TagSet tags) {
  const float factor = FactorOf(world, id, Quantity::kRecovery, tags);
  if (factor == 1 || ticks == 0) return ticks;
  return static_cast<int32_t>(std::clamp<double>(std::round(double{factor} * ticks), 1, kMaxFightTicks));
}

void Reassess(World& world, Body& body) {
  if (IsPlayer(body.id)) BankStride(world.state, static_cast<Player&>(body));
  body.flags &= kCarried;
  for (const HeldAura& held : body.auras) body.flags |= world.definition.auras[held.aura].flags;
  body.speed_change = body.alive() ? std::min(FactorOf(world, body.id, Quantity::kSpeed), kMaxScale) - 1 : 0;
  ResizeHealth(world, body);
  // Again, as the bank is smaller at a lower speed.
  if (IsPlayer(body.id)) BankStride(world.state, static_cast<Player&>(body));
}

}  // namespace lairkeep::combat::sim
