#include "combat/sim/brain.h"

#include "combat/sim/actors.h"
#include "combat/sim/areas.h"
#include "combat/sim/attacks.h"
#include "combat/sim/effects.h"
#include "combat/sim/evaluator.h"
#include "combat/sim/modifiers.h"
#include "combat/sim/motion.h"
#include "combat/sim/prefetch.h"
#include "combat/sim/senses.h"
#include "combat/sim/targeting.h"
#include "combat/tree/runner.h"

namespace lairkeep::combat::sim {
namespace {

class Brain final : public tree::Agent {
 public:
  Brain(World& world, Ai& ai) : world_(world), state_(world.state), ai_(ai) {}

  tree::Runner Runner() {
    return {CreatureOf(state_, ai_).tree, ai_.memory, *this, state_.random, state_.tick};
  }

  tree::Status StartTask(int32_t node) override {
    if (!ai_.alive()) return tree::Status::kFailed;
    const Task& task = TaskAt(state_, ai_, node);
    switch (task.kind) {
      case TaskKind::kAttack:
        return StartAttack(world_, ai_, node);
      case TaskKind::kMoveTo:
      case TaskKind::kTurnTo:
        return StartMotion(world_, ai_, node);
      case TaskKind::kSummon:
      case TaskKind::kSet:
      case TaskKind::kDo:
        break;
    }
    const size_t summons = state_.summons.size();
    RunEffects(world_, task.effects, {.self = ai_.id, .subject = ai_.id});
    const bool failed = task.kind == TaskKind::kSummon && state_.summons.size() == summons;
    return failed ? tree::Status::kFailed : tree::Status::kSucceeded;
  }

  void StopTask(int32_t node, bool aborted) override {
    if (node == ai_.attack_node) StopAttack(world_, ai_, aborted);
    // A move that runs out of time has not arrived either.
    if (node == ai_.motion_node) StopMotion(world_, ai_, true);
  }

  bool Test(int32_t condition) const override {
    ChargeForPlace();
    return Holds(world_, ai_, condition);
  }

  void EnterService(int32_t service) override {
    if (world_.definition.services[service].kind == ServiceKind::kSpeed) PushSpeed(state_, ai_, service);
  }

  void ExitService(int32_t service) override {
    if (world_.definition.services[service].kind != ServiceKind::kSpeed) return;
    world_.work.Charge(ai_.speed_services.size());
    PopSpeed(state_, ai_, service);
  }

  void RunService(int32_t service) override {
    const Service& spec = world_.definition.services[service];
    switch (spec.kind) {
      case ServiceKind::kDetect:
        if (world_.work.exhausted()) return;
        world_.work.Charge(state_.players.size());
        return Write(spec, Detect(world_, ai_, spec));
      case ServiceKind::kDistance:
      case ServiceKind::kDirection:
        return Measure(spec);
      case ServiceKind::kRandomRoll:
        return Write(spec, state_.random.Between(spec.min, spec.max));
      case ServiceKind::kSpawnHazard:
        ChargeForPlace();
        return StartBlast(world_, ai_, spec.blast, spec.place, 0);
      case ServiceKind::kSpeed:
        return;
    }
  }

  int32_t Duration(int32_t ticks, int32_t formula) override {
    if (formula != kNone) {
      const Scope scope{.self = ai_.id, .subject = ai_.id};
      ticks = Evaluator(world_, scope).Ticks(formula);
    }
    return ai_.auras.empty() ? ticks : ModifiedTicks(world_, ai_.id, ticks);
  }

  bool Affords(int32_t node) override {
    const tree::Node& spec = CreatureOf(state_, ai_).tree.nodes[node];
    return world_.work.Spend(1 + spec.decorators.count + spec.services.count, {ai_.creature, node});
  }

  void NoteRun(int32_t node) override {
    if (world_.events.wants_node_runs) world_.events.node_runs.push_back({ai_.id, node});
  }

 private:
  template <typename Value>
  void Write(const Service& service, Value value) {
    Remember(world_, ai_, service.key, static_cast<float>(value));
  }

  // Finding the actor at a place may take a pass over the AI actors.
  void ChargeForPlace() const { world_.work.Charge(state_.ais.size() / 8); }

  // With nothing to measure, the key keeps its value.
  void Measure(const Service& service) {
    ChargeForPlace();
    const std::optional<Figure> place = FigureAt(world_, ai_, service.place);
    if (!place) return;
    if (service.kind == ServiceKind::kDirection) {
      return Write(service, static_cast<int>(SideOf(ai_, place->centre, service.distance)));
    }
    const float distance = RangeBetween(state_, FigureOf(state_, ai_), *place);
    if (world_.definition.keys[service.key].type == KeyType::kBool)
      return Write(service, distance >= service.distance);
    Write(service, distance);
  }

  World& world_;
  State& state_;
  Ai& ai_;
};

void EndInterlude(World& world, Ai& ai) {
  world.Emit({.kind = v1::EVENT_KIND_ACTION_ENDED,
              .actor = ai.id,
              .name = InterludeOf(world.state, ai).animation,
              .position = ai.position,
              .interrupted = world.state.tick < ai.interlude_end_tick});
  ai.interlude_end_tick = 0;
}

const Interlude& InterludeFor(const State& state, const Ai& ai, int32_t phase) {
  return phase == 0 ? CreatureOf(state, ai).intro : state.definition->phases[phase].pause;
}

}  // namespace

void Think(World& world, Ai& ai) {
  if (world.state.tick < ai.interlude_end_tick) return;
  if (ai.interlude_end_tick != 0) EndInterlude(world, ai);
  if (ai.is(kStunned) || !ai.alive()) return Halt(world, ai);
  if (world.state.tick < ai.memory.wake_tick || !world.work.Spend(1, {ai.creature})) return;
  PrefetchAll(ai.memory.nodes, ai.memory.decorators, ai.memory.services, ai.memory.blackboard, ai.standings);
  Brain(world, ai).Runner().Tick();
}

void Halt(World& world, Ai& ai) {
  if (ai.interlude_end_tick != 0) EndInterlude(world, ai);
  Brain(world, ai).Runner().Stop();
}

void BeginInterlude(World& world, Ai& ai, int32_t phase) {
  const Interlude& interlude = InterludeFor(world.state, ai, phase);
  if (interlude.ticks == 0) return;
  Halt(world, ai);
  ai.interlude_phase = phase;
  ai.interlude_end_tick = world.state.tick + interlude.ticks;
  world.Emit({.kind = v1::EVENT_KIND_ACTION_STARTED,
              .actor = ai.id,
              .name = interlude.animation,
              .position = ai.position,
              .end_tick = ai.interlude_end_tick});
}

const Interlude& InterludeOf(const State& state, const Ai& ai) {
  return InterludeFor(state, ai, ai.interlude_phase);
}

}  // namespace lairkeep::combat::sim
