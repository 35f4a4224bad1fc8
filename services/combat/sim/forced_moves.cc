#include "combat/sim/forced_moves.h"

#include <algorithm>

#include "combat/sim/actors.h"
#include "combat/sim/motion.h"
#include "combat/sim/places.h"
#include "combat/sim/stride.h"

namespace lairkeep::combat::sim {
namespace {

// A push goes in this many slides, so that it cannot get round a wall by going first one way and then the
// other.
constexpr int kSlidesOfAPush = 32;

Vec3 GoalOf(World& world, const Body& body, const Effect& effect, const Step& step) {
  const State& state = world.state;
  const Shape shape = ShapeOf(state, body.id);
  if (effect.manner == Manner::kUsual) return CentreAt(step.place, shape);
  const Vec3 way = Flat(step.place - body.position);
  const float pull = effect.distance == kNone ? Length(way) : std::min(step.amount, Length(way));
  const Vec3 push = effect.manner == Manner::kToward
                        ? Direction(way, {}) * pull
                        : Direction(way, FacingOf(state, body.id)) * -step.amount;
  if (state.obstacles.empty()) return InBounds(body.position + push);
  world.work.Charge(kSlidesOfAPush * state.obstacles.size());
  Vec3 goal = body.position;
  for (int slide = 0; slide < kSlidesOfAPush; ++slide) {
    const Vec3 wanted = goal + push * (1.0F / kSlidesOfAPush);
    goal = Slide(state.obstacles, shape, goal, wanted - goal);
    // It stops at a wall, so that the game can show the move as a straight line.
    if (Distance(goal, wanted) > 1) break;
  }
  return goal;
}

void Put(World& world, Body& body, Vec3 position) {
  if (!IsPlayer(body.id)) return Displace(world.state, static_cast<Ai&>(body), position, world.shown_tick());
  body.position = position;
}

void SetCarried(const State& state, Body& body, bool carried) {
  if (IsPlayer(body.id)) BankStride(state, static_cast<Player&>(body));
  body.flags = static_cast<uint8_t>(carried ? body.flags | kCarried : body.flags & ~kCarried);
  if (IsPlayer(body.id)) static_cast<Player&>(body).stride = 0;
}

}  // namespace

void StartForcedMove(World& world, Body& body, const Effect& effect, const Step& step) {
  State& state = world.state;
  const ForcedMove move{body.id, GoalOf(world, body, effect, step), state.tick, state.tick + step.ticks};
  world.Emit({.kind = v1::EVENT_KIND_FORCED_MOVE,
              .actor = step.scope.self,
              .target = body.id,
              .name = effect.name,
              .position = move.goal,
              .end_tick = move.end_tick});
  if (state.external_movement && !IsPlayer(body.id)) return;
  StopForcedMove(world, body);
  SetCarried(state, body, step.ticks > 0);
  if (step.ticks > 0) {
    state.script.moves.push_back(move);
    return world.WakeAt(state.tick + 1);
  }
  Put(world, body, move.goal);
  // A teleport hits nobody on the way.
  if (Ai* ai = FindAi(state, body.id)) ai->swept = {ai->position, ai->forward};
}

void StopForcedMove(World& world, Body& body) {
  if (!body.is(kCarried)) return;
  world.work.Charge(world.state.script.moves.size() / 4);
  std::erase_if(world.state.script.moves, [&](const ForcedMove& move) { return move.actor == body.id; });
  SetCarried(world.state, body, false);
}

void RunForcedMoves(World& world) {
  State& state = world.state;
  std::erase_if(state.script.moves, [&](const ForcedMove& move) {
    Body* body = FindBody(state, move.actor);
    if (body == nullptr || state.tick == move.start_tick) return body == nullptr;
    const int32_t left = move.end_tick - state.tick;
    Put(world, *body,
        left <= 0 ? move.goal
                  : body->position + (move.goal - body->position) * (1 / static_cast<float>(left + 1)));
    if (left <= 0) SetCarried(state, *body, false);
    return left <= 0;
  });
}

}  // namespace lairkeep::combat::sim
