#include "combat/sim/phases.h"

#include "combat/sim/brain.h"
#include "combat/sim/senses.h"

namespace lairkeep::combat::sim {
namespace {

bool IsDue(const State& state, const Phase& phase) {
  const Ai& boss = state.ais.front();
  return static_cast<float>(boss.health / boss.max_health) <= phase.health ||
         (phase.after_ticks > 0 && !state.awaits_pull && state.tick - state.reset_tick >= phase.after_ticks);
}

}  // namespace

void AdvancePhase(World& world) {
  for (auto phase = static_cast<int32_t>(world.definition.phases.size()) - 1; phase > world.state.phase;
       --phase) {
    if (IsDue(world.state, world.definition.phases[phase])) EnterPhase(world, phase);
  }
}

void EnterPhase(World& world, int32_t phase) {
  SetPhase(world, phase);
  BeginInterlude(world, world.state.ais.front(), phase);
  world.Queue(world.definition.phases[phase].effects, {.self = kBossActor, .subject = kBossActor});
}

void SetPhase(World& world, int32_t phase) {
  world.state.phase = phase;
  world.Emit({.kind = v1::EVENT_KIND_PHASE_CHANGED,
              .actor = kBossActor,
              .name = world.definition.phases[phase].name});
  for (Ai& ai : world.state.ais) Remember(world, ai, kPhaseKey, static_cast<float>(phase));
}

}  // namespace lairkeep::combat::sim
