// What AI actors hurt players with.
#include <algorithm>
#include <tuple>

#include "combat/content/read_effects.h"
#include "combat/content/readers.h"
#include "combat/sim/limits.h"

namespace lairkeep::combat::content {
namespace {

// The keys "from" and "to", within an attack of `length` ticks.
std::pair<int32_t, int32_t> ReadWindow(Section& section, int32_t length) {
  const Field from = section.Optional("from");
  const Field to = section.Optional("to");
  const int32_t from_tick = ReadTicks(from);
  const int32_t to_tick = to.present() ? ReadPositiveTicks(to) : length;
  if (to_tick > length) to.Reject("is after the end of the attack");
  if (from_tick >= to_tick) from.Reject("must be at least a tick (1/30 s) before the window's end");
  return {from_tick, std::max(to_tick, from_tick + 1)};
}

sim::EffectList ReadHitEffects(Context& context, Section& section, const Owner& owner) {
  const sim::EffectList list = ReadEffects(context, section.Optional("do"), owner);
  WarnOfStaleReads(context, list);
  return list;
}

sim::Strike ReadHit(Context& context, const Field& field, const Owner& attack) {
  Section section(field);
  const int32_t box = context.hit_boxes.Find(section.Required("box"));
  const auto [from_tick, to_tick] = ReadWindow(section, attack.ticks);
  const bool has_effects =
      field.Peek("do").present() || (box >= 0 && context.definition.hit_boxes[box].effects.count > 0);
  return {.from_tick = from_tick,
          .to_tick = to_tick,
          .box = box,
          .damage =
              ReadAmount(context, has_effects ? section.Optional("damage") : section.Required("damage"), {}),
          .effects = ReadHitEffects(context, section, {{}, attack.name, attack.cues, attack.tags})};
}

sim::Strike ReadTimedBlast(Context& context, const Field& field, int32_t length) {
  Section section(field);
  const int32_t blast = context.blasts.Find(section.Required("blast"));
  const Field at = section.Optional("at");
  const int32_t tick = ReadTicks(at);
  if (tick >= length) at.Reject("must be before the end of the attack");
  return {.from_tick = tick,
          .to_tick = tick + 1,
          .blast = blast,
          .where = ReadPlace(context, section.Optional("where"), sim::kSelf)};
}

sim::Lunge ReadLunge(const Field& field, int32_t length) {
  if (!field.present()) return {};
  Section section(field);
  const float distance = section.Required("distance").Number(-kMaxCoordinate, kMaxCoordinate);
  const auto [from_tick, to_tick] = ReadWindow(section, length);
  return {from_tick, to_tick, distance / static_cast<float>(to_tick - from_tick)};
}

sim::Attack ReadAttack(Context& context, const std::string& name, const Field& field) {
  Section section(field);
  sim::Attack attack{.name = context.Intern(name)};
  // With no length, windows are not measured against one.
  attack.ticks = ReadPositiveTicks(section.Required("seconds"), kMaxSeconds);
  attack.animation = context.Intern(section.Optional("animation").Name(name));
  attack.cues = context.ReadCues(section.Optional("cues"));
  attack.tags = context.GiveTags(section.Optional("tags"));
  const Owner owner{{}, attack.name, attack.cues, attack.tags, attack.ticks};
  for (const Field& hit : section.Optional("hits").List(kMaxHitsPerAttack)) {
    attack.strikes.push_back(ReadHit(context, hit, owner));
  }
  for (const Field& blast : section.Optional("blasts").List(kMaxHitsPerAttack)) {
    attack.strikes.push_back(ReadTimedBlast(context, blast, attack.ticks));
  }
  attack.lunge = ReadLunge(section.Optional("lunge"), attack.ticks);
  if (const Field track = section.Optional("track"); track.present()) {
    Section window(track, "to");
    std::tie(attack.track_from_tick, attack.track_to_tick) = ReadWindow(window, attack.ticks);
  }
  attack.effects = ReadEffects(context, section.Optional("do"), owner);
  return attack;
}

}  // namespace

void DeclareHitBoxes(Context& context, const Field& field) {
  for (const auto& [name, entry] : field.Table()) context.hit_boxes.Declare(name, entry.mark());
}

void ReadHitBoxes(Context& context, const Field& field) {
  for (const auto& [name, entry] : field.Table()) {
    Section section(entry);
    sim::Capsule capsule{.start = ReadPoint(section.Required("start"))};
    const Field end = section.Optional("end");
    capsule.end = end.present() ? ReadPoint(end) : capsule.start;
    capsule.radius = section.Required("radius").Positive(kMaxCoordinate);
    const float reach = std::max(Length(capsule.start), Length(capsule.end)) + capsule.radius;
    const Texts label = context.Intern(name);
    context.definition.hit_boxes.push_back(
        {label, capsule, reach, ReadHitEffects(context, section, {.name = label})});
  }
}

void ReadAttacks(Context& context, const Field& field) {
  for (const auto& [name, entry] : field.Table()) {
    context.definition.attacks.push_back(ReadAttack(context, name, entry));
    context.attacks.Declare(name, entry.mark());
  }
}

}  // namespace lairkeep::combat::content
