#include "combat/sim/area_motion.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "combat/sim/actors.h"
#include "combat/sim/places.h"
#include "combat/sim/portable_math.h"

namespace lairkeep::combat::sim {
namespace {

constexpr int kMostAreaAdvances = 256;
constexpr int kWallSearchSteps = 10;
// A projectile flies this far above its position, so that it clears what a walker steps over.
constexpr Vec3 kFlightHeight{0, 0, kStepHeight + 1};

void Follow(const State& state, const Area& area, Hazard& hazard) {
  const Body* body = FindBody(state, hazard.target);
  if (body == nullptr || !body->alive() || !IsPresent(*body)) return;
  hazard.position = LocationOf(state, body->id)->point;
  if (!area.is_oriented()) return;
  const std::optional<Location> faced = LocationOf(state, hazard.toward);
  const Vec3 way = faced ? Flat(faced->point - hazard.position) : FacingOf(state, body->id);
  if (hazard.toward == kNobody || (faced && Length(way) >= 1)) hazard.yaw = WrapYaw(YawOf(way) + area.yaw);
}

void Travel(World& world, const Area& area, Hazard& hazard) {
  const std::vector<Vec3>& points = world.state.script.points[area.along];
  float left = area.speed * static_cast<float>(world.state.tick - hazard.land_tick) / kTicksPerSecond;
  world.work.Charge(points.size());
  hazard.position = points.back();
  for (size_t leg = 1; leg < points.size(); ++leg) {
    const Vec3 way = points[leg] - points[leg - 1];
    if (left >= Length(way)) {
      left -= Length(way);
      continue;
    }
    hazard.position = points[leg - 1] + Direction(way, {}) * left;
    hazard.yaw = WrapYaw(YawOf(way) + area.yaw);
    return;
  }
}

bool Fly(World& world, const Area& area, Hazard& hazard) {
  const std::vector<Box>& obstacles = world.state.obstacles;
  const Vec3 from = hazard.position;
  const Vec3 heading = Heading(StanceOf(area, hazard, world.state.tick).yaw);
  const Vec3 step = Vec3{heading.x, heading.y, hazard.climb} * (area.speed / kTicksPerSecond);
  const auto is_clear = [&](float share) {
    world.work.Charge(obstacles.size());
    return !Shielded(obstacles, from + kFlightHeight, from + kFlightHeight + step * share);
  };
  const bool clear = is_clear(1);
  float share = clear ? 1 : 0;
  float part = 1;
  for (int search = 0; search < kWallSearchSteps && !clear; ++search) {
    part /= 2;
    if (is_clear(share + part)) share += part;
  }
  hazard.position = InBounds(from + step * share);
  return clear;
}

// 0 or less if they touch.
float GapBetween(const Area& area, const Patch& patch, const Figure& figure) {
  const float flat = patch.GapTo(figure.centre) - figure.shape.radius;
  if (area.height == 0) return flat;
  const float head = figure.centre.z + figure.shape.half_height;
  return std::max({flat, figure.feet() - (patch.centre.z + area.height), patch.centre.z - head});
}

}  // namespace

Stance StanceOf(const Area& area, const Hazard& hazard, int32_t tick) {
  Stance stance{hazard.position, hazard.yaw, area.outline.size()};
  const int32_t elapsed = std::max(tick - hazard.land_tick, 0);
  if (area.turn_rate != 0)
    stance.yaw += static_cast<float>(std::remainder(double{area.turn_rate} * elapsed / kTicksPerSecond, 360));
  if (area.grow_to > 0 && hazard.end_tick > hazard.land_tick) {
    const float share = static_cast<float>(elapsed) / static_cast<float>(hazard.end_tick - hazard.land_tick);
    stance.size += (area.grow_to - stance.size) * std::min(share, 1.0F);
  }
  return stance;
}

Patch PatchOf(const Area& area, Stance stance) {
  Patch patch{area.grow_to > 0 ? area.outline.Resized(stance.size) : area.outline, stance.position};
  if (area.outline.is_round() && area.offset == Vec3{}) return patch;
  patch.forward = Heading(stance.yaw);
  patch.centre = InBounds(stance.position + Rotate(area.offset, patch.forward));
  return patch;
}

bool MoveArea(World& world, const Area& area, Hazard& hazard) {
  if (area.follows) Follow(world.state, area, hazard);
  if (area.along != kNone && world.state.tick >= hazard.land_tick) Travel(world, area, hazard);
  return !area.is_projectile() || world.state.tick <= hazard.land_tick || Fly(world, area, hazard);
}

int32_t TravelTicks(const State& state, const Area& area) {
  const std::vector<Vec3>& points = state.script.points[area.along];
  double length = 0;
  for (size_t leg = 1; leg < points.size(); ++leg) length += Distance(points[leg], points[leg - 1]);
  return static_cast<int32_t>(
      std::clamp<double>(std::ceil(length * kTicksPerSecond / area.speed), 1, kMaxFightTicks));
}

// No point of the area moves further than `travel` in all. So while the gap is g, it is safe to go on by g.
std::optional<float> FirstTouch(World& world, const Area& area, Stance from, const Patch& last, Stance to,
                                const Figure& figure) {
  const float last_gap = GapBetween(area, last, figure);
  if (from != to) {
    const float turn = WrapYaw(to.yaw - from.yaw);
    const float arm = Length(area.offset) + area.outline.Resized(std::max(from.size, to.size)).Extent();
    const float travel = Distance(from.position, to.position) + std::abs(to.size - from.size) +
                         arm * std::abs(turn) * std::numbers::pi_v<float> / 180;
    float gone = 0;
    for (int advance = 0; advance < kMostAreaAdvances && gone < travel && last_gap <= travel; ++advance) {
      world.work.Charge(4);
      const float share = gone / travel;
      const Stance stance{from.position + (to.position - from.position) * share, from.yaw + turn * share,
                          from.size + (to.size - from.size) * share};
      const float gap = GapBetween(area, PatchOf(area, stance), figure);
      if (gap <= 0) return share;
      gone += std::max(gap, figure.shape.radius / 2);
    }
  }
  if (last_gap > 0) return std::nullopt;
  return 1;
}

}  // namespace lairkeep::combat::sim
