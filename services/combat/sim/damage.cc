#include "combat/sim/damage.h"

#include <algorithm>

#include "combat/sim/actors.h"
#include "combat/sim/auras.h"
#include "combat/sim/errors.h"
#include "combat/sim/forced_moves.h"
#include "combat/sim/modifiers.h"
#include "combat/sim/parts.h"
#include "combat/sim/portable_math.h"
#include "combat/sim/remains.h"
#include "combat/sim/senses.h"
#include "combat/sim/sight.h"
#include "combat/sim/threat.h"
#include "combat/sim/triggers.h"
#include "combat/sim/verbs.h"

namespace lairkeep::combat::sim {
namespace {

constexpr float kThreatPerHealing = 0.5F;

void Count(World& world, ActorId id, float Character::* total, double amount) {
  if (!world.definition.uses.contributions || !IsPlayer(id)) return;
  float& sum = world.state.characters[PlayerIndex(id)].*total;
  sum = std::min(sum + static_cast<float>(amount), kMaxAmount);
}

void SetHealth(World& world, Body& body, double health) {
  body.health = std::clamp<double>(health, 0, body.max_health);
  if (Ai* ai = FindAi(world.state, body.id)) {
    Remember(world, *ai, kHealthKey, static_cast<float>(body.health / body.max_health));
  }
}

void Depart(World& world, Body& body, ActorId causer, bool died) {
  LeaveRemains(world, body);
  ShedAuras(world, body, causer, died);
  StopForcedMove(world, body);
  CancelMoments(world, body.id);
}

void Die(World& world, Body& victim, const Blow& blow) {
  world.Emit(
      {.kind = v1::EVENT_KIND_DIED, .actor = victim.id, .target = blow.causer, .position = victim.position});
  Depart(world, victim, blow.causer, /*died=*/true);
  Fire(world, {Happening::kDied, victim.id, blow.causer, blow.name, blow.amount, blow.tags, blow.part});
  // Only now, so that a trigger can ask whether it was the target.
  Forget(world, victim.id);
  if (!IsPlayer(victim.id)) return;
  for (Ai& ai : world.state.ais) {
    Standing& standing = ai.standings[PlayerIndex(victim.id)];
    standing = {.struck = standing.struck};
  }
  WatchForWipe(world.state);
}

void Provoke(World& world, Ai& ai, const Blow& blow) {
  State& state = world.state;
  if (ai.id == kBossActor && state.awaits_pull) Pull(world, blow.causer);
  if (!IsPlayer(blow.causer)) return;
  AddThreat(ai, blow.causer, blow.amount * ThreatFactor(world, blow.causer, blow.tags));
  if (!state.rules.finds_paths()) return;
  ai.standings[PlayerIndex(blow.causer)].provoked = true;
  if (ai.id == kBossActor)
    state.siege = {state.siege ? state.siege->first_hurt_tick : state.tick, state.tick};
}

float RadialDamage(const Falloff& falloff, float distance) {
  double scale = 1;
  if (distance >= falloff.radius) {
    scale = 0;
  } else if (falloff.exponent != 0 && distance > falloff.inner_radius) {
    const double inner = falloff.inner_radius;
    scale = Power(1 - (distance - inner) / (falloff.radius - inner), falloff.exponent);
  }
  const double minimum = falloff.minimum_damage;
  return static_cast<float>(minimum + (falloff.base_damage - minimum) * scale);
}

}  // namespace

std::optional<Impact> Deflect(World& world, const Body& victim, const Blow& blow) {
  if (IsPlayer(victim.id) && blow.causer < 0) world.state.siege.reset();
  const bool dodges = blow.dodgeable && world.state.tick - blow.ticks_ago < victim.dodge_end_tick;
  if (!dodges && !victim.is(kImmune)) return std::nullopt;
  world.Emit({.kind = dodges ? v1::EVENT_KIND_DODGED : v1::EVENT_KIND_BLOCKED,
              .actor = blow.causer,
              .target = victim.id,
              .name = blow.name,
              .position = victim.position,
              .tags = blow.tags});
  Fire(world, {dodges ? Happening::kDodged : Happening::kBlocked, victim.id, blow.causer, blow.name,
               blow.amount, blow.tags, blow.part});
  return dodges ? Impact::kDodged : Impact::kBlocked;
}

Impact Hurt(World& world, Body& victim, const Blow& blow) {
  if (const std::optional<Impact> impact = Deflect(world, victim, blow)) return *impact;
  const double before = victim.health;
  SetHealth(world, victim, before - blow.amount);
  world.Emit({.kind = v1::EVENT_KIND_DAMAGE,
              .actor = blow.causer,
              .target = victim.id,
              .name = blow.name,
              .amount = blow.amount,
              .health = static_cast<float>(victim.health),
              .position = victim.position,
              .cues = blow.cues,
              .tags = blow.tags,
              .part = blow.part == kNone ? Texts() : world.definition.parts[blow.part].name});
  Count(world, victim.id, &Character::damage_taken, before - victim.health);
  if (Ai* ai = FindAi(world.state, victim.id)) {
    Count(world, blow.causer, &Character::damage_dealt, before - victim.health);
    Provoke(world, *ai, blow);
  }
  Fire(world, {Happening::kDamaged, victim.id, blow.causer, blow.name, blow.amount, blow.tags, blow.part});
  if (blow.part != kNone) WearDown(world, blow.part, blow.causer, blow.tags, blow.amount);
  if (victim.alive()) return Impact::kHurt;
  Die(world, victim, blow);
  return Impact::kKilled;
}

float Heal(World& world, Body& patient, const Blow& blow) {
  const double before = patient.health;
  SetHealth(world, patient,
            before + blow.amount * FactorOf(world, patient.id, Quantity::kHealingTaken, blow.tags));
  const auto gained = static_cast<float>(patient.health - before);
  if (IsPlayer(blow.causer) && IsPlayer(patient.id)) {
    const float threat = gained * kThreatPerHealing * ThreatFactor(world, blow.causer, blow.tags);
    world.work.Charge(world.state.ais.size() / 4);
    for (Ai& ai : world.state.ais) AddThreat(ai, blow.causer, threat);
    Count(world, blow.causer, &Character::healing_done, gained);
  }
  Fire(world, {Happening::kHealed, patient.id, blow.causer, blow.name, gained, blow.tags});
  return gained;
}

void HealAndAnnounce(World& world, Body& patient, const Blow& blow) {
  const float gained = Heal(world, patient, blow);
  world.Emit({.kind = v1::EVENT_KIND_HEALED,
              .actor = blow.causer,
              .target = patient.id,
              .name = blow.name,
              .amount = gained,
              .health = static_cast<float>(patient.health),
              .position = patient.position,
              .cues = blow.cues,
              .tags = blow.tags});
}

void Revive(World& world, Body& patient, const Blow& blow) {
  patient.health = blow.amount > 0 ? std::min(blow.amount, patient.max_health) : patient.max_health;
  WatchForWipe(world.state);
  world.Emit({.kind = v1::EVENT_KIND_REVIVED,
              .actor = blow.causer,
              .target = patient.id,
              .name = blow.name,
              .health = static_cast<float>(patient.health),
              .position = patient.position,
              .cues = blow.cues,
              .tags = blow.tags});
  Fire(world, {Happening::kSpawned, patient.id, blow.causer});
}

void Despawn(World& world, Body& add, ActorId causer) {
  add.health = 0;
  world.Emit({.kind = v1::EVENT_KIND_DESPAWNED, .actor = add.id, .position = add.position});
  Depart(world, add, causer, /*died=*/false);
  Forget(world, add.id);
}

std::optional<float> BlastDamage(World& world, const Body& victim, Vec3 origin, const Falloff& falloff) {
  const State& state = world.state;
  const Figure figure = FigureOf(state, victim);
  if (Gap(origin, figure.shape.At(figure.centre)) > falloff.radius) return std::nullopt;
  world.work.Charge(state.obstacles.size());
  if (!HasSight(world, {origin}, figure)) return std::nullopt;
  if (!state.rules.minds_capsules()) return RadialDamage(falloff, Distance(origin, figure.centre));
  const float distance = TraceDistance(origin, figure);
  if (distance >= falloff.radius && falloff.minimum_damage == 0) return std::nullopt;
  return RadialDamage(falloff, distance);
}

absl::Status CheckHurtable(const State& state, ActorId id) {
  return id == kBossActor && state.returning ? BossReturning() : absl::OkStatus();
}

absl::Status CheckTargetable(const State& state, const Body& body) {
  return body.is(kUntargetable) ? ActorUntargetable(NameOf(state, body.id)) : CheckHurtable(state, body.id);
}

void WatchForWipe(State& state) {
  if (std::ranges::any_of(state.players, &Player::fighting)) {
    state.wipe_tick = tree::kNever;
  } else if (state.wipe_tick == tree::kNever) {
    state.wipe_tick = state.tick + state.definition->wipe_ticks;
  }
}

}  // namespace lairkeep::combat::sim
