#include "combat/sim/areas.h"

#include <algorithm>
#include <limits>

#include "combat/sim/actors.h"
#include "combat/sim/area_motion.h"
#include "combat/sim/area_pulses.h"
#include "combat/sim/evaluator.h"
#include "combat/sim/portable_math.h"
#include "combat/sim/senses.h"

namespace lairkeep::combat::sim {
namespace {

constexpr float kSteepestClimb = 10;

void AnnounceArea(World& world, v1::EventKind kind, const Hazard& hazard, bool interrupted = false) {
  const Area& area = world.definition.areas[hazard.area];
  Event event{.kind = kind, .actor = hazard.causer, .name = area.name, .position = hazard.position};
  event.interrupted = interrupted;
  event.area_id = hazard.id;
  if (kind == v1::EVENT_KIND_AREA_ENDED) return world.Emit(event);
  if (kind != v1::EVENT_KIND_BLAST)
    event.end_tick = kind == v1::EVENT_KIND_TELEGRAPH ? hazard.land_tick : hazard.end_tick;
  if (kind == v1::EVENT_KIND_TELEGRAPH || !area.is_blast()) event.target = hazard.target;
  event.radius = Length(area.offset) + area.outline.Extent();
  if (!area.is_blast()) event.area = {hazard.area, hazard.toward, hazard.yaw, hazard.climb};
  world.Emit(event);
}

// Returns whether there was room for it.
bool AddHazard(World& world, Hazard hazard, int32_t delay_ticks) {
  State& state = world.state;
  const Area& area = world.definition.areas[hazard.area];
  const auto is_blast = [&](const Hazard& each) { return world.definition.areas[each.area].is_blast(); };
  if (state.hazards.size() == kMaxHazards) return false;
  if (area.is_blast() && state.hazards.size() >= kMaxBlasts) {
    world.work.Charge(state.hazards.size() / 8);
    if (std::ranges::count_if(state.hazards, is_blast) >= int64_t{kMaxBlasts}) return false;
  }
  hazard.id = state.hazards_started = state.hazards_started % std::numeric_limits<int32_t>::max() + 1;
  hazard.start_tick = state.tick;
  hazard.land_tick = state.tick + delay_ticks;
  if (area.detached) hazard.attack_tick = 0;
  if (area.is_blast() && area.scaled && hazard.causer == kBossActor)
    hazard.scale = PhaseOf(state, state.ais.front()).damage_scale;
  state.hazards.push_back(std::move(hazard));
  if (delay_ticks > 0) AnnounceArea(world, v1::EVENT_KIND_TELEGRAPH, state.hazards.back());
  return true;
}

void Finish(World& world, Hazard& hazard) {
  hazard.done = true;
  world.finished_hazards = world.unsettled = true;
}

// A pulse runs effects, which may add hazards. So this holds an index, and no reference across one.
void RunArea(World& world, size_t index) {
  State& state = world.state;
  const auto hazard = [&]() -> Hazard& { return state.hazards[index]; };
  const Area& area = world.definition.areas[hazard().area];
  const bool starts = hazard().pulse_tick == 0;
  Stance before = StanceOf(area, hazard(), state.tick - 1);
  const bool stopped = area.moves() && !MoveArea(world, area, hazard());
  if (state.tick < hazard().land_tick) return;
  if (starts) {
    if (!world.work.Spend(0, SpenderOf(area, hazard()))) return;
    AnnounceArea(world, area.lasts() ? v1::EVENT_KIND_AREA_STARTED : v1::EVENT_KIND_BLAST, hazard());
    if (HintOf(area, hazard().causer) != v1::AREA_HINT_UNSPECIFIED)
      world.Mark({Note::Kind::kAreaLanded, hazard().area, hazard().id});
  }
  const bool expires = state.tick >= hazard().end_tick;
  if (starts || (hazard().pulse_tick <= state.tick && (area.is_continuous() || !expires))) {
    hazard().pulse_tick = state.tick + std::max(area.every_ticks, 1);
    if (starts || !area.is_continuous()) before = StanceOf(area, hazard(), state.tick);
    Pulse(world, index, before);
  }
  const bool spent = area.max_hits > 0 && hazard().hits >= area.max_hits;
  if (hazard().done || !(expires || stopped || spent)) return;
  Finish(world, hazard());
  if (area.lasts()) AnnounceArea(world, v1::EVENT_KIND_AREA_ENDED, hazard());
  if (area.is_continuous()) ClosePulse(world, hazard(), hazard().hits);
}

}  // namespace

void StartArea(World& world, int32_t area, const Step& step) {
  const Area& spec = world.definition.areas[area];
  Hazard hazard{.area = area, .causer = step.scope.self, .position = step.place, .target = step.who};
  hazard.attack_tick = step.scope.attack_tick;
  if (spec.is_oriented()) hazard.yaw = WrapYaw(YawOf(step.aim) + spec.yaw);
  if (spec.follows) hazard.toward = step.other;
  if (const float run = Length(Flat(step.aim)); spec.is_projectile() && run > 0)
    hazard.climb = std::clamp(step.aim.z / run, -kSteepestClimb, kSteepestClimb);
  auto ticks = static_cast<int32_t>(step.amount);
  if (spec.along != kNone) {
    const std::vector<Vec3>& points = world.state.script.points[spec.along];
    world.work.Charge(points.size());
    ticks = std::min(TravelTicks(world.state, spec), ticks > 0 ? ticks : kMaxFightTicks);
    hazard.position = points.front();
    hazard.target = kNobody;
    hazard.yaw = WrapYaw(YawOf(points[std::min<size_t>(points.size() - 1, 1)] - points.front()) + spec.yaw);
  }
  if (spec.lasts()) hazard.end_tick = world.state.tick + step.ticks + std::max(ticks, 1);
  if (AddHazard(world, std::move(hazard), step.ticks) && step.ticks == 0)
    world.Queue({.kind = Job::Kind::kHazard, .index = world.state.hazards_started}, spec.line);
}

void StartBlast(World& world, const Ai& ai, int32_t blast, Place where, int32_t attack_tick) {
  const std::optional<Figure> place = FigureAt(world, ai, where);
  if (!place) return;
  Hazard hazard{
      .area = blast, .causer = ai.id, .position = place->centre, .target = ActorAtPlace(world, ai, where)};
  hazard.attack_tick = attack_tick;
  if (where != kSelf && where != kHome) hazard.position.z = place->feet();
  const Scope scope{.self = ai.id, .subject = hazard.target, .here = hazard.position};
  AddHazard(world, std::move(hazard), Evaluator(world, scope).Ticks(world.definition.areas[blast].delay));
}

void RunAreas(World& world) {
  const State& state = world.state;
  const size_t count = state.hazards.size();
  for (size_t index = 0; index < count && !world.work.exhausted(); ++index) {
    const Hazard& hazard = state.hazards[index];
    const bool due = state.tick >= (hazard.pulse_tick == 0 ? hazard.land_tick
                                                           : std::min(hazard.pulse_tick, hazard.end_tick));
    if (!hazard.done && (due || world.definition.areas[hazard.area].moves())) RunArea(world, index);
  }
}

void LandNewArea(World& world, int32_t id) {
  const std::vector<Hazard>& hazards = world.state.hazards;
  world.work.Charge(hazards.size() / 8);
  const auto hazard = std::ranges::find(hazards, id, &Hazard::id);
  if (hazard != hazards.end() && !hazard->done && hazard->pulse_tick == 0)
    RunArea(world, hazard - hazards.begin());
}

void CancelAreas(World& world, const Ai& ai) {
  world.work.Charge(world.state.hazards.size() / 8 + world.state.script.delayed.size() / 4);
  std::erase_if(world.state.script.delayed, [&](const Delayed& delayed) {
    const Effect& effect = world.definition.effects[delayed.effect];
    return delayed.count == 0 && effect.verb == Verb::kArea &&
           !world.definition.areas[effect.index].detached && delayed.scope.self == ai.id &&
           delayed.scope.attack_tick == ai.attack_start_tick;
  });
  for (Hazard& hazard : world.state.hazards) {
    if (hazard.done || hazard.causer != ai.id || hazard.attack_tick != ai.attack_start_tick) continue;
    Finish(world, hazard);
    const bool announced = hazard.land_tick > hazard.start_tick || hazard.pulse_tick != 0;
    const bool landed_whole = hazard.pulse_tick != 0 && hazard.end_tick == 0;
    if (announced && !landed_whole)
      AnnounceArea(world, v1::EVENT_KIND_AREA_ENDED, hazard, /*interrupted=*/true);
  }
}

v1::AreaHint HintOf(const Area& area, ActorId causer) {
  const bool harms =
      !IsPlayer(causer) && area.affects == kNone && (area.is_blast() || area.effects.count > 0);
  return area.hint.value_or(harms ? v1::AREA_HINT_AVOID : v1::AREA_HINT_UNSPECIFIED);
}

}  // namespace lairkeep::combat::sim
