#include "combat/sim/hits.h"

#include <algorithm>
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
  const ActorId victim = scope.subject;
  const bool hostile = AreEnemies(hit.causer, victim);
  Body& body = *FindBody(world.state, victim);
  if (!dodgeable || !hostile || !IsPlayer(victim) || body.is(kImmune)) {
    // Nothing of it can wait, so each effect may see what the one before did.
    if (hostile && !dodgeable) FlushHits(world, victim);
    const bool harmless =
        !hit.damage && std::ranges::all_of(lists, [](EffectList list) { return list.count == 0; });
    if (harmless || (hostile && !body.alive()) || !LandHit(world, body, hit, dodgeable)) return;
    for (const EffectList list : lists) RunEffects(world, list, scope);
    return;
  }
  Hit sure{hit.tick, hit.causer, hit.attack, hit.area, hit.area_id};
  for (const EffectList list : lists) {
    if (list.count == 0) continue;
    PlanEffects(world, list, scope, [&](const Step& step) {
      const Effect& effect = world.definition.effects[step.effect];
      if (hit.steps.size() + sure.steps.size() == kMaxStepsOfAHit) return world.work.Overflow(effect.line);
      (effect.dodgeable.value_or(true) ? hit : sure).steps.push_back(step);
    });
  }
  if (!sure.steps.empty()) DeliverHit(world, victim, std::move(sure), false);
  if (hit.damage || !hit.steps.empty()) DeliverHit(world, victim, std::move(hit), true);
}

void DeliverHit(World& world, ActorId victim, Hit hit, bool dodgeable) {
  Body& body = *FindBody(world.state, victim);
  if (!dodgeable) FlushHits(world, victim);
  if (!body.alive() || !IsPresent(body)) return;
  if (dodgeable && !body.is(kImmune)) return HitPlayer(world, static_cast<Player&>(body), std::move(hit));
  LandHit(world, body, hit, dodgeable);
}

bool LandHit(World& world, Body& victim, const Hit& hit, bool dodgeable) {
  Blow blow = BlowOf(world.definition, hit);
  blow.dodgeable = dodgeable;
  blow.ticks_ago = world.state.tick - hit.tick;
  const bool hostile = AreEnemies(hit.causer, victim.id);
  if (hostile && Deflect(world, victim, blow)) return false;
  if (hostile && hit.area != kNone &&
      HintOf(world.definition.areas[hit.area], hit.causer) == v1::AREA_HINT_AVOID)
    world.Mark({Note::Kind::kAreaFailed, hit.area, hit.area_id});
  if (hit.damage && victim.alive() && CheckHurtable(world.state, victim.id).ok()) Hurt(world, victim, blow);
  for (const Step& step : hit.steps) Perform(world, step);
  return true;
}

}  // namespace lairkeep::combat::sim
