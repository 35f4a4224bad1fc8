#include "combat/sim/save_script.h"

#include <algorithm>

#include "combat/sim/save_points.h"

namespace lairkeep::combat::sim {
namespace {

void StoreScope(const Scope& scope, saved::Scope& out) {
  out.set_self(scope.self);
  out.set_subject(scope.subject);
  out.set_source(scope.source);
  out.set_attack_tick(scope.attack_tick);
  StorePoint(scope.here, *out.mutable_here());
  out.set_hits(scope.hits);
  out.set_amount(scope.amount);
  for (const Vec3 name : scope.names) StorePoint(name, *out.mutable_names());
}

bool LoadScope(const saved::Scope& in, Scope& scope) {
  scope = {in.self(), in.subject(), in.source(), in.attack_tick(), {}, in.hits(), in.amount()};
  std::vector<Vec3> names;
  if (!LoadPoints(in.names(), names) || names.size() > kMaxNames) return false;
  std::ranges::copy(names, scope.names.begin());
  return LoadPoint(in.here(), scope.here);
}

void StoreStep(const Step& step, saved::Step& out) {
  out.set_effect(step.effect);
  StoreScope(step.scope, *out.mutable_scope());
  out.set_waits(step.waits);
  out.set_who(step.who);
  out.set_other(step.other);
  out.set_amount(step.amount);
  out.set_ticks(step.ticks);
  StorePoint(step.place, *out.mutable_place());
  StorePoint(step.aim, *out.mutable_aim());
}

bool LoadStep(const saved::Step& in, Step& step) {
  step = {in.effect(), {}, in.waits(), in.who(), in.other(), in.amount(), in.ticks()};
  return LoadScope(in.scope(), step.scope) && LoadPoint(in.place(), step.place) &&
         LoadPoint(in.aim(), step.aim);
}

}  // namespace

void StoreAuras(const std::vector<HeldAura>& auras, google::protobuf::RepeatedPtrField<saved::Aura>& out) {
  for (const HeldAura& held : auras) {
    saved::Aura& entry = *out.Add();
    entry.set_aura(held.aura);
    entry.set_caster(held.caster);
    entry.set_stacks(held.stacks);
    entry.set_end_tick(held.end_tick);
    entry.set_pulse_tick(held.pulse_tick);
  }
}

std::vector<HeldAura> LoadAuras(const google::protobuf::RepeatedPtrField<saved::Aura>& in) {
  std::vector<HeldAura> auras;
  for (const saved::Aura& entry : in)
    auras.push_back({entry.aura(), entry.caster(), entry.stacks(), entry.end_tick(), entry.pulse_tick()});
  return auras;
}

void StoreHit(const Hit& hit, saved::Hit& out) {
  out.set_tick(hit.tick);
  out.set_causer(hit.causer);
  out.set_attack(hit.attack);
  out.set_area(hit.area);
  out.set_area_id(hit.area_id);
  if (hit.damage) out.set_damage(*hit.damage);
  for (const Step& step : hit.steps) StoreStep(step, *out.add_steps());
}

bool LoadHit(const saved::Hit& in, Hit& hit) {
  hit = {in.tick(), in.causer(), in.attack(), in.area(), in.area_id()};
  if (in.has_damage()) hit.damage = in.damage();
  return std::all_of(in.steps().begin(), in.steps().end(),
                     [&](const saved::Step& step) { return LoadStep(step, hit.steps.emplace_back()); });
}

void StoreHazard(const Hazard& hazard, saved::Hazard& out) {
  out.set_area(hazard.area);
  out.set_causer(hazard.causer);
  StorePoint(hazard.position, *out.mutable_position());
  out.set_land_tick(hazard.land_tick);
  out.set_scale(hazard.scale);
  out.set_area_id(hazard.id);
  out.set_start_tick(hazard.start_tick);
  out.set_target(hazard.target);
  out.set_attack_tick(hazard.attack_tick);
  out.set_end_tick(hazard.end_tick);
  out.set_pulse_tick(hazard.pulse_tick);
  out.set_toward(hazard.toward);
  out.set_yaw(hazard.yaw);
  out.set_climb(hazard.climb);
  out.set_hits(hazard.hits);
  out.mutable_struck()->Add(hazard.struck.begin(), hazard.struck.end());
}

bool LoadHazard(const saved::Hazard& in, Hazard& hazard) {
  hazard = {in.area(),       in.causer(),     {},          in.land_tick(),   in.scale(),
            in.area_id(),    in.start_tick(), in.target(), in.attack_tick(), in.end_tick(),
            in.pulse_tick(), in.toward(),     in.yaw(),    in.climb(),       in.hits()};
  hazard.struck.assign(in.struck().begin(), in.struck().end());
  return LoadPoint(in.position(), hazard.position);
}

void StoreCharacter(const Character& character, saved::Character& out) {
  out.set_player_class(character.player_class);
  out.mutable_stats()->Add(character.stats.begin(), character.stats.end());
  out.mutable_ready_ticks()->Add(character.ready_ticks.begin(), character.ready_ticks.end());
  out.set_damage_dealt(character.damage_dealt);
  out.set_damage_taken(character.damage_taken);
  out.set_healing_done(character.healing_done);
}

Character LoadCharacter(const saved::Character& in) {
  return {in.player_class(),
          {in.stats().begin(), in.stats().end()},
          {in.ready_ticks().begin(), in.ready_ticks().end()},
          in.damage_dealt(),
          in.damage_taken(),
          in.healing_done()};
}

void StoreScript(const ScriptState& script, saved::Script& out) {
  StorePoint(script.facing, *out.mutable_facing());
  for (const std::vector<Vec3>& points : script.points) {
    SavedPoint& positions = *out.add_points()->mutable_positions();
    for (const Vec3 point : points) StorePoint(point, positions);
  }
  out.mutable_variables()->Add(script.variables.begin(), script.variables.end());
  out.mutable_part_damage()->Add(script.part_damage.begin(), script.part_damage.end());
  for (const Delayed& delayed : script.delayed) {
    saved::Delayed& entry = *out.add_delayed();
    entry.set_tick(delayed.tick);
    entry.set_effect(delayed.effect);
    entry.set_effects(delayed.count);
    StoreScope(delayed.scope, *entry.mutable_scope());
  }
  for (const ForcedMove& move : script.moves) {
    saved::ForcedMove& entry = *out.add_moves();
    entry.set_actor(move.actor);
    StorePoint(move.goal, *entry.mutable_goal());
    entry.set_start_tick(move.start_tick);
    entry.set_end_tick(move.end_tick);
  }
  for (const Remains& remains : script.remains) {
    saved::Remains& entry = *out.add_remains();
    entry.set_actor(remains.id);
    StorePoint(remains.position, *entry.mutable_position());
    StorePoint(remains.forward, *entry.mutable_forward());
    StoreAuras(remains.auras, *entry.mutable_auras());
  }
}

bool LoadScript(const saved::Script& in, ScriptState& script) {
  bool whole = LoadPoint(in.facing(), script.facing);
  for (const saved::Points& points : in.points())
    whole &= LoadPoints(points.positions(), script.points.emplace_back());
  script.variables.assign(in.variables().begin(), in.variables().end());
  script.part_damage.assign(in.part_damage().begin(), in.part_damage().end());
  for (const saved::Delayed& entry : in.delayed())
    whole &= LoadScope(
        entry.scope(),
        script.delayed.emplace_back(Delayed{entry.tick(), entry.effect(), {}, entry.effects()}).scope);
  for (const saved::ForcedMove& entry : in.moves()) {
    script.moves.push_back({entry.actor(), {}, entry.start_tick(), entry.end_tick()});
    whole &= LoadPoint(entry.goal(), script.moves.back().goal);
  }
  for (const saved::Remains& entry : in.remains()) {
    Remains& remains =
        script.remains.emplace_back(Remains{.id = entry.actor(), .auras = LoadAuras(entry.auras())});
    whole &= LoadPoint(entry.position(), remains.position) && LoadPoint(entry.forward(), remains.forward);
  }
  return whole;
}

}  // namespace lairkeep::combat::sim
