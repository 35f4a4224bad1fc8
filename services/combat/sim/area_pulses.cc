#include "combat/sim/area_pulses.h"

#include <algorithm>
#include <tuple>

#include "combat/sim/actors.h"
#include "combat/sim/areas.h"
#include "combat/sim/damage.h"
#include "combat/sim/evaluator.h"
#include "combat/sim/hits.h"
#include "combat/sim/verbs.h"

namespace lairkeep::combat::sim {
namespace {

struct Victim {
  ActorId id = kNobody;
  float when = 0;  // Within the tick.
  float distance = 0;
  std::optional<float> damage;
};

// Large enough never to allocate.
using Victims = absl::InlinedVector<Victim, kMaxPlayers + kMaxAiActors>;

Scope ScopeOf(const Hazard& hazard, Vec3 centre, int32_t hits) {
  return {.self = hazard.causer,
          .subject = hazard.target,
          .attack_tick = hazard.attack_tick,
          .here = centre,
          .hits = static_cast<float>(hits)};
}

template <typename Visit>
void ForEachCandidate(World& world, const Area& area, const Scope& scope, Visit visit) {
  const State& state = world.state;
  if (area.affects != kNone) {
    for (const ActorId id : Evaluator(world, scope).Actors(area.affects)) {
      if (const Body* body = FindBody(state, id); body != nullptr && IsPresent(*body)) visit(*body);
    }
  } else if (IsPlayer(scope.self)) {
    for (const Ai& ai : state.ais) {
      if (ai.alive() && !ai.is(kUntargetable) && CheckHurtable(state, ai.id).ok()) visit(ai);
    }
  } else {
    for (const Player& player : state.players) {
      if (player.exposed()) visit(player);
    }
  }
}

void FindBlasted(World& world, const Area& area, const Hazard& hazard, Victims& victims) {
  const Scope scope = ScopeOf(hazard, hazard.position, 0);
  ForEachCandidate(world, area, scope, [&](const Body& body) {
    Falloff falloff = area.falloff;
    falloff.base_damage = area.damage == kNone ? 1 : AmountOf(world, area.damage, hazard.causer, body.id);
    const std::optional<float> damage = BlastDamage(world, body, hazard.position, falloff);
    if (damage)
      victims.push_back(
          {.id = body.id,
           .damage = area.damage == kNone ? std::nullopt : std::optional(*damage * hazard.scale)});
  });
}

void FindTouched(World& world, const Area& area, const Hazard& hazard, Stance before, const Patch& patch,
                 Victims& victims) {
  const State& state = world.state;
  const Stance now = StanceOf(area, hazard, state.tick);
  ForEachCandidate(world, area, ScopeOf(hazard, patch.centre, 0), [&](const Body& body) {
    const Figure figure = FigureOf(state, body);
    const std::optional<float> when = FirstTouch(world, area, before, patch, now, figure);
    if (!when || std::ranges::binary_search(hazard.struck, body.id)) return;
    // Its edge may reach through a thin wall.
    world.work.Charge(area.is_projectile() ? state.obstacles.size() : 0);
    if (area.is_projectile() && !CanSee(state, {before.position}, figure)) return;
    victims.push_back({body.id, *when, Distance(Flat(figure.centre), Flat(before.position))});
  });
  if (area.max_hits == 0 || std::ssize(victims) <= area.max_hits - hazard.hits) return;
  std::ranges::sort(victims, {},
                    [](const Victim& each) { return std::tuple(each.when, each.distance, each.id); });
  victims.resize(static_cast<size_t>(std::max(area.max_hits - hazard.hits, 0)));
}

bool IsFailure(const State& state, v1::AreaHint hint, int32_t hits) {
  if (hint == v1::AREA_HINT_STACK) return 2 * hits <= std::ranges::count_if(state.players, &Player::fighting);
  return hint == v1::AREA_HINT_SOAK ? hits == 0 : hint == v1::AREA_HINT_SPREAD && hits > 1;
}

}  // namespace

void Pulse(World& world, size_t index, Stance before) {
  State& state = world.state;
  Hazard& hazard = state.hazards[index];
  const Area& area = world.definition.areas[hazard.area];
  if (!world.work.Spend(IsPlayer(hazard.causer) ? state.ais.size() : state.players.size(),
                        SpenderOf(area, hazard)))
    return;
  const Patch patch = PatchOf(area, StanceOf(area, hazard, state.tick));
  Victims victims;
  area.is_blast() ? FindBlasted(world, area, hazard, victims)
                  : FindTouched(world, area, hazard, before, patch, victims);
  auto hits = static_cast<int32_t>(victims.size());
  if (area.max_hits > 0 || area.is_continuous()) hazard.hits += hits;
  if (area.is_continuous()) {
    hits = hazard.hits;
    for (const Victim& victim : victims)
      hazard.struck.insert(std::ranges::lower_bound(hazard.struck, victim.id), victim.id);
  }
  Scope scope = ScopeOf(hazard, patch.centre, hits);
  const Hit hit{.tick = state.tick, .causer = hazard.causer, .area = hazard.area, .area_id = hazard.id};
  // From here on, `hazard` may have moved.
  for (const Victim& victim : victims) {
    Hit own = hit;
    own.damage = victim.damage;
    scope.subject = victim.id;
    DealHit(world, std::move(own), {area.effects}, scope, area.dodgeable);
  }
  if (!area.is_continuous()) ClosePulse(world, state.hazards[index], hits);
}

void ClosePulse(World& world, const Hazard& hazard, int32_t hits) {
  const Area& area = world.definition.areas[hazard.area];
  if (world.events.wants_node_runs && IsFailure(world.state, HintOf(area, hazard.causer), hits))
    world.Mark({Note::Kind::kAreaFailed, hazard.area, hazard.id});
  if (area.on_pulse.count == 0) return;
  const State& state = world.state;
  const Scope scope = ScopeOf(hazard, PatchOf(area, StanceOf(area, hazard, state.tick)).centre, hits);
  // It runs after the victims' lists, also if one of those waits for a dodge.
  int32_t due_tick = 0;
  for (const Lag& lag : state.lags) {
    world.work.Charge(1 + lag.waiting.size() / 4);
    for (const Hit& hit : lag.waiting) {
      if (hit.area_id == hazard.id && !hit.steps.empty())
        due_tick = std::max(due_tick, hit.tick + state.rewind_ticks);
    }
  }
  due_tick > 0 ? PutOff(world, {due_tick, area.on_pulse.first, scope, area.on_pulse.count})
               : world.Queue(area.on_pulse, scope);
}

}  // namespace lairkeep::combat::sim
