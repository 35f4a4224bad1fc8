#include "combat/sim/hits.h"

#include <utility>

#include "combat/sim/actors.h"
#include "combat/sim/areas.h"
#include "combat/sim/damage.h"
#include "combat/sim/effects.h"
#include "combat/sim/latency.h"
#include "combat/sim/modifiers.h"
#include "combat/sim/verbs.h"

namespace lairkeep::combat::sim {
namespace {

Blow BlowOf(const Definition& definition, const Hit& hit) {
  const auto of = [&](const auto& source) {
    return Blow{hit.causer, source.name, source.cues, hit.damage.value_or(0), source.tags};
  };
  if (hit.attack != kNone) return of(definition.attacks[hit.attack]);
  return hit.area != kNone ? of(definition.areas[hit.area])
                           : of(definition.effects[hit.steps.front().effect]);
}

}  // namespace

void DealHit(World& world, Hit hit, std::initializer_list<EffectList> lists, const Scope& scope,
             bool dodgeable) {
  if (hit.damage)
    hit.damage =
        ModifiedDamage(world, hit.causer, scope.subject, BlowOf(world.definition, hit).tags, *hit.damage);
  Hit sure{hit.tick, hit.causer, hit.attack, hit.area, hit.area_id};
  for (const EffectList list : lists) {
    if (list.count == 0) continue;
    PlanEffects(world, list, scope, [&](const Step& step) {
      const Effect& effect = world.definition.effects[step.effect];
      if (hit.steps.size() + sure.steps.size() == kMaxStepsOfAHit) return world.work.Overflow(effect.line);
      (effect.dodgeable.value_or(dodgeable) ? hit : sure).steps.push_back(step);
    });
  }
  if (!dodgeable) sure.damage = std::exchange(hit.damage, std::nullopt);
  if (sure.damage || !sure.steps.empty()) DeliverHit(world, scope.subject, std::move(sure), false);
  if (hit.damage || !hit.steps.empty()) DeliverHit(world, scope.subject, std::move(hit), true);
}

void DeliverHit(World& world, ActorId victim, Hit hit, bool dodgeable) {
  Body& body = *FindBody(world.state, victim);
  if (!AreEnemies(hit.causer, victim)) return LandHit(world, body, hit, false);
  if (!dodgeable) FlushHits(world, victim);
  if (!body.alive() || !IsPresent(body)) return;
  if (dodgeable && IsPlayer(victim) && !body.is(kImmune))
    return HitPlayer(world, static_cast<Player&>(body), std::move(hit));
  LandHit(world, body, hit, dodgeable);
}

void LandHit(World& world, Body& victim, const Hit& hit, bool dodgeable) {
  Blow blow = BlowOf(world.definition, hit);
  blow.dodgeable = dodgeable;
  blow.ticks_ago = world.state.tick - hit.tick;
  const bool hostile = AreEnemies(hit.causer, victim.id);
  if (hostile && Deflect(world, victim, blow)) return;
  if (hostile && hit.area != kNone &&
      HintOf(world.definition.areas[hit.area], hit.causer) == v1::AREA_HINT_AVOID)
    world.Mark({Note::Kind::kAreaFailed, hit.area, hit.area_id});
  if (hit.damage && victim.alive() && CheckHurtable(world.state, victim.id).ok()) Hurt(world, victim, blow);
  for (const Step& step : hit.steps) Perform(world, step);
}

}  // namespace lairkeep::combat::sim
