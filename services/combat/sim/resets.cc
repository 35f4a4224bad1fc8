#include "combat/sim/resets.h"

#include <algorithm>
#include <utility>

#include "combat/sim/actors.h"
#include "combat/sim/errors.h"
#include "combat/sim/navigation.h"

namespace lairkeep::combat::sim {
namespace {

// A boss that the game server moves stays past its leash for a while, and resets only once for it.
bool BreaksLeash(State& state) {
  const Figure boss = FigureOf(state, state.ais.front());
  const bool past = RangeBetween(state, boss, {state.ais.front().home, boss.shape}) > state.definition->leash;
  if (state.rules.returns_home()) return past;
  return !std::exchange(state.past_leash, past && state.external_movement) && past;
}

// A tree that does not ask for sight can stand swinging at a wall.
bool FacesAWall(const State& state, const Ai& boss) {
  const Body* target = FindBody(state, ActorAt(boss, kTargetKey));
  const bool walks =
      boss.motion_node != kNone && TaskAt(state, boss, boss.motion_node).kind == TaskKind::kMoveTo;
  return target != nullptr && !walks && !CanSee(state, FigureOf(state, boss), FigureOf(state, *target));
}

// A boss that its file holds still or lifts into the air, or whose tree never walks, is as its designer meant
// it, wherever the players stand.
bool CanFightBack(World& world, Ai& boss) {
  const State& state = world.state;
  const bool aloft = world.definition.uses.formulas && boss.position.z > boss.home.z + kStepHeight;
  if (boss.interlude_end_tick != 0 || boss.held() || aloft) return true;
  if (FacesAWall(state, boss)) return false;
  return CreatureOf(state, boss).approach == 0 ||
         std::ranges::any_of(state.players, [&](const Player& player) {
           const bool known =
               boss.standings[PlayerIndex(player.id)].provoked || ActorAt(boss, kTargetKey) == player.id;
           return known && player.fighting() && CanReach(world, boss, player.id, FigureOf(state, player));
         });
}

bool IsHelpless(World& world) {
  State& state = world.state;
  const auto [first, last] = *state.siege;
  const bool long_enough = last - first >= world.definition.helpless_ticks;
  if (!long_enough && (state.tick - first) % kTicksPerSecond != 0) return false;
  if (!CanFightBack(world, state.ais.front())) return long_enough;
  state.siege.reset();
  return false;
}

}  // namespace

absl::Status CheckBossHoldsOut(World& world) {
  State& state = world.state;
  const Definition& definition = world.definition;
  if (state.returning) return absl::OkStatus();
  if (definition.leash > 0 && BreaksLeash(state)) return LeashBroken(definition.leash);
  if (state.siege && definition.helpless_ticks > 0 && IsHelpless(world))
    return BossHelpless(definition.helpless_ticks);
  return absl::OkStatus();
}

}  // namespace lairkeep::combat::sim
