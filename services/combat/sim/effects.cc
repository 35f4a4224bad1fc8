#include "combat/sim/effects.h"

#include <algorithm>

#include "combat/sim/actors.h"
#include "combat/sim/evaluator.h"
#include "combat/sim/hits.h"
#include "combat/sim/modifiers.h"
#include "combat/sim/verbs.h"

namespace lairkeep::combat::sim {
namespace {

constexpr int32_t kMostSeed = (1 << 28) - 1;

class Planner {
 public:
  Planner(World& world, absl::FunctionRef<void(const Step&)> take) : world_(world), take_(take) {}

  void PlanList(EffectList list, Scope scope) {
    for (int32_t index = list.first; index < list.end() && !world_.work.exhausted(); ++index) {
      const int32_t ticks = DelayOf(world_.definition.effects[index], scope);
      ticks > 0 ? take_({.effect = index, .scope = scope, .waits = true, .ticks = ticks})
                : PlanEffect(index, scope);
    }
  }

  void PlanEffect(int32_t index, Scope& scope) {
    const Effect& effect = world_.definition.effects[index];
    const Evaluator evaluator(world_, scope);
    if (effect.who != kNone) {
      for (const ActorId who : evaluator.Actors(effect.who))
        PlanFor(evaluator.About(who), {index, scope, false, who});
    } else if (effect.verb == Verb::kLet) {
      if (Spend(effect)) scope.names[effect.index] = evaluator.Named(effect.amount);
    } else {
      PlanFor(evaluator, {index, scope});
    }
  }

 private:
  bool Spend(const Effect& effect) { return world_.work.Spend(kWorkOfAnEffect, {.line = effect.line}); }

  int32_t DelayOf(const Effect& effect, const Scope& scope) {
    world_.work.Charge(1);
    if (effect.at_tick == kNone) return Evaluator(world_, scope).Ticks(effect.after);
    if (!IsPlayer(scope.self)) return effect.at_tick;
    const int32_t attack = world_.state.players[PlayerIndex(scope.self)].attack;
    const TagSet tags = attack == kNone ? 0 : world_.definition.players.attacks[attack].tags;
    return ModifiedTicks(world_, scope.self, effect.at_tick, tags);
  }

  void PlanFor(const Evaluator& evaluator, Step step) {
    const Effect& effect = world_.definition.effects[step.effect];
    if (!Spend(effect) || !evaluator.Holds(effect.condition)) return;
    switch (effect.verb) {
      case Verb::kEach:
        return PlanEach(evaluator, effect);
      case Verb::kArea:
      case Verb::kSummon:
      case Verb::kMove:
      case Verb::kCue:
        return evaluator.ForEachPlace(effect.where, [&](const Location& place) {
          if (Spend(effect)) PlanAt(evaluator, effect, place, step);
        });
      case Verb::kThreat:
        return PlanThreat(evaluator, effect, step);
      case Verb::kDamage:
        step.amount = DamageOf(evaluator, effect, step.who);
        break;
      case Verb::kApply:
      case Verb::kRemove:
        step.amount =
            static_cast<float>(evaluator.Count(effect.amount, effect.verb == Verb::kApply ? 1 : kMaxCount));
        step.ticks = DurationOf(evaluator, effect, step.who);
        break;
      case Verb::kSet:
        if (world_.definition.uses.formulas)
          step.ticks = static_cast<int32_t>(evaluator.random().Between(0, kMostSeed));
        break;
      default:
        step.amount = evaluator.Number(effect.amount, 0, kMaxAmount);
    }
    take_(step);
  }

  float DamageOf(const Evaluator& evaluator, const Effect& effect, ActorId victim) {
    if (effect.manner == Manner::kExact) return evaluator.Number(effect.amount, 0, kMaxAmount);
    const State& state = world_.state;
    const ActorId self = evaluator.scope().self;
    const float scale =
        self == kBossActor && IsPlayer(victim) ? PhaseOf(state, state.ais.front()).damage_scale : 1;
    const float damage = std::min(evaluator.Number(effect.amount, 0, kMaxAmount) * scale, kMaxAmount);
    return ModifiedDamage(world_, self, victim, effect.tags, damage);
  }

  // 0 for ever.
  int32_t DurationOf(const Evaluator& evaluator, const Effect& effect, ActorId holder) {
    if (effect.seconds != kNone) return std::max(evaluator.Ticks(effect.seconds), 1);
    if (effect.verb != Verb::kApply || world_.definition.auras[effect.index].seconds == kNone) return 0;
    const Scope scope{.self = evaluator.scope().self, .subject = holder};
    return std::max(Evaluator(world_, scope).Ticks(world_.definition.auras[effect.index].seconds), 1);
  }

