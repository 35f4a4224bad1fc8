#include "combat/sim/abilities.h"

#include "absl/strings/str_cat.h"
#include "combat/sim/actors.h"
#include "combat/sim/errors.h"
#include "combat/sim/evaluator.h"
#include "common/base/text.h"

namespace lairkeep::combat::sim {

absl::Status CheckAbility(World& world, const Player& player, const Ability& ability, Texts name,
                          ActorId subject, int32_t now) {
  if (ability.cooldown != kNone) {
    const int32_t ready_tick = world.state.characters[PlayerIndex(player.id)].ready_ticks[ability.cooldown];
    if (now < ready_tick)
      return NotReady(absl::StrCat("use ", Quoted(world.definition.Text(name))), ready_tick, now);
  }
  if (ability.condition == kNone) return absl::OkStatus();
  const Scope scope{.self = player.id, .subject = subject};
  return Evaluator(world, scope).Holds(ability.condition) ? absl::OkStatus()
                                                          : ConditionNotMet(world.definition.Text(name));
}

absl::Status CheckAlly(const State& state, const Ability& ability, const Player& ally) {
  if (!ally.present) return ActorNotFound(NameOf(state, ally.id));
  if (ally.alive() ? ability.on_living : ability.on_dead) return absl::OkStatus();
  return (ally.alive() ? ActorAlive : ActorDead)(NameOf(state, ally.id));
}

void UseAbility(World& world, const Player& player, const Ability& ability, ActorId subject, int32_t now) {
  if (ability.cooldown != kNone)
    world.state.characters[PlayerIndex(player.id)].ready_ticks[ability.cooldown] =
        now + ability.own_cooldown_ticks;
  if (ability.effects.count > 0) world.Queue(ability.effects, {.self = player.id, .subject = subject});
}

}  // namespace lairkeep::combat::sim
