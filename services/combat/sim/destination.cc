#include "combat/sim/destination.h"

#include <algorithm>
#include <cmath>

#include "combat/sim/limits.h"

namespace lairkeep::combat::sim {
namespace {

// Samples follow the shapes of this many obstacles, and are checked against all.
constexpr size_t kMostSampledObstacles = 8;
// A sample lies this far from a shadow's edge, at the corner that casts it.
constexpr double kShadowMargin = 0.5;
// Sixteen directions.
constexpr Spot kCompass[] = {{1, 0},  {5, 2},   {1, 1},   {2, 5},   {0, 1},  {-2, 5}, {-1, 1}, {-5, 2},
                             {-1, 0}, {-5, -2}, {-1, -1}, {-2, -5}, {0, -1}, {2, -5}, {1, -1}, {5, -2}};

Wall WallUnder(const Box& box) { return {Spot::Under(box.min), Spot::Under(box.max)}; }

}  // namespace

Destination::Destination(std::span<const Box> obstacles, const Trip& trip, double radius, int64_t& work)
    : trip_(trip), goal_(Spot::Under(trip.goal.centre)), radius_(radius), work_(work) {
  work_ += std::ssize(obstacles);
  const Wall surroundings = Wall{goal_, goal_}.Grown(radius + trip.walker.shape.radius);
  for (const Box& box : obstacles) {
    if (box.max.x < surroundings.min.x || box.min.x > surroundings.max.x || box.max.y < surroundings.min.y ||
        box.min.y > surroundings.max.y || box.is_step())
      continue;
    screens_.push_back(box);
    if (box.Blocks(trip.walker)) walls_.push_back(Wall::Around(box, trip.walker));
  }
  work_ += 8 * std::ssize(screens_);
  std::ranges::stable_sort(walls_, {}, [&](const Wall& wall) { return wall.DistanceTo(goal_); });
  std::ranges::stable_sort(screens_, {}, [&](const Box& box) { return WallUnder(box).DistanceTo(goal_); });
}

bool Destination::Holds(Spot spot) const {
  work_ += 1 + std::ssize(walls_) + std::ssize(screens_);
  const Vec3 position = spot.At(trip_.walker.centre.z);
  return std::max(std::abs(spot.x), std::abs(spot.y)) <= kMaxCoordinate && trip_.Allows(position) &&
         std::ranges::none_of(walls_, [&](const Wall& wall) { return wall.Holds(spot); }) &&
         InSight(screens_, {position, trip_.walker.shape}, trip_.goal);
}

Spot Destination::OnRimTowards(Spot spot) const {
  const double distance = Distance(spot, goal_);
  const double share = distance == 0 ? 0 : radius_ / distance;
  return {goal_.x + (spot.x - goal_.x) * share, goal_.y + (spot.y - goal_.y) * share};
}

std::optional<Spot> Destination::EntryFrom(Spot spot) const {
  const Spot entry = Distance(spot, goal_) <= radius_ ? spot : OnRimTowards(spot);
  return Holds(entry) ? std::optional(entry) : std::nullopt;
}

// The nearest free spot is level with the goal or with a wall's face, in each of the two axes.
void Destination::SampleAlongWalls(std::vector<Spot>& spots) const {
  std::vector<double> xs = {goal_.x};
  std::vector<double> ys = {goal_.y};
  for (const Wall& wall : std::span(walls_).first(std::min(walls_.size(), kMostSampledObstacles))) {
    const Wall faces = wall.Grown(SkinOf(trip_.walker.shape));
    xs.insert(xs.end(), {faces.min.x, faces.max.x});
    ys.insert(ys.end(), {faces.min.y, faces.max.y});
  }
  const auto half_chord = [&](double offset) { return std::sqrt(radius_ * radius_ - offset * offset); };
  std::erase_if(xs, [&](double x) { return std::abs(x - goal_.x) > radius_; });
  std::erase_if(ys, [&](double y) { return std::abs(y - goal_.y) > radius_; });
  for (const double x : xs) {
    for (const double y : ys) {
      if (Distance({x, y}, goal_) <= radius_) spots.push_back({x, y});
    }
    spots.insert(spots.end(),
                 {{x, goal_.y - half_chord(x - goal_.x)}, {x, goal_.y + half_chord(x - goal_.x)}});
  }
  for (const double y : ys)
    spots.insert(spots.end(),
                 {{goal_.x - half_chord(y - goal_.y), y}, {goal_.x + half_chord(y - goal_.y), y}});
}

void Destination::SampleShadowEdges(std::vector<Spot>& spots) const {
  for (const Box& box : std::span(screens_).first(std::min(screens_.size(), kMostSampledObstacles))) {
    const Wall outline = WallUnder(box).Grown(kShadowMargin);
    for (const double x : {outline.min.x, outline.max.x}) {
      for (const double y : {outline.min.y, outline.max.y}) spots.push_back(OnRimTowards({x, y}));
    }
  }
}

std::vector<Spot> Destination::Samples() const {
  std::vector<Spot> spots;
  for (const Spot way : kCompass) spots.push_back(OnRimTowards({goal_.x + way.x, goal_.y + way.y}));
  if (trip_.leash > 0) spots.push_back(OnRimTowards(Spot::Under(trip_.home.centre)));
  SampleAlongWalls(spots);
  SampleShadowEdges(spots);
  std::erase_if(spots, [&](Spot spot) { return !Holds(spot); });
  return spots;
}

}  // namespace lairkeep::combat::sim
