#include "combat/sim/latency.h"

#include <algorithm>
#include <utility>

#include "combat/sim/actors.h"
#include "combat/sim/hits.h"

namespace lairkeep::combat::sim {
namespace {

// Null for a player who has stamped nothing.
Lag* LagOf(State& state, const Player& player) {
  const size_t index = PlayerIndex(player.id);
  return index < state.lags.size() && state.lags[index].stamps ? &state.lags[index] : nullptr;
}

void ResolveOldest(World& world, Player& player, Lag& lag) {
  const Hit hit = std::move(lag.waiting.front());
  lag.waiting.erase(lag.waiting.begin());
  const int32_t outer_tick = std::exchange(world.hit_tick, hit.tick);
  world.resolving = true;
  if (player.alive()) LandHit(world, player, hit, /*dodgeable=*/true);
  world.resolving = false;
  world.hit_tick = outer_tick;
  if (!player.alive()) lag.waiting.clear();
}

}  // namespace

int32_t TakeStamp(World& world, Player& player, int64_t stamp) {
  State& state = world.state;
  if (stamp != 0 && state.rewind_ticks > 0) {
    state.lags.resize(std::max(state.lags.size(), PlayerIndex(player.id) + 1));
    state.lags[PlayerIndex(player.id)].stamps = true;
  }
  Lag* lag = LagOf(state, player);
  if (lag == nullptr) return state.tick;
  const int32_t earliest = std::max(lag->last_stamp, state.tick - state.rewind_ticks);
  lag->last_stamp =
      stamp == 0 ? state.tick : static_cast<int32_t>(std::clamp<int64_t>(stamp, earliest, state.tick));
  ResolveHits(world, player, lag->last_stamp);
  return lag->last_stamp;
}

void HitPlayer(World& world, Player& player, Hit hit) {
  Lag* lag = LagOf(world.state, player);
  // A dodge that is under way has already resolved every earlier hit.
  if (lag == nullptr || hit.tick < player.dodge_end_tick) {
    LandHit(world, player, hit, /*dodgeable=*/true);
    return;
  }
  world.state.siege.reset();
  if (lag->waiting.size() == kMaxWaitingHits) ResolveOldest(world, player, *lag);
  if (player.alive()) lag->waiting.push_back(std::move(hit));
}

void ResolveHits(World& world, Player& player, int32_t tick) {
  Lag* lag = LagOf(world.state, player);
  while (lag != nullptr && !lag->waiting.empty() && lag->waiting.front().tick <= tick)
    ResolveOldest(world, player, *lag);
}

void FlushHits(World& world, ActorId id) {
  if (IsPlayer(id) && !world.resolving)
    ResolveHits(world, world.state.players[PlayerIndex(id)], world.state.tick);
}

void ResolveOverdueHits(World& world) {
  State& state = world.state;
  for (size_t index = 0; index < state.lags.size(); ++index)
    ResolveHits(world, state.players[index], state.tick - state.rewind_ticks);
}

}  // namespace lairkeep::combat::sim