  void PlanEach(const Evaluator& evaluator, const Effect& effect) {
    Scope inner = evaluator.scope();
    float number = 0;
    const auto run = [&](Vec3 entry) {
      if (!Spend(effect)) return;
      inner.names[effect.index] = {number++, 0, 0};
      if (effect.entry_name != kNone) inner.names[effect.entry_name] = entry;
      PlanList(effect.body, inner);
    };
    const Type type = world_.definition.terms[effect.amount].type;
    if (type == Type::kNumber) {
      for (int32_t left = evaluator.Count(effect.amount, 0); left > 0 && !world_.work.exhausted(); --left)
        run({number, 0, 0});
    } else if (type == Type::kPoints) {
      evaluator.ForEachPlace(effect.amount, [&](const Location& place) { run(inner.here = place.point); });
    } else {
      for (const ActorId id : evaluator.Actors(effect.amount))
        run({static_cast<float>(inner.subject = id), 0, 0});
    }
  }

  void PlanThreat(const Evaluator& evaluator, const Effect& effect, Step step) {
    step.amount = evaluator.Number(effect.amount, -kMaxAmount, kMaxAmount);
    // A player's list is about its enemy, and means the player's own threat.
    const bool own = IsPlayer(step.scope.self) && !IsPlayer(step.who);
    const ActorId usual = own ? step.who : (IsPlayer(step.scope.self) ? kBossActor : step.scope.self);
    if (own) step.who = step.scope.self;
    for (const ActorId holder : effect.other == kNone ? ActorList{usual} : evaluator.Actors(effect.other)) {
      step.other = holder;
      if (Spend(effect)) take_(step);
    }
  }

  void PlanAt(const Evaluator& evaluator, const Effect& effect, const Location& place, Step step) {
    step.place = place.point;
    if (effect.verb == Verb::kArea && !Aim(evaluator, effect, place, step)) return;
    if (effect.verb == Verb::kSummon) step.ticks = evaluator.Count(effect.amount, 1);
    if (effect.verb == Verb::kMove) step.ticks = evaluator.Ticks(effect.seconds);
    if (effect.distance != kNone) step.amount = evaluator.Number(effect.distance, 0, kMaxCoordinate);
    if (effect.verb == Verb::kCue && effect.who == kNone) step.who = place.actor;
    take_(step);
  }

  // False if there is nothing to face.
  bool Aim(const Evaluator& evaluator, const Effect& effect, const Location& place, Step& step) {
    const Area& area = world_.definition.areas[effect.index];
    const Scope scope{.self = step.scope.self, .subject = place.actor, .here = place.point};
    const Evaluator own(world_, scope);
    step.who = place.actor;
    step.ticks = own.Ticks(area.delay);
    step.amount = static_cast<float>(own.Ticks(area.seconds));
    if (area.is_oriented()) step.aim = FacingOf(world_.state, place.actor);
    if (effect.other == kNone) return true;
    const std::optional<Location> faced = evaluator.Place(effect.other);
    if (!faced) return false;
    step.other = faced->actor;
    if (Length(Flat(faced->point - place.point)) >= 1) step.aim = faced->point - place.point;
    return true;
  }

  World& world_;
  const absl::FunctionRef<void(const Step&)> take_;
};

void PerformOrHit(World& world, const Step& step) {
  const bool dodgeable = world.definition.effects[step.effect].dodgeable.value_or(false);
  if (!dodgeable || step.waits || !IsPlayer(step.who) || IsPlayer(step.scope.self))
    return Perform(world, step);
  DeliverHit(world, step.who, {.tick = world.state.tick, .causer = step.scope.self, .steps = {step}}, true);
}

}  // namespace

void RunEffects(World& world, EffectList list, const Scope& scope) {
  PlanEffects(world, list, scope, [&](const Step& step) { PerformOrHit(world, step); });
}

void RunDelayedEffect(World& world, int32_t effect, const Scope& scope) {
  const auto take = [&](const Step& step) { PerformOrHit(world, step); };
  Scope own = scope;
  Planner(world, take).PlanEffect(effect, own);
}

void PlanEffects(World& world, EffectList list, const Scope& scope,
                 absl::FunctionRef<void(const Step&)> take) {
  Planner(world, take).PlanList(list, scope);
}

}  // namespace lairkeep::combat::sim
