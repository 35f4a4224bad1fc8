#include "combat/sim/remains.h"

#include <algorithm>
#include <vector>

#include "combat/sim/actors.h"
#include "combat/sim/places.h"

namespace lairkeep::combat::sim {
namespace {

// As floats, which is how a scope's names hold them.
std::vector<float> NamedActors(const State& state) {
  std::vector<float> named;
  const auto note = [&](auto... ids) { (named.push_back(static_cast<float>(ids)), ...); };
  const auto note_scope = [&](const Scope& scope) {
    note(scope.self, scope.subject, scope.source);
    for (const Vec3 value : scope.names) note(value.x);
  };
  ForEachBody(state, [&](const Body& body) {
    for (const HeldAura& held : body.auras) note(held.caster);
  });
  for (const Hazard& hazard : state.hazards) note(hazard.causer, hazard.target);
  for (const Delayed& delayed : state.script.delayed) note_scope(delayed.scope);
  for (const Lag& lag : state.lags) {
    for (const Hit& hit : lag.waiting) {
      for (const Step& step : hit.steps) note_scope(step.scope);
    }
  }
  std::ranges::sort(named);
  return named;
}

}  // namespace

void LeaveRemains(World& world, const Body& body) {
  std::vector<Remains>& all = world.state.script.remains;
  world.unsettled = true;
  // Without a formula, nothing could ask for them.
  if (!world.definition.uses.formulas) return;
  const Remains remains{body.id, body.position, FacingOf(world.state, body.id), body.auras};
  std::erase_if(all, [&](const Remains& each) { return each.id == body.id; });
  all.insert(std::ranges::lower_bound(all, body.id, {}, &Remains::id), remains);
  world.work.Charge(all.size());
  world.left_remains = true;
}

const Remains* FindRemains(const State& state, ActorId id) {
  const auto found = std::ranges::lower_bound(state.script.remains, id, {}, &Remains::id);
  return found == state.script.remains.end() || found->id != id ? nullptr : &*found;
}

std::span<const HeldAura> AurasOf(const State& state, ActorId id) {
  if (const Body* body = FindBody(state, id); body != nullptr && body->alive()) return body->auras;
  const Remains* remains = FindRemains(state, id);
  return remains == nullptr ? std::span<const HeldAura>() : remains->auras;
}

void PruneRemains(World& world) {
  const std::vector<float> named = NamedActors(world.state);
  world.work.Charge(named.size());
  std::erase_if(world.state.script.remains, [&](const Remains& remains) {
    return !IsPlayer(remains.id) && !std::ranges::binary_search(named, static_cast<float>(remains.id));
  });
}

}  // namespace lairkeep::combat::sim
