#include "combat/sim/course.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "combat/sim/actors.h"
#include "combat/sim/adds.h"
#include "combat/sim/areas.h"
#include "combat/sim/attacks.h"
#include "combat/sim/auras.h"
#include "combat/sim/brain.h"
#include "combat/sim/errors.h"
#include "combat/sim/forced_moves.h"
#include "combat/sim/items.h"
#include "combat/sim/jobs.h"
#include "combat/sim/latency.h"
#include "combat/sim/loot.h"
#include "combat/sim/motion.h"
#include "combat/sim/phases.h"
#include "combat/sim/remains.h"
#include "combat/sim/resets.h"
#include "combat/sim/senses.h"
#include "combat/sim/triggers.h"
#include "common/base/text.h"

namespace lairkeep::combat::sim {
namespace {

void ClearArena(World& world) {
  State& state = world.state;
  for (Ai& ai : state.ais) Halt(world, ai);
  for (size_t index = 1; index < state.ais.size(); ++index) {
    const Ai& add = state.ais[index];
    world.Emit({.kind = v1::EVENT_KIND_DESPAWNED, .actor = add.id, .position = add.position});
  }
  state.ais.resize(1);
  state.summons.clear();
  state.hazards.clear();
  state.script.delayed.clear();
  state.siege.reset();
  for (Lag& lag : state.lags) lag.waiting.clear();
}

void ClearActors(World& world) {
  ForEachBody(world.state, [&](Body& body) {
    StopForcedMove(world, body);
    ClearAuras(world, body);
  });
  world.state.script.moves.clear();
  world.state.script.remains.clear();
}

void Reset(World& world, const absl::Status& why) {
  State& state = world.state;
  ClearArena(world);
  ClearActors(world);
  BeginAttempt(state);
  Ai& boss = state.ais.front();
  Remember(world, boss, kTargetKey, kNobody);
  if (state.phase != 0) SetPhase(world, 0);
  state.reset_tick = state.tick;
  const Vec3 stood = boss.position;
  boss = MakeAi(state, kBossActor, boss.home, boss.forward);
  if (state.external_movement) boss.position = stood;
  world.Emit({.kind = v1::EVENT_KIND_RESET,
              .actor = kBossActor,
              .health = boss.max_health,
              .position = boss.home,
              .reason = world.Keep(std::string(why.message()))});
  state.returning = state.rules.returns_home() && !ComeHome(world, boss);
}

std::string PlaceOfSpender(const Definition& definition, Spender spender) {
  if (spender.blast != kNone)
    return absl::StrCat("the blast ", Quoted(definition.Text(definition.areas[spender.blast].name)));
  return absl::StrCat("line ", spender.line > 0
                                   ? spender.line
                                   : definition.creatures[spender.creature].labels[spender.node].line);
}

void EndCostlyFight(World& world) {
  const std::string place = PlaceOfSpender(world.definition, world.work.last_spender());
  const absl::Status why =
      (world.work.overflowed() ? TooManyEffects : TickTooCostly)(world.state.tick, place);
  EndFight(world, v1::ENCOUNTER_STATUS_ABANDONED, std::string(why.message()));
}

void BuryDead(World& world) {
  for (Ai& ai : world.state.ais) {
    if (!ai.alive()) Halt(world, ai);
  }
  std::erase_if(world.state.ais, [](const Ai& ai) { return !ai.alive() && ai.id != kBossActor; });
}

void RunActors(World& world) {
  State& state = world.state;
  // A reset has removed every add.
  if (state.returning) state.returning = !ComeHome(world, state.ais.front());
  if (!state.returning) {
    for (Ai& ai : state.ais) Think(world, ai);
  }
  if (world.unsettled) RunJobs(world);
  if (state.tick >= state.wake_tick) RunForcedMoves(world);
  for (Ai& ai : state.ais) {
    if (ai.motion_node != kNone && ai.alive()) RunMotion(world, ai);
    if (ai.attack_node != kNone && ai.alive()) TrackAndLunge(world, ai);
  }
  for (Ai& ai : state.ais) {
    if (ai.attack_node != kNone && ai.alive()) RunStrikes(world, ai);
  }
  if (world.unsettled) RunJobs(world);
}

}  // namespace

void BeginAttempt(State& state) {
  const Definition& definition = *state.definition;
  state.awaits_pull = state.rules.counts_from_pull();
  state.awaits_spawn = (definition.uses.happenings & BitOf(Happening::kSpawned)) != 0;
  state.script.part_damage.assign(definition.parts.size(), 0);
  state.script.variables.clear();
  for (const Variable& variable : definition.variables) state.script.variables.push_back(variable.initial);
  for (Character& character : state.characters)
    character.damage_dealt = character.damage_taken = character.healing_done = 0;
}

void RunTick(World& world) {
  State& state = world.state;
  world.in_tick = true;
  if (++state.tick == 1) BeginInterlude(world, state.ais.front(), 0);
  if (state.awaits_spawn) SpawnAll(world);
  if (!state.lags.empty()) ResolveOverdueHits(world);
  if (state.ais.front().alive()) AdvancePhase(world);
  if (world.unsettled) RunJobs(world);
  RunActors(world);
  if (state.tick >= state.wake_tick) RunTimers(world);
  if (!state.hazards.empty()) RunAreas(world);
  if (world.unsettled || world.work.exhausted()) Settle(world);
  if (state.over()) return;
  if (const absl::Status why = CheckBossHoldsOut(world); !why.ok()) Reset(world, why);
  if (world.work.exhausted()) return EndCostlyFight(world);
  if (state.tick >= state.wipe_tick) return EndFight(world, v1::ENCOUNTER_STATUS_WIPE);
  if (state.tick >= kMaxFightTicks) EndFight(world, v1::ENCOUNTER_STATUS_ABANDONED);
}

void Settle(World& world) {
  State& state = world.state;
  RunJobs(world);
  world.unsettled = false;
  if (std::exchange(world.finished_hazards, false))
    std::erase_if(state.hazards, [](const Hazard& hazard) { return hazard.done; });
  BuryDead(world);
  if (!state.ais.front().alive()) return EndFight(world, v1::ENCOUNTER_STATUS_VICTORY);
  if (world.work.exhausted()) return EndCostlyFight(world);
  if (world.ending != v1::ENCOUNTER_STATUS_UNSPECIFIED) return EndFight(world, world.ending);
  if (std::exchange(world.left_remains, false)) PruneRemains(world);
}

void EndFight(World& world, v1::EncounterStatus status, const std::string& reason) {
  world.state.status = status;
  world.state.wipe_tick = tree::kNever;
  world.state.paused_on_request = false;
  if (status == v1::ENCOUNTER_STATUS_VICTORY) RollLoot(world);
  ClearArena(world);
  RefusePendingItems(world);
  AnnounceLoot(world);
  ClearActors(world);
  world.Emit({.kind = v1::EVENT_KIND_ENDED, .reason = world.Keep(reason), .number = status});
}

}  // namespace lairkeep::combat::sim
