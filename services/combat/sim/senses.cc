#include "combat/sim/senses.h"

#include <cmath>

#include "combat/sim/actors.h"
#include "combat/sim/evaluator.h"
#include "combat/sim/navigation.h"
#include "combat/sim/sight.h"
#include "combat/sim/triggers.h"

namespace lairkeep::combat::sim {
namespace {

// The formula has no roll.
std::optional<Location> LocateFormula(World& world, const Ai& ai, Place place) {
  const Scope scope{.self = ai.id, .subject = ai.id};
  return Evaluator(world, scope).Place(FormulaOf(place));
}

bool FormulaHolds(World& world, const Ai& ai, int32_t condition) {
  const uint64_t occasion = static_cast<uint64_t>(world.state.tick) << 32 | static_cast<uint64_t>(condition);
  tree::Random random = tree::RandomFor(~ai.memory.chance_seed, occasion);
  const Scope scope{.self = ai.id, .subject = ai.id};
  return Evaluator(world, scope, random).Holds(world.definition.conditions[condition].formula);
}

}  // namespace

void Pull(World& world, ActorId puller) {
  world.state.awaits_pull = false;
  world.state.reset_tick = world.state.tick;
  StartTimers(world, world.state.ais.front());
  Fire(world, {Happening::kPulled, kBossActor, puller});
}

ActorId ActorAtPlace(World& world, const Ai& ai, Place place) {
  if (place >= kHome) return place >= 0 ? ActorAt(ai, place) : kNobody;
  return LocateFormula(world, ai, place).value_or(Location()).actor;
}

std::optional<Figure> FigureAt(World& world, const Ai& ai, Place place) {
  const State& state = world.state;
  if (place >= 0) {
    const Body* body = FindBody(state, ActorAt(ai, place));
    return body == nullptr ? std::nullopt : std::optional(FigureOf(state, *body));
  }
  const Shape shape = CreatureOf(state, ai).shape;
  if (place >= kHome) return Figure{place == kSelf ? ai.position : ai.home, shape};
  const std::optional<Location> location = LocateFormula(world, ai, place);
  if (!location) return std::nullopt;
  return location->actor == kNobody ? Figure{CentreAt(location->point, shape), shape}
                                    : FigureOf(state, *location);
}

void Remember(World& world, Ai& ai, int32_t key, float value) {
  if (key == kTargetKey && ai.memory.blackboard[key] != value) {
    world.Emit(
        {.kind = v1::EVENT_KIND_TARGET_CHANGED, .actor = ai.id, .target = static_cast<ActorId>(value)});
    if (ai.id == kBossActor && value != kNobody && world.state.awaits_pull)
      Pull(world, static_cast<ActorId>(value));
  }
  tree::SetKey(CreatureOf(world.state, ai).tree, ai.memory, key, value);
}

void Forget(World& world, ActorId id) {
  for (Ai& ai : world.state.ais) {
    for (int32_t key = 0; key < std::ssize(world.definition.keys); ++key) {
      const bool names_it = world.definition.keys[key].type == KeyType::kActor && ActorAt(ai, key) == id;
      if (names_it && ai.alive()) Remember(world, ai, key, kNobody);
    }
  }
}

Side SideOf(const Ai& ai, Vec3 point, float ahead) {
  const Vec3 offset = point - ai.position;
  const float leftward = Leftward(offset, ai.forward);
  if (Dot(offset, ai.forward) > 0 && std::abs(leftward) <= ahead) return Side::kAhead;
  return leftward > 0 ? Side::kLeft : Side::kRight;
}

bool Holds(World& world, Ai& ai, int32_t index) {
  const State& state = world.state;
  const Condition& condition = world.definition.conditions[index];
  if (condition.kind == ConditionKind::kFormula) return FormulaHolds(world, ai, index);
  const std::optional<Figure> place = FigureAt(world, ai, condition.place);
  if (!place) return false;
  switch (condition.kind) {
    case ConditionKind::kInRange: {
      const float range = RangeBetween(state, FigureOf(state, ai), *place);
      return range >= condition.min && range <= condition.max;
    }
    case ConditionKind::kReachable:
      return CanReach(world, ai, ActorAtPlace(world, ai, condition.place), *place);
    case ConditionKind::kInSight:
      world.work.Charge(state.obstacles.size());
      return HasSight(world, FigureOf(state, ai), *place);
    default:
      break;
  }
  const Vec3 axis = Rotate(condition.axis, ai.forward);
  return Dot(Direction(Flat(place->centre - ai.position), axis), axis) >= condition.min_cosine;
}

}  // namespace lairkeep::combat::sim
