// How far a player may move itself.
#pragma once

#include <algorithm>

#include "combat/sim/actors.h"

namespace lairkeep::combat::sim {

// In cm/s.
inline float SpeedOf(const State& state, const Player& player) {
  return player.held() ? 0 : ClassOf(state, player.id).speed * (1 + player.speed_change);
}

// Brings `stride` up to now. Call it before and after anything changes the player's speed.
inline void BankStride(const State& state, Player& player) {
  // Movement that a player has not used is kept for this long, because poses arrive in bursts.
  constexpr float kStrideSeconds = 1;
  const float speed = SpeedOf(state, player);
  const float seconds = static_cast<float>(state.tick - player.stride_tick) / kTicksPerSecond;
  player.stride = std::min(player.stride + speed * seconds, speed * kStrideSeconds);
  player.stride_tick = state.tick;
}

}  // namespace lairkeep::combat::sim
