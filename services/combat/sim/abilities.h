// What a player's attacks, items and dodge have in common: a cooldown of their own, a condition and effects.
#pragma once

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// Whether the player may use it at the tick `now`, on `subject`. `name` is for the refusal.
absl::Status CheckAbility(World& world, const Player& player, const Ability& ability, Texts name,
                          ActorId subject, int32_t now);

// Whether it is for a player in that state: a revival only for the dead, and anything else for the living.
absl::Status CheckAlly(const State& state, const Ability& ability, const Player& ally);

// Starts its cooldown, and queues its effects.
void UseAbility(World& world, const Player& player, const Ability& ability, ActorId subject, int32_t now);

}  // namespace lairkeep::combat::sim
