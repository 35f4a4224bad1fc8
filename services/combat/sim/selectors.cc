#include "combat/sim/selectors.h"

#include <algorithm>
#include <utility>

#include "combat/sim/actors.h"
#include "combat/sim/readings.h"
#include "combat/sim/remains.h"
#include "combat/sim/sight.h"

namespace lairkeep::combat::sim {
namespace {

// A selector, with what is the same for every candidate worked out.
class Query {
 public:
  Query(const Evaluator& evaluator, const Selector& selector)
      : evaluator_(evaluator), world_(evaluator.world()), state_(world_.state), selector_(selector) {
    if (selector.of != kNone) origin_ = evaluator.Place(selector.of);
    if (origin_) figure_ = FigureOf(state_, *origin_);
    within_ = evaluator.Number(selector.within, 0, kMaxAmount);
    beyond_ = evaluator.Number(selector.beyond, 0, kMaxAmount);
    if (selector.except != kNone) except_ = evaluator.Actors(selector.except);
  }

  bool Passes(const Body& body) const {
    world_.work.Charge(1 + except_.size() / 8);
    if (world_.work.exhausted() || (selector_.of != kNone && !origin_)) return false;
    return InPool(body.id) && std::ranges::count(except_, body.id) == 0 && HasClass(body.id) &&
           HasAuras(body) && IsPlaced(body) && evaluator_.About(body.id).Holds(selector_.condition);
  }

  // The lowest comes first.
  float Rank(const Body& body) const {
    const auto health = static_cast<float>(body.health / body.max_health);
    switch (selector_.order) {
      case Order::kNearest:
        return RangeTo(body);
      case Order::kFarthest:
        return -RangeTo(body);
      case Order::kThreat:
        return -ThreatOf(state_, body.id,
                         origin_ && origin_->actor < 0 ? origin_->actor : evaluator_.scope().self);
      case Order::kLowestHealth:
        return health;
      case Order::kHighestHealth:
        return -health;
      default:
        return static_cast<float>(evaluator_.random().Fraction());
    }
  }

 private:
  float RangeTo(const Body& body) const { return Range(figure_, FigureOf(state_, body)); }

  bool InPool(ActorId id) const {
    switch (selector_.pool) {
      case Pool::kPlayers:
        return IsPlayer(id);
      case Pool::kAdds:
        return id < kBossActor && (selector_.creature == kNone || CreatureIndex(id) == selector_.creature);
      default:
        return true;
    }
  }

  bool HasClass(ActorId id) const {
    return !selector_.classes ||
           (IsPlayer(id) && (*selector_.classes)[state_.characters[PlayerIndex(id)].player_class]);
  }

  bool HasAuras(const Body& body) const {
    const auto has = [&](int32_t set) { return StacksOf(world_, AurasOf(state_, body.id), set) > 0; };
    return (selector_.with == kNone || has(selector_.with)) &&
           (selector_.without == kNone || !has(selector_.without));
  }

  bool IsPlaced(const Body& body) const {
    if (selector_.within != kNone && RangeTo(body) > within_) return false;
    if (selector_.beyond != kNone && RangeTo(body) <= beyond_) return false;
    if (!selector_.in_sight) return true;
    world_.work.Charge(state_.obstacles.size());
    return HasSight(world_, figure_, FigureOf(state_, body)) == *selector_.in_sight;
  }

  const Evaluator& evaluator_;
  World& world_;
  const State& state_;
  const Selector& selector_;
  std::optional<Location> origin_;
  Figure figure_;
  float within_ = 0;
  float beyond_ = 0;
  ActorList except_;
};

}  // namespace

ActorList Select(const Evaluator& evaluator, const Selector& selector) {
  World& world = evaluator.world();
  const State& state = world.state;
  if (world.work.exhausted()) return {};
  const Query query(evaluator, selector);
  absl::InlinedVector<std::pair<float, ActorId>, 16> ranked;
  const auto consider = [&](const Body& body) {
    const bool hidden = body.is(kUntargetable) && AreEnemies(evaluator.scope().self, body.id);
    if (body.alive() == selector.dead || !IsPresent(body) || hidden || !query.Passes(body)) return;
    ranked.emplace_back(selector.order == Order::kArrival ? 0 : query.Rank(body), body.id);
  };
  if (selector.pool == Pool::kGiven) {
    for (const ActorId id : evaluator.Actors(selector.given)) {
      if (const Body* body = FindBody(state, id)) consider(*body);
    }
  } else {
    if (selector.pool != Pool::kPlayers) std::ranges::for_each(state.ais, consider);
    if (selector.pool != Pool::kAdds) std::ranges::for_each(state.players, consider);
  }
  world.work.Charge(state.ais.size() / 8 + state.players.size() / 8 + 2 * ranked.size());

  const size_t skip = std::min<size_t>(evaluator.Count(selector.skip, 0), ranked.size());
  const size_t end = std::min<size_t>(skip + evaluator.Count(selector.count, kMaxCount), ranked.size());
  if (selector.order != Order::kArrival) {
    // Adds count down from the boss, and players count up.
    std::ranges::partial_sort(ranked, ranked.begin() + end, {}, [](const std::pair<float, ActorId>& entry) {
      return std::tuple(entry.first, IsPlayer(entry.second), std::abs(entry.second));
    });
  }
  ActorList chosen;
  for (size_t index = skip; index < end; ++index) chosen.push_back(ranked[index].second);
  return chosen;
}

bool Passes(const Evaluator& evaluator, const Selector& selector, ActorId id) {
  const Body* body = FindBody(evaluator.world().state, id);
  return body != nullptr && !evaluator.world().work.exhausted() && Query(evaluator, selector).Passes(*body);
}

}  // namespace lairkeep::combat::sim
