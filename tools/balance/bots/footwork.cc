#include "tools/balance/bots/footwork.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "combat/sim/paths.h"
#include "combat/sim/portable_math.h"

namespace lairkeep::combat::bots {
namespace {

constexpr float kReachUsed = 0.7F;  // It stands this far inside its reach, as enemies move.
constexpr float kEscapeDistances[] = {60, 130, 220, 330, 470, 650, 900, 1250, 1700, 2300};
constexpr size_t kBearings = 16;

Vec3 Bearing(size_t index) {
  static const std::array<Vec3, kBearings> compass = [] {
    std::array<Vec3, kBearings> ways;
    for (size_t each = 0; each < kBearings; ++each)
      ways[each] = sim::Heading(360 * static_cast<float>(each) / kBearings);
    return ways;
  }();
  return compass[index % kBearings];
}

class Footwork {
 public:
  Footwork(const v1::Actor& me, std::span<const sim::Box> obstacles, const Dangers& dangers, float length)
      : figure_(FigureOf(me)),
        here_(figure_.centre),
        obstacles_(obstacles),
        dangers_(dangers),
        length_(length) {}

  // To the nearest place that is safe, and of those the nearest to `anchor`. Failing that, to the safest.
  Vec3 Escape(Vec3 anchor) const {
    std::tuple<int, float, float> least{dangers_.At(here_), 0, 0};
    Vec3 best = here_;
    for (const float distance : kEscapeDistances) {
      for (size_t bearing = 0; bearing < kBearings; ++bearing) {
        const Vec3 spot = here_ + Bearing(bearing) * distance;
        const std::tuple cost{dangers_.At(spot), distance, Distance(spot, anchor)};
        if (cost >= least || Shielded(obstacles_, here_, spot)) continue;
        least = cost;
        best = spot;
      }
      if (std::get<0>(least) == 0) break;
    }
    return best == here_ ? here_
                         : Walk(Direction(best - here_, {}) * std::min(length_, Distance(best, here_)));
  }

  // Until it is `within` of the goal's centre, and sees it. With no way there, it gets as near as it can.
  Stride Approach(const sim::Figure& goal, float within) const {
    const float to_go =
        InSight(obstacles_, figure_, goal) ? Length(Flat(goal.centre - here_)) - within : length_;
    if (to_go <= 1) return {here_};
    const sim::Trip trip{
        figure_,
        {{goal.centre.x, goal.centre.y, OverlapInHeight(figure_, goal) ? goal.centre.z : here_.z},
         goal.shape},
        within};
    const Vec3 straight = Direction(Flat(goal.centre - here_), {}) * std::min(to_go, length_);
    if (IsStraight(obstacles_, trip)) return {AroundDanger(Walk(straight))};
    int64_t work = 0;
    const auto path = FindPath(obstacles_, trip, work);
    if (!path) return {AroundDanger(Walk(straight)), true};
    if (path->empty()) return {here_};
    // One leg a turn, as a pose that cut the corner would be corrected.
    const Vec3 leg = path->front() - here_;
    return {AroundDanger(Length(leg) <= length_ ? path->front() : here_ + Direction(leg, {}) * length_)};
  }

 private:
  // Against a wall, it follows the wall to its right.
  Vec3 Walk(Vec3 step) const {
    const Vec3 goal = Slide(obstacles_, figure_.shape, here_, step);
    return Distance(goal, here_) >= Length(step) / 4
               ? goal
               : Slide(obstacles_, figure_.shape, here_, {-step.y, step.x, 0});
  }

  // It skirts what it would walk into, or else waits.
  Vec3 AroundDanger(Vec3 to) const {
    if (dangers_.At(to) == 0) return to;
    for (const size_t turn : {size_t{2}, kBearings - 2, size_t{3}, kBearings - 3, size_t{4}}) {
      const Vec3 aside = Walk(sim::Rotate(to - here_, Bearing(turn)));
      if (dangers_.At(aside) == 0) return aside;
    }
    return here_;
  }

  const sim::Figure figure_;
  const Vec3 here_;
  const std::span<const sim::Box> obstacles_;
  const Dangers& dangers_;
  const float length_;
};

}  // namespace

Stride ChooseStride(const v1::Actor& me, std::span<const sim::Box> obstacles, const Dangers& dangers,
                    const std::optional<Choice>& wanted, float length) {
  if (length <= 0) return {Where(me)};
  const Footwork footwork(me, obstacles, dangers, length);
  const std::optional<Dangers::Rally>& rally = dangers.rally();
  if (dangers.At(Where(me)) > 0)
    return {footwork.Escape(rally ? rally->place : Where(wanted ? *wanted->target : me))};
  if (rally)
    return footwork.Approach({{rally->place.x, rally->place.y, Where(me).z}, {1, me.half_height()}},
                             rally->within);
  if (!wanted) return {Where(me)};
  return footwork.Approach(FigureOf(*wanted->target),
                           wanted->target->radius() + wanted->attack->reach() * kReachUsed);
}

}  // namespace lairkeep::combat::bots
