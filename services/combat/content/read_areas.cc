// Blasts, and areas of other shapes.
#include <algorithm>

#include "combat/content/read_effects.h"
#include "combat/content/readers.h"
#include "combat/sim/portable_math.h"

namespace lairkeep::combat::content {
namespace {

constexpr float kMaxTurnRate = 3'600;

// A shape's two measures, as a list or by their names.
std::pair<Field, Field> ReadMeasures(const Field& field, const char* first, const char* second) {
  if (field.is_map()) {
    Section section(field);
    return {section.Required(first), section.Required(second)};
  }
  if (const std::vector<Field> both = field.is_list() ? field.List(2) : std::vector<Field>();
      both.size() == 2)
    return {both[0], both[1]};
  field.Reject(std::string("must be [") + first + ", " + second + "]");
  return {field.Peek(first), field.Peek(second)};
}

sim::Outline ReadOutline(Section& section) {
  const std::string shapes[] = {"circle", "ring", "cone", "box", "capsule"};  // In the order of ShapeKind.
  const auto [shape, field] = section.OneOf(shapes);
  sim::Outline outline{static_cast<v1::ShapeKind>(std::max(shape, 0) + 1)};
  if (outline.kind == v1::SHAPE_KIND_CIRCLE) {
    outline.radius = field.Positive(kMaxCoordinate);
  } else if (outline.kind == v1::SHAPE_KIND_RING) {
    const auto [inner, outer] = ReadMeasures(field, "inner_radius", "radius");
    outline.radius = outer.Positive(kMaxCoordinate, kMaxCoordinate);
    outline.inner_radius = inner.Number(0, outline.radius);
  } else if (outline.kind == v1::SHAPE_KIND_CONE) {
    const auto [radius, half_angle] = ReadMeasures(field, "radius", "half_angle");
    outline.radius = radius.Positive(kMaxCoordinate);
    outline.half_angle = half_angle.Positive(180);
    outline.edge = sim::Heading(outline.half_angle);
  } else {
    const bool box = outline.kind == v1::SHAPE_KIND_BOX;
    const auto [length, across] = ReadMeasures(field, "length", box ? "width" : "radius");
    outline.length = length.Positive(kMaxCoordinate);
    (box ? outline.width : outline.radius) = across.Positive(kMaxCoordinate);
  }
  return outline;
}

// What blasts and areas share.
void ReadHitting(Context& context, Section& section, sim::Area& area) {
  area.delay = ReadSeconds(context, section.Optional("delay"), {.here = true});
  if (area.delay != sim::kNone && context.terms[area.delay].op == sim::Op::kConstant &&
      context.terms[area.delay].value == 0)
    area.delay = sim::kNone;
  area.cues = context.ReadCues(section.Optional("cues"));
  area.tags = context.GiveTags(section.Optional("tags"));
  area.dodgeable = section.Optional("dodgeable").Bool(true);
  area.detached = section.Optional("detached").Bool();
  const std::string hints[] = {"ignore", "avoid", "stack", "spread", "soak"};  // In the order of AreaHint.
  if (const int32_t hint = section.Optional("bots").Choice("hint", hints); hint >= 0)
    area.hint = static_cast<v1::AreaHint>(hint);
  area.effects = ReadEffects(context, section.Optional("do"),
                             {{.here = true, .hits = true}, area.name, area.cues, area.tags});
  if (area.dodgeable) WarnOfStaleReads(context, area.effects);
}

void ReadChanges(Context& context, Section& section, sim::Area& area) {
  const Field along = section.Optional("along");
  const Field speed = along.present() ? section.Required("speed") : section.Optional("speed");
  const Field seconds = section.Optional("seconds");
  const Field every = section.Optional("every");
  const Field grow_to = section.Optional("grow_to");
  const Field turn_rate = section.Optional("turn_rate");
  const Field follows = section.Optional("follows");
  const Field blocks_sight = section.Optional("blocks_sight");
  area.seconds = ReadPositiveSeconds(context, seconds, {.here = true});
  area.every_ticks = ReadPositiveTicks(every, 0);
  area.grow_to = grow_to.Positive(kMaxCoordinate, 0);
  area.turn_rate = turn_rate.Number(-kMaxTurnRate, kMaxTurnRate);
  area.speed = speed.Positive(kMaxCoordinate, 0);
  area.along = context.points.Find(along);
  area.follows = follows.Bool();
  area.blocks_sight = blocks_sight.Bool();
  context.definition.uses.screens |= area.blocks_sight;
  if (area.along >= 0 && !context.definition.points[area.along].is_list)
    along.Reject("must be a list of points");
  if (area.follows) speed.Reject(R"(cannot be given with "follows")");
  if (seconds.present() || along.present()) return;
  for (const Field* lasting : {&every, &grow_to, &turn_rate, &speed, &blocks_sight})
    lasting->Reject(R"(needs "seconds", as an area without that lands only once)");
}

sim::Area ReadArea(Context& context, const std::string& name, const Field& field) {
  Section section(field);
  sim::Area area{.name = context.Intern(name), .line = field.mark().line, .outline = ReadOutline(section)};
  area.height = section.Optional("height").Positive(kMaxCoordinate, 0);
  area.yaw = section.Optional("yaw").Number(-360, 360);
  if (const Field offset = section.Optional("offset"); offset.present()) area.offset = ReadPoint(offset);
  ReadChanges(context, section, area);
  area.max_hits = static_cast<int32_t>(section.Optional("max_hits").Integer(1, kMaxCount, 0));
  area.affects = ReadFormula(context, section.Optional("affects"), {.here = true, .measures_from_here = true},
                             {sim::Type::kActors});
  ReadHitting(context, section, area);
  area.on_pulse = ReadEffects(context, section.Optional("on_pulse"),
                              {{.here = true, .hits = true}, area.name, area.cues, area.tags});
  return area;
}

sim::Area ReadBlast(Context& context, const std::string& name, const Field& field) {
  Section section(field);
  sim::Area blast{.name = context.Intern(name), .line = field.mark().line};
  blast.damage = ReadAmount(
      context, field.Peek("do").present() ? section.Optional("damage") : section.Required("damage"), {});
  blast.falloff.minimum_damage = section.Optional("minimum_damage").Number(0, kMaxAmount);
  blast.outline.radius = blast.falloff.radius =
      section.Required("radius").Positive(kMaxCoordinate, kMaxCoordinate);
  blast.falloff.inner_radius = section.Optional("inner_radius").Number(0, blast.falloff.radius);
  blast.falloff.exponent = section.Optional("falloff").Number(0, kMaxFalloff, 1);
  blast.scaled = section.Optional("scaled").Bool(true);
  ReadHitting(context, section, blast);
  return blast;
}

}  // namespace

void DeclareAreas(Context& context, const Field& blasts, const Field& areas) {
  for (const auto& [name, entry] : blasts.Table()) context.blasts.Declare(name, entry.mark());
  for (const auto& [name, entry] : areas.Table()) {
    if (std::ranges::count(context.blasts.all(), name) > 0) entry.Reject("is also the name of a blast");
    if (entry.Peek("along").present()) context.travelling_areas.insert(name);
    context.areas.Declare(name, entry.mark());
  }
}

void ReadAreas(Context& context, const Field& blasts, const Field& areas) {
  for (const auto& [name, entry] : blasts.Table())
    context.definition.areas.push_back(ReadBlast(context, name, entry));
  for (const auto& [name, entry] : areas.Table())
    context.definition.areas.push_back(ReadArea(context, name, entry));
}

}  // namespace lairkeep::combat::content
