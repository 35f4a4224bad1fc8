#include "combat/sim/motion.h"

#include <algorithm>

#include "combat/sim/actors.h"
#include "combat/sim/navigation.h"
#include "combat/sim/senses.h"
#include "combat/sim/trail.h"

namespace lairkeep::combat::sim {
namespace {

// How far a goal may drift before the game server hears of it again.
constexpr float kIntentTolerance = 50;

void AnnounceIntent(World& world, Ai& ai, ActorId goal_id, Vec3 goal, float within, float speed) {
  if (speed == ai.intent_speed && (speed == 0 || Distance(goal, ai.intent_goal) <= kIntentTolerance)) return;
  ai.intent_goal = goal;
  ai.intent_speed = speed;
  world.Emit({.kind = v1::EVENT_KIND_MOVE_INTENT,
              .actor = ai.id,
              .target = goal_id,
              .amount = speed,
              .position = goal,
              .radius = within});
}

Way WayOf(World& world, Ai& ai, const Task& task, const Figure& goal) {
  const State& state = world.state;
  if (task.flies || !state.rules.finds_paths())
    return Distance(ai.position, goal.centre) <= task.distance ? Way::kArrived : Way::kStraight;
  const Way way =
      ChooseWay(world, ai, ActorAtPlace(world, ai, task.place), TripOf(state, ai, goal, task.distance));
  if (way == Way::kNone) world.Mark({.kind = Note::Kind::kStuck, .actor = ai.id, .position = ai.position});
  return way;
}

// Over and through whatever is in the way. Returns whether it has arrived.
bool FlyStraight(State& state, Ai& ai, Vec3 goal, float within, float stride) {
  TurnTowards(ai, CreatureOf(state, ai).turn, goal);
  const Vec3 way = goal - ai.position;
  Displace(state, ai, Length(way) <= stride ? goal : ai.position + Direction(way, {}) * stride, state.tick);
  return Distance(ai.position, goal) <= within;
}

void WalkStraight(State& state, Ai& ai, Vec3 goal, float stride) {
  const Creature& creature = CreatureOf(state, ai);
  TurnTowards(ai, creature.turn, goal);
  const Vec3 way = Flat(goal - ai.position);
  const Vec3 step = Direction(way, {}) * std::min(stride, Length(way));
  // With paths, the way is known to be clear.
  const std::span<const Box> obstacles = state.rules.finds_paths() ? std::span<const Box>() : state.obstacles;
  MoveTo(state, ai, Slide(obstacles, creature.shape, ai.position, step), state.tick);
}

void FollowRoute(State& state, Ai& ai, float stride) {
  std::vector<Vec3>& corners = ai.route.corners;
  if (corners.empty()) return;
  TurnTowards(ai, CreatureOf(state, ai).turn, corners.back());
  Vec3 position = ai.position;
  for (; !corners.empty() && Distance(position, corners.back()) <= stride; corners.pop_back()) {
    stride -= Distance(position, corners.back());
    position = corners.back();
  }
  if (!corners.empty()) position = position + Direction(corners.back() - position, {}) * stride;
  MoveTo(state, ai, position, state.tick);
}

tree::Status Walk(World& world, Ai& ai, const Task& task, const Figure& goal) {
  State& state = world.state;
  const Way way = WayOf(world, ai, task, goal);
  if (way == Way::kArrived) return tree::Status::kSucceeded;
  if (way == Way::kNone) return tree::Status::kFailed;
  const float speed = SpeedOf(state, ai);
  if (state.external_movement) {
    AnnounceIntent(world, ai, ActorAtPlace(world, ai, task.place), goal.centre, task.distance, speed);
    return tree::Status::kRunning;
  }
  if (task.flies)
    return FlyStraight(state, ai, goal.centre, task.distance, speed / kTicksPerSecond)
               ? tree::Status::kSucceeded
               : tree::Status::kRunning;
  way == Way::kStraight ? WalkStraight(state, ai, goal.centre, speed / kTicksPerSecond)
                        : FollowRoute(state, ai, speed / kTicksPerSecond);
  const Figure walker = FigureOf(state, ai);
  const bool arrived = RangeBetween(state, walker, goal) <= task.distance &&
                       (!state.rules.finds_paths() || CanSee(state, walker, goal));
  return arrived ? tree::Status::kSucceeded : tree::Status::kRunning;
}

tree::Status Advance(World& world, Ai& ai, const Task& task) {
  const std::optional<Figure> goal = FigureAt(world, ai, task.place);
  if (!goal) return tree::Status::kFailed;
  if (task.kind == TaskKind::kMoveTo) return Walk(world, ai, task, *goal);
  const bool faces = TurnTowards(ai, CreatureOf(world.state, ai).turn, goal->centre);
  return faces ? tree::Status::kSucceeded : tree::Status::kRunning;
}

}  // namespace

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

tree::Status StartMotion(World& world, Ai& ai, int32_t node) {
  const Task& task = TaskAt(world.state, ai, node);
  const std::optional<Figure> goal = FigureAt(world, ai, task.place);
  if (!goal || ai.motion_node != kNone) return tree::Status::kFailed;
  if (task.kind == TaskKind::kMoveTo) {
    world.work.Charge(world.state.obstacles.size() / 4);
    const Way way = WayOf(world, ai, task, *goal);
    if (way == Way::kArrived) return tree::Status::kSucceeded;
    if (way == Way::kNone) return tree::Status::kFailed;
  }
  ai.motion_node = node;
  if (task.animation.count > 0) {
    world.Emit({.kind = v1::EVENT_KIND_ACTION_STARTED,
                .actor = ai.id,
                .target = ActorAtPlace(world, ai, task.place),
                .name = task.animation,
                .position = ai.position});
  }
  return tree::Status::kRunning;
}

void RunMotion(World& world, Ai& ai) {
  const tree::Status status = Advance(world, ai, TaskAt(world.state, ai, ai.motion_node));
  if (status == tree::Status::kRunning) return;
  tree::FinishTask(ai.memory, ai.motion_node, status == tree::Status::kSucceeded);
  StopMotion(world, ai, status == tree::Status::kFailed);
}

void StopMotion(World& world, Ai& ai, bool interrupted) {
  const Task& task = TaskAt(world.state, ai, ai.motion_node);
  ai.motion_node = kNone;
  AnnounceIntent(world, ai, ActorAtPlace(world, ai, task.place), ai.position, task.distance, 0);
  if (task.animation.count == 0) return;
  world.Emit({.kind = v1::EVENT_KIND_ACTION_ENDED,
              .actor = ai.id,
              .name = task.animation,
              .position = ai.position,
              .interrupted = interrupted});
}

bool ComeHome(World& world, Ai& ai) {
  const Figure figure = FigureOf(world.state, ai);
  const float leash = world.definition.leash;
  const float within = leash > 0 ? std::min(kDefaultWithin, leash / 2) : kDefaultWithin;
  // A navigation mesh stops an agent as soon as its edge is within the distance.
  const float near = within + (leash > 0 ? std::min(figure.shape.radius, leash / 2) : figure.shape.radius);
  const bool home = Range(figure, {ai.home, figure.shape}) <= near;
  AnnounceIntent(world, ai, kNobody, home ? ai.position : ai.home, within,
                 home ? 0 : SpeedOf(world.state, ai));
  return home;
}

void Displace(State& state, Ai& ai, Vec3 position, int32_t tick) {
  if (position == ai.position) return;
  ai.route = {};
  MoveTo(state, ai, position, tick);
}

float SpeedOf(const State& state, const Ai& ai) {
  return ai.held() ? 0 : ai.speed * PhaseOf(state, ai).speed_scale * (1 + ai.speed_change);
}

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
