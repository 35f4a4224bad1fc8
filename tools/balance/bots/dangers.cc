#include "tools/balance/bots/dangers.h"

#include <algorithm>

#include "combat/sim/actors.h"
#include "combat/sim/limits.h"
#include "combat/sim/portable_math.h"

namespace lairkeep::combat::bots {
namespace {

constexpr float kSafeMargin = 60;  // Kept between itself and the edge of a danger.
constexpr int64_t kLookAheadTicks = kTicksPerSecond;
constexpr int64_t kLookAheadStep = 3;

v1::AreaHint HintOf(const v1::Hazard& hazard) {
  if (hazard.has_shape()) return hazard.shape().hint();
  return sim::IsAiName(hazard.caster_id()) ? v1::AREA_HINT_AVOID : v1::AREA_HINT_UNSPECIFIED;
}

// Where it will lie after going on for that long, if it keeps its course.
sim::Patch PatchOf(const v1::Hazard& hazard, int64_t now, int64_t ticks_on = 0) {
  const v1::AreaShape& shape = hazard.shape();
  const Vec3 position = sim::FromMessage(hazard.position());
  if (!hazard.has_shape()) return {{.radius = hazard.radius()}, position};
  sim::Outline outline{shape.kind(),   shape.radius(), shape.inner_radius(),
                       shape.length(), shape.width(),  shape.half_angle()};
  if (shape.kind() == v1::SHAPE_KIND_CONE) outline.edge = sim::Heading(shape.half_angle());
  if (shape.grow_to() > 0) {
    const auto left =
        static_cast<float>(std::max<int64_t>(hazard.expire_tick() - std::max(now, hazard.end_tick()), 1));
    outline = outline.Resized(outline.size() + (shape.grow_to() - outline.size()) *
                                                   std::min(static_cast<float>(ticks_on) / left, 1.0F));
  }
  const float seconds = static_cast<float>(ticks_on) / kTicksPerSecond;
  const Vec3 forward = sim::Heading(hazard.yaw() + shape.turn_rate() * seconds);
  return {
      outline,
      position + forward * (shape.speed() * seconds) + sim::Rotate(sim::FromMessage(shape.offset()), forward),
      forward};
}

Dangers::Rally RallyOf(const v1::Hazard& hazard, int64_t now) {
  const sim::Patch patch = PatchOf(hazard, now);
  const sim::Outline& outline = patch.outline;
  if (outline.kind == v1::SHAPE_KIND_CIRCLE) return {patch.centre, outline.radius / 2};
  return {patch.centre + patch.forward * ((outline.size() + outline.inner_radius) / 2), 1};
}

}  // namespace

Dangers::Dangers(const v1::Encounter& encounter, const v1::Actor& me,
                 absl::FunctionRef<bool(const v1::Hazard&)> notices)
    : encounter_(encounter), me_(me) {
  for (const v1::Hazard& hazard : encounter.hazards()) {
    const v1::AreaHint hint = HintOf(hazard);
    if (hint == v1::AREA_HINT_UNSPECIFIED || hint == v1::AREA_HINT_SOAK || !notices(hazard)) continue;
    const bool carries = hazard.shape().follows() && hazard.target_id() == me.actor_id();
    if (hint == v1::AREA_HINT_STACK) {
      if (!carries && !rally_ && !HoldsTheBoss(encounter, me)) rally_ = RallyOf(hazard, encounter.tick());
    } else if (carries) {
      KeepFromOthers(hazard);
    } else if (hint == v1::AREA_HINT_AVOID || !HoldsTheBoss(encounter, me)) {
      Avoid(hazard);
    }
  }
  ShareSoaks(notices);
}

void Dangers::Avoid(const v1::Hazard& hazard) {
  const v1::AreaShape& shape = hazard.shape();
  const int64_t now = encounter_.tick();
  const int64_t starts = std::max(hazard.end_tick(), now);
  const bool changes = shape.speed() > 0 || shape.turn_rate() != 0 || shape.grow_to() > 0;
  if (!changes)
    return dangers_.push_back(
        {PatchOf(hazard, now), hazard.dodgeable() && hazard.expire_tick() == 0 ? hazard.end_tick() : 0});
  for (int64_t ticks_on = 0; ticks_on <= std::min(kLookAheadTicks, hazard.expire_tick() - starts);
       ticks_on += kLookAheadStep) {
    sim::Patch patch = PatchOf(hazard, now, ticks_on);
    // A small, quick one would otherwise leave gaps between its places.
    if (shape.speed() > 0 && shape.kind() == v1::SHAPE_KIND_CIRCLE) {
      patch.outline.kind = v1::SHAPE_KIND_CAPSULE;
      patch.outline.length = shape.speed() * kLookAheadStep / kTicksPerSecond;
    }
    const bool passes = shape.grow_to() == 0 || shape.kind() == v1::SHAPE_KIND_RING;
    dangers_.push_back({patch, hazard.dodgeable() && passes ? starts + ticks_on : 0});
  }
}

void Dangers::KeepFromOthers(const v1::Hazard& hazard) {
  for (const v1::Actor& other : encounter_.actors()) {
    if (IsLivingPlayer(other) && &other != &me_)
      dangers_.push_back({{{.radius = hazard.radius()}, Where(other)}});
  }
}

void Dangers::ShareSoaks(absl::FunctionRef<bool(const v1::Hazard&)> notices) {
  std::vector<const v1::Actor*> taken;
  for (const v1::Hazard& hazard : encounter_.hazards()) {
    if (HintOf(hazard) != v1::AREA_HINT_SOAK) continue;
    const Rally rally = RallyOf(hazard, encounter_.tick());
    const v1::Actor* nearest = nullptr;
    for (const v1::Actor& player : encounter_.actors()) {
      if (!IsLivingPlayer(player) || player.stunned() || HoldsTheBoss(encounter_, player) ||
          std::ranges::count(taken, &player) > 0)
        continue;
      if (nearest == nullptr || Distance(Where(player), rally.place) < Distance(Where(*nearest), rally.place))
        nearest = &player;
    }
    taken.push_back(nearest);
    if (nearest == &me_ && notices(hazard)) rally_ = rally;
  }
}

int Dangers::At(Vec3 place) const {
  return static_cast<int>(std::ranges::count_if(dangers_, [&](const Danger& danger) {
    return danger.patch.GapTo(place) < me_.radius() + kSafeMargin;
  }));
}

bool Dangers::IsAboutToHit(Vec3 place) const {
  return std::ranges::any_of(dangers_, [&](const Danger& danger) {
    return danger.dodge_tick != 0 && danger.dodge_tick - encounter_.tick() <= kLongestTurnTicks &&
           danger.patch.GapTo(place) <= me_.radius();
  });
}

}  // namespace lairkeep::combat::bots
