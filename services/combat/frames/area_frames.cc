#include "combat/frames/area_frames.h"

#include <cmath>

namespace lairkeep::combat::frames {

std::string HintName(v1::AreaHint hint) {
  constexpr const char* kHints[] = {"", "avoid", "stack", "spread", "soak"};  // In the order of AreaHint.
  return kHints[hint];
}

Json AreaFacts(const std::string& name, const std::string& caster_id, const std::string& target_id,
               const v1::AreaShape& shape) {
  constexpr const char* kKinds[] = {"circle", "circle", "ring",
                                    "cone",   "box",    "capsule"};  // In the order of ShapeKind.
  Json facts = {{"name", name}, {"kind", kKinds[shape.kind()]}, {"caster", caster_id}, {"on", target_id}};
  facts["hint"] = HintName(shape.kind() == v1::SHAPE_KIND_UNSPECIFIED ? v1::AREA_HINT_AVOID : shape.hint());
  if (shape.half_angle() > 0) facts["half_angle"] = Figure(shape.half_angle());
  if (shape.width() > 0) facts["width"] = Figure(shape.width());
  if (shape.has_offset()) facts["offset"] = {Figure(shape.offset().x()), Figure(shape.offset().y())};
  if (shape.speed() > 0) facts["speed"] = Figure(shape.speed());
  for (const v1::Vector& point : shape.path())
    facts["path"].push_back({std::llround(point.x()), std::llround(point.y())});
  return facts;
}

Json AreaPose(const v1::Vector& position, float yaw, float radius, const v1::AreaShape& shape) {
  Json pose = Json::array();
  for (const float number :
       {position.x(), position.y(), yaw, shape.kind() == v1::SHAPE_KIND_UNSPECIFIED ? radius : shape.radius(),
        shape.inner_radius(), shape.length()})
    pose.push_back(std::llround(number));
  return pose;
}

}  // namespace lairkeep::combat::frames
