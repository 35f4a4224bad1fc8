#include "combat/sim/triggers.h"

#include <algorithm>

#include "combat/sim/actors.h"
#include "combat/sim/effects.h"
#include "combat/sim/evaluator.h"

namespace lairkeep::combat::sim {
namespace {

bool HasName(const World& world, const Trigger& trigger, Texts name) {
  const std::string& text = world.definition.Text(world.events, name);
  const auto names = std::span(world.definition.texts).subspan(trigger.names.first, trigger.names.count);
  return names.empty() || std::ranges::count(names, text) > 0;
}

bool Matches(World& world, const Trigger& trigger, const Occurrence& occurrence, const Scope& scope) {
  if (trigger.happening != occurrence.happening || !world.work.Spend(1, {.line = trigger.line})) return false;
  const Evaluator evaluator(world, scope);
  return (trigger.tags == 0 || (trigger.tags & occurrence.tags) != 0) &&
         (trigger.part == kNone || trigger.part == occurrence.part) &&
         HasName(world, trigger, occurrence.name) &&
         (trigger.of == kNone || evaluator.Takes(trigger.of, occurrence.subject)) &&
         (trigger.source == kNone || evaluator.Takes(trigger.source, occurrence.source));
}

void Arm(World& world, Timer& timer, int32_t ticks) {
  timer.tick = std::max(world.state.tick + ticks, 1);
  world.WakeAt(timer.tick);
}

}  // namespace

void QueueTriggers(World& world, const Occurrence& occurrence) {
  world.work.Charge(world.state.ais.size());
  for (const Ai& ai : world.state.ais) {
    const Creature& creature = CreatureOf(world.state, ai);
    // An add still hears of its own death.
    const bool listens = ai.alive() || ai.id == kBossActor || ai.id == occurrence.subject;
    if (!listens || (creature.happenings & BitOf(occurrence.happening)) == 0) continue;
    const Scope scope{ai.id, occurrence.subject, occurrence.source, 0, {}, 0, occurrence.amount};
    world.work.Charge(creature.triggers.size() / 4);
    for (int32_t index = 0; index < std::ssize(creature.triggers); ++index) {
      if (Matches(world, creature.triggers[index], occurrence, scope))
        world.Queue({.kind = Job::Kind::kTrigger, .scope = scope, .index = index},
                    creature.triggers[index].line);
    }
  }
}

void StartTimers(World& world, Ai& ai) {
  const Creature& creature = CreatureOf(world.state, ai);
  const Scope scope{.self = ai.id, .subject = ai.id};
  const Evaluator evaluator(world, scope);
  for (size_t index = 0; index < creature.triggers.size(); ++index) {
    const Trigger& trigger = creature.triggers[index];
    if (trigger.happening == Happening::kTimer)
      Arm(world, ai.timers[index], evaluator.Ticks(trigger.first == kNone ? trigger.every : trigger.first));
  }
  if (!world.definition.uses.first_cooldowns) return;
  for (size_t index = 0; index < creature.tree.decorators.size(); ++index) {
    if (const Formula first = creature.tree.decorators[index].first; first != kNone)
      ai.memory.decorators[index].count = world.state.tick + evaluator.Ticks(first);
  }
  ai.memory.wake_tick = 0;
}

void QueueDueTimers(World& world, Ai& ai) {
  for (int32_t index = 0; index < std::ssize(ai.timers); ++index) {
    const Trigger& trigger = CreatureOf(world.state, ai).triggers[index];
    Timer& timer = ai.timers[index];
    if (trigger.happening != Happening::kTimer || timer.tick == 0) continue;
    if (timer.tick > world.state.tick) {
      world.WakeAt(timer.tick);
      continue;
    }
    timer.tick = 0;
    world.Queue({Job::Kind::kTrigger, {}, {.self = ai.id, .subject = ai.id}, index}, trigger.line);
  }
}

void RunTrigger(World& world, const Job& job) {
  Ai& ai = *FindAi(world.state, job.scope.self);
  const Trigger& trigger = CreatureOf(world.state, ai).triggers[job.index];
  Timer& timer = ai.timers[job.index];
  const auto spent = [&] { return trigger.times > 0 && timer.firings >= trigger.times; };
  if (spent() || timer.tick > world.state.tick || !world.work.Spend(1, {.line = trigger.line})) return;
  if (trigger.happening == Happening::kTimer && !ai.alive()) return;
  const Evaluator evaluator(world, job.scope);
  if (evaluator.Holds(trigger.condition)) {
    if (trigger.times > 0) ++timer.firings;
    if (trigger.cooldown != kNone) timer.tick = world.state.tick + evaluator.Ticks(trigger.cooldown);
    RunEffects(world, trigger.effects, job.scope);
  }
  if (trigger.every != kNone && !spent()) Arm(world, timer, std::max(evaluator.Ticks(trigger.every), 1));
}

void SpawnAll(World& world) {
  world.state.awaits_spawn = false;
  ForEachBody(world.state, [&](const Body& body) {
    if (body.alive() && IsPresent(body)) Fire(world, {Happening::kSpawned, body.id});
  });
}

}  // namespace lairkeep::combat::sim
