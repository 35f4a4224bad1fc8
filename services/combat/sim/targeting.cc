#include "combat/sim/targeting.h"

#include "combat/sim/actors.h"
#include "combat/sim/navigation.h"

namespace lairkeep::combat::sim {
namespace {

// What a challenger's threat must exceed, in percent of the target's. The margin stops the boss from
// flicking between two players who are level.
constexpr double kMeleeTakeoverPercent = 110;
constexpr double kRangedTakeoverPercent = 130;

class Detector {
 public:
  Detector(const State& state, const Ai& ai, const Service& service)
      : state_(state),
        ai_(ai),
        service_(service),
        figure_(FigureOf(state, ai)),
        hunts_(service.hunts && state.rules.finds_paths()),
        approach_(hunts_ ? CreatureOf(state, ai).approach : 0) {}

  bool walks() const { return approach_ > 0; }

  bool IsNear(const Player& player) const { return RangeTo(player) <= service_.distance; }

  // Among the players that it notices and that are `eligible`, which is asked as seldom as can be.
  template <typename Eligible>
  const Player* Choose(Eligible eligible) const {
    const ActorId current = ActorAt(ai_, service_.key);
    const Player* target = IsPlayer(current) ? &state_.players[PlayerIndex(current)] : nullptr;
    if (target != nullptr && !((Notices(*target) || Remembers(*target)) && eligible(*target)))
      target = nullptr;
    if (target != nullptr && service_.targeting == Targeting::kFirstSeen) return target;

    const bool contested = target != nullptr && service_.targeting == Targeting::kThreat;
    const Player* best = target;
    for (const Player& player : state_.players) {
      if (&player == target || !Notices(player) || (contested && !MayTakeOver(player, *target))) continue;
      if ((best == nullptr || Outranks(player, *best)) && eligible(player)) best = &player;
    }
    return best;
  }

 private:
  const Standing& StandingOf(const Player& player) const { return ai_.standings[PlayerIndex(player.id)]; }
  double ThreatOf(const Player& player) const { return StandingOf(player).threat; }
  float RangeTo(const Player& player) const {
    return RangeBetween(state_, figure_, FigureOf(state_, player));
  }

  bool Notices(const Player& player) const {
    if (!player.exposed()) return false;
    if (hunts_ && StandingOf(player).provoked) return true;
    return IsNear(player) && (!walks() || StandingOf(player).lured ||
                              LeashAllows(TripOf(state_, ai_, FigureOf(state_, player), approach_)));
  }

  // The way round an obstacle may lead out of the radius, though the player has not gone.
  bool Remembers(const Player& target) const {
    return hunts_ && ai_.detoured && target.exposed() &&
           Range({ai_.noticed_from, figure_.shape}, FigureOf(state_, target)) <= service_.distance;
  }

  bool MayTakeOver(const Player& challenger, const Player& target) const {
    const bool in_melee = RangeTo(challenger) <= service_.melee_range;
    const double percent = in_melee ? kMeleeTakeoverPercent : kRangedTakeoverPercent;
    return ThreatOf(challenger) * 100 > ThreatOf(target) * percent;
  }

  bool Outranks(const Player& a, const Player& b) const {
    if (service_.targeting == Targeting::kFirstSeen) return false;
    if (service_.targeting == Targeting::kThreat && ThreatOf(a) != ThreatOf(b))
      return ThreatOf(a) > ThreatOf(b);
    return RangeTo(a) < RangeTo(b);
  }

  const State& state_;
  const Ai& ai_;
  const Service& service_;
  const Figure figure_;
  const bool hunts_;
  const float approach_;
};

}  // namespace

ActorId Detect(World& world, Ai& ai, const Service& service) {
  const Detector detector(world.state, ai, service);
  const auto reachable = [&](const Player& player) {
    return CanReach(world, ai, player.id, FigureOf(world.state, player));
  };
  const Player* best = detector.Choose([](const Player&) { return true; });
  if (best == nullptr) return kNobody;
  if (!detector.walks()) return best->id;
  if (const Player* other = reachable(*best) ? best : detector.Choose(reachable)) best = other;
  if (detector.IsNear(*best)) {
    ai.noticed_from = ai.position;
    ai.detoured = false;
  }
  return best->id;
}

}  // namespace lairkeep::combat::sim
