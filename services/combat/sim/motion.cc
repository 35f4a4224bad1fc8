#include "combat/sim/motion.h"

#include <algorithm>

#include "combat/sim/actors.h"

namespace lairkeep::combat::sim {
namespace {

// How far a goal may drift before the game server hears of it again.
constexpr float kIntentTolerance = 50;

// Turns the short way round, as far as one tick allows. Returns whether it now faces the goal.
bool TurnTowards(Ai& ai, Vec3 turn, Vec3 goal) {
  const Vec3 wanted = Direction(Flat(goal - ai.position), ai.forward);
  if (Dot(wanted, ai.forward) >= turn.x) {
    ai.forward = wanted;
    return true;
  }
  if (Leftward(wanted, ai.forward) > 0) turn.y = -turn.y;
  ai.forward = Direction(Rotate(ai.forward, turn), wanted);
  return false;
}

ActorId GoalActor(const Ai& ai, const Task& task) {
  return task.place >= 0 ? ActorAt(ai, task.place) : kNobody;
}

void AnnounceIntent(World& world, Ai& ai, const Task& task, Vec3 goal, float speed) {
  if (speed == ai.intent_speed && (speed == 0 || Distance(goal, ai.intent_goal) <= kIntentTolerance)) return;
  ai.intent_goal = goal;
  ai.intent_speed = speed;
  world.Emit({.kind = v1::EVENT_KIND_MOVE_INTENT,
              .actor = ai.id,
              .target = GoalActor(ai, task),
              .amount = speed,
              .position = goal,
              .radius = task.distance});
}

// Returns whether it has arrived.
bool WalkTowards(World& world, Ai& ai, const Task& task, Vec3 goal) {
  if (Distance(ai.position, goal) <= task.distance) return true;
  const float speed = SpeedOf(world.state, ai);
  if (world.state.external_movement) {
    AnnounceIntent(world, ai, task, goal, speed);
    return false;
  }
  const Creature& creature = CreatureOf(world.state, ai);
  TurnTowards(ai, creature.turn, goal);
  const Vec3 way = Flat(goal - ai.position);
  const Vec3 step = Direction(way, {}) * std::min(speed / kTicksPerSecond, Length(way));
  ai.position = Slide(world.state.obstacles, creature.shape, ai.position, step);
  return Distance(ai.position, goal) <= task.distance;
}

}  // namespace

tree::Status StartMotion(World& world, Ai& ai, int32_t node) {
  const Task& task = TaskAt(world.state, ai, node);
  const std::optional<Vec3> goal = PositionOf(world.state, ai, task.place);
  if (!goal || ai.motion_node != kNone) return tree::Status::kFailed;
  if (task.kind == TaskKind::kMoveTo && Distance(ai.position, *goal) <= task.distance)
    return tree::Status::kSucceeded;
  ai.motion_node = node;
  if (task.animation.count > 0) {
    world.Emit({.kind = v1::EVENT_KIND_ACTION_STARTED,
                .actor = ai.id,
                .target = GoalActor(ai, task),
                .name = task.animation,
                .position = ai.position});
  }
  return tree::Status::kRunning;
}

void RunMotion(World& world, Ai& ai) {
  const Task& task = TaskAt(world.state, ai, ai.motion_node);
  const std::optional<Vec3> goal = PositionOf(world.state, ai, task.place);
  if (goal) {
    const bool done = task.kind == TaskKind::kMoveTo
                          ? WalkTowards(world, ai, task, *goal)
                          : TurnTowards(ai, CreatureOf(world.state, ai).turn, *goal);
    if (!done) return;
  }
  tree::FinishTask(ai.memory, ai.motion_node, goal.has_value());
  StopMotion(world, ai, !goal);
}

void StopMotion(World& world, Ai& ai, bool interrupted) {
  const Task& task = TaskAt(world.state, ai, ai.motion_node);
  ai.motion_node = kNone;
  AnnounceIntent(world, ai, task, ai.position, 0);
  if (task.animation.count == 0) return;
  world.Emit({.kind = v1::EVENT_KIND_ACTION_ENDED,
              .actor = ai.id,
              .name = task.animation,
              .position = ai.position,
              .interrupted = interrupted});
}

float SpeedOf(const State& state, const Ai& ai) { return ai.speed * PhaseOf(state, ai).speed_scale; }

// A tree's services lie together among the definition's.
void PushSpeed(const State& state, Ai& ai, int32_t service) {
  ai.speed_services.push_back(service - CreatureOf(state, ai).tree.services.front().service);
  ai.speed = state.definition->services[service].speed;
}

void PopSpeed(const State& state, Ai& ai, int32_t service) {
  const Creature& creature = CreatureOf(state, ai);
  const int32_t first = creature.tree.services.front().service;
  std::erase(ai.speed_services, service - first);
  ai.speed = ai.speed_services.empty() ? creature.speed
                                       : state.definition->services[first + ai.speed_services.back()].speed;
}

}  // namespace lairkeep::combat::sim
