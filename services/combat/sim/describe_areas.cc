#include "combat/sim/actors.h"
#include "combat/sim/area_motion.h"
#include "combat/sim/areas.h"
#include "combat/sim/convert.h"
#include "combat/sim/describe.h"
#include "combat/sim/portable_math.h"

namespace lairkeep::combat::sim {

void DescribeShape(const State& state, const AreaFacts& facts, ActorId causer, float size,
                   v1::AreaShape& shape) {
  const Area& area = state.definition->areas[facts.area];
  const Outline outline = area.outline.Resized(size);
  shape.set_kind(outline.kind);
  shape.set_radius(outline.radius);
  shape.set_inner_radius(outline.inner_radius);
  shape.set_half_angle(outline.half_angle);
  shape.set_length(outline.length);
  shape.set_width(outline.width);
  shape.set_height(area.height);
  if (area.offset != Vec3{}) Fill(area.offset, *shape.mutable_offset());
  shape.set_grow_to(area.grow_to);
  shape.set_turn_rate(area.turn_rate);
  shape.set_speed(area.speed);
  shape.set_climb(facts.climb * area.speed);
  if (area.along != kNone) {
    for (const Vec3 point : state.script.points[area.along]) Fill(point, *shape.add_path());
  }
  shape.set_follows(area.follows);
  shape.set_toward_id(NameOf(state, facts.toward));
  shape.set_blocks_sight(area.blocks_sight);
  shape.set_hint(HintOf(area, causer));
}

void DescribeHazard(const State& state, const Hazard& hazard, v1::Hazard& message) {
  const Area& area = state.definition->areas[hazard.area];
  const Stance stance = StanceOf(area, hazard, state.tick);
  message.set_name(state.definition->Text(area.name));
  Fill(hazard.position, *message.mutable_position());
  message.set_radius(Length(area.offset) + area.outline.Resized(stance.size).Extent());
  message.set_end_tick(hazard.land_tick);
  message.set_area_id(hazard.id);
  message.set_caster_id(NameOf(state, hazard.causer));
  message.set_target_id(NameOf(state, hazard.target));
  message.set_start_tick(hazard.start_tick);
  message.set_dodgeable(area.dodgeable);
  if (area.is_blast()) return;
  DescribeShape(state, {hazard.area, hazard.toward, stance.yaw, hazard.climb}, hazard.causer, stance.size,
                *message.mutable_shape());
  message.set_yaw(WrapYaw(stance.yaw));
  message.set_expire_tick(hazard.end_tick);
}

}  // namespace lairkeep::combat::sim
