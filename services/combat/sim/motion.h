// How AI actors walk and turn.
#pragma once

#include "combat/sim/world.h"
#include "combat/tree/agent.h"

namespace lairkeep::combat::sim {

// Starts a move or a turn. Fails if its place is not set or there is no way to it, or if the actor is already
// moving or turning.
tree::Status StartMotion(World& world, Ai& ai, int32_t node);

// These two are for an actor that is moving or turning. RunMotion finishes the task when it is done.
void RunMotion(World& world, Ai& ai);
void StopMotion(World& world, Ai& ai, bool interrupted);

// Turns the short way round, as far as `turn` allows. Returns whether it now faces the goal.
bool TurnTowards(Ai& ai, Vec3 turn, Vec3 goal);

// Asks the game server to bring the actor home, or to stop it there. Returns whether it is home.
bool ComeHome(World& world, Ai& ai);

// Puts the actor somewhere off its route. `tick` is the first that shows it there.
void Displace(State& state, Ai& ai, Vec3 position, int32_t tick);

// In cm/s; 0 while it is held.
float SpeedOf(const State& state, const Ai& ai);

// The newest speed service that is still active sets the speed, in whatever order they end.
void PushSpeed(const State& state, Ai& ai, int32_t service);
void PopSpeed(const State& state, Ai& ai, int32_t service);

}  // namespace lairkeep::combat::sim
