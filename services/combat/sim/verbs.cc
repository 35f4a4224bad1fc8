#include "combat/sim/verbs.h"

#include <algorithm>

#include "combat/sim/actors.h"
#include "combat/sim/adds.h"
#include "combat/sim/areas.h"
#include "combat/sim/attacks.h"
#include "combat/sim/auras.h"
#include "combat/sim/damage.h"
#include "combat/sim/evaluator.h"
#include "combat/sim/forced_moves.h"
#include "combat/sim/latency.h"
#include "combat/sim/senses.h"
#include "combat/sim/threat.h"

namespace lairkeep::combat::sim {
namespace {

// A value is worked out only now, so that a counter counts each of several hits that have waited.
float ValueOf(World& world, const Effect& effect, const Step& step) {
  tree::Random random{static_cast<uint64_t>(step.ticks)};
  return Evaluator(world, step.scope, random).About(step.who).Number(effect.amount, -kMaxAmount, kMaxAmount);
}

void SetValue(World& world, const Effect& effect, const Step& step) {
  State& state = world.state;
  if (effect.manner == Manner::kVariable) {
    state.script.variables[effect.index] = ValueOf(world, effect, step);
    return;
  }
  const ActorId owner = step.who == kNobody ? step.scope.self : step.who;
  Ai* ai = FindAi(state, IsPlayer(owner) ? kBossActor : owner);
  if (ai == nullptr) return;
  float value = ValueOf(world, effect, step);
  const Key& key = world.definition.keys[effect.index];
  if (key.type == KeyType::kEnum) value = std::clamp(value, 0.0F, static_cast<float>(key.values.size() - 1));
  if (key.type == KeyType::kActor) {
    const Body* named = MayBeActor(state, value) ? FindBody(state, static_cast<ActorId>(value)) : nullptr;
    if (named == nullptr || !named->alive() || !IsPresent(*named)) value = 0;
  }
  if (effect.index != kTargetKey || CheckHurtable(state, ai->id).ok())
    Remember(world, *ai, effect.index, value);
}

void PerformOn(World& world, const Effect& effect, const Step& step, Body& body) {
  const ActorId self = step.scope.self;
  if (effect.verb == Verb::kDamage || effect.verb == Verb::kHeal) FlushHits(world, body.id);
  if (body.alive() == (effect.verb == Verb::kRevive)) return;
  const Blow blow{self, effect.name, effect.cues, step.amount, effect.tags, kNone, /*dodgeable=*/false};
  switch (effect.verb) {
    case Verb::kDamage:
      if (CheckHurtable(world.state, body.id).ok()) Hurt(world, body, blow);
      return;
    case Verb::kHeal:
      return HealAndAnnounce(world, body, blow);
    case Verb::kRevive:
      if (IsPlayer(body.id)) Revive(world, body, blow);
      return;
    case Verb::kApply:
      return ApplyAura(world, body,
                       {effect.index, self, static_cast<int32_t>(step.amount),
                        effect.manner == Manner::kExact, step.ticks});
    case Verb::kRemove:
      return RemoveAuras(world, body, world.definition.aura_sets[effect.index],
                         static_cast<int32_t>(step.amount), self);
    case Verb::kMove:
      return StartForcedMove(world, body, effect, step);
    case Verb::kThreat:
      return ChangeThreat(world, step.who, step.other, effect.manner, step.amount);
    case Verb::kDespawn:
      if (body.id < kBossActor) Despawn(world, body, self);
      return;
    default:
      return Interrupt(world, body, self, effect.tags);
  }
}

}  // namespace

void Perform(World& world, const Step& step) {
  const Effect& effect = world.definition.effects[step.effect];
  if (step.waits) return PutOff(world, {world.state.tick + step.ticks, step.effect, step.scope});
  switch (effect.verb) {
    case Verb::kArea:
      return StartArea(world, effect.index, step);
    case Verb::kSummon:
      return Summon(world, effect, step);
    case Verb::kSet:
      return SetValue(world, effect, step);
    case Verb::kCue:
      return world.Emit({.kind = v1::EVENT_KIND_CUE,
                         .actor = step.scope.self,
                         .target = step.who,
                         .name = effect.name,
                         .position = step.place});
    case Verb::kPhase:
      world.next_phase = std::max(world.next_phase, effect.index);
      world.unsettled = true;
      return;
    case Verb::kEndFight:
      if (world.ending != v1::ENCOUNTER_STATUS_VICTORY)
        world.ending = static_cast<v1::EncounterStatus>(effect.index);
      world.unsettled = true;
      return;
    default:
      world.work.Charge(world.state.ais.size() / 4);
      if (Body* body = FindBody(world.state, step.who); body != nullptr && IsPresent(*body))
        PerformOn(world, effect, step, *body);
  }
}

void PutOff(World& world, const Delayed& delayed) {
  std::vector<Delayed>& all = world.state.script.delayed;
  if (all.size() == kMaxDelayedEffects)
    return world.work.Overflow(world.definition.effects[delayed.effect].line);
  all.push_back(delayed);
  world.WakeAt(delayed.tick);
}

void QueueDueEffects(World& world) {
  std::erase_if(world.state.script.delayed, [&](const Delayed& delayed) {
    const bool due = delayed.tick <= world.state.tick;
    due ? world.Queue({delayed.count > 0 ? Job::Kind::kList : Job::Kind::kDelayed,
                       {delayed.effect, delayed.count},
                       delayed.scope},
                      world.definition.effects[delayed.effect].line)
        : world.WakeAt(delayed.tick);
    return due;
  });
}

bool CancelMoments(World& world, ActorId id) {
  if (!world.definition.uses.formulas) return false;
  std::vector<Delayed>& all = world.state.script.delayed;
  world.work.Charge(all.size() / 4);
  return 0 < std::erase_if(all, [&](const Delayed& delayed) {
           return delayed.scope.self == id && world.definition.effects[delayed.effect].at_tick != kNone;
         });
}

}  // namespace lairkeep::combat::sim
