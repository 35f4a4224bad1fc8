#include "combat/sim/places.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "combat/sim/actors.h"
#include "combat/sim/convert.h"
#include "combat/sim/portable_math.h"
#include "combat/sim/remains.h"
#include "common/base/errors.h"
#include "common/base/text.h"

namespace lairkeep::combat::sim {

std::optional<Location> LocationOf(const State& state, ActorId id) {
  const auto at = [&](Vec3 centre) {
    return Location{centre - Vec3{0, 0, ShapeOf(state, id).half_height}, id};
  };
  if (const Body* body = FindBody(state, id)) return at(body->position);
  const Remains* remains = FindRemains(state, id);
  return remains == nullptr ? std::nullopt : std::optional(at(remains->position));
}

Vec3 FacingOf(const State& state, ActorId id) {
  if (IsPlayer(id)) return Heading(state.players[PlayerIndex(id)].yaw);
  if (const Ai* ai = FindAi(state, id)) return ai->forward;
  const Remains* remains = FindRemains(state, id);
  return remains == nullptr ? state.script.facing : remains->forward;
}

Figure FigureOf(const State& state, const Location& location) {
  const Shape shape = location.actor == kNobody ? Shape{0, state.definition->players.shape.half_height}
                                                : ShapeOf(state, location.actor);
  return {location.point + Vec3{0, 0, shape.half_height}, shape};
}

Vec3 CentreAt(Vec3 point, Shape shape) { return InBounds(point + Vec3{0, 0, shape.half_height}); }

Vec3 InBounds(Vec3 point) {
  const auto held = [](float coordinate) { return std::clamp(coordinate, -kMaxCoordinate, kMaxCoordinate); };
  return {held(point.x), held(point.y), held(point.z)};
}

absl::Status PlacePoints(State& state, const v1::Setup& setup) {
  const std::vector<NamedPoints>& declared = state.definition->points;
  const Ai& boss = state.ais.front();
  const Vec3 origin = LocationOf(state, kBossActor)->point;
  if (state.definition->uses.formulas) state.script.facing = boss.forward;
  for (const NamedPoints& named : declared) {
    std::vector<Vec3>& placed = state.script.points.emplace_back();
    for (const Vec3 point : named.points) placed.push_back(InBounds(origin + Rotate(point, boss.forward)));
  }
  for (const v1::Points& given : setup.points()) {
    const auto named = std::ranges::find(declared, given.name(), &NamedPoints::name);
    if (named == declared.end()) {
      const auto name_of = [](std::string* out, const NamedPoints& each) { *out += each.name; };
      return InvalidField(
          "points", absl::StrCat("names ", Quoted(given.name()), ", and the boss file has [",
                                 absl::StrJoin(declared, ", ", name_of).substr(0, kMaxReasonBytes), "]"));
    }
    if (!named->is_list && given.positions_size() != 1) {
      return InvalidField("points", absl::StrCat("gives ", given.positions_size(), " positions for ",
                                                 Quoted(given.name()), ", which is one point"));
    }
    std::vector<Vec3>& placed = state.script.points[named - declared.begin()] = {};
    for (const v1::Vector& position : given.positions()) placed.push_back(FromMessage(position));
  }
  return absl::OkStatus();
}

}  // namespace lairkeep::combat::sim
