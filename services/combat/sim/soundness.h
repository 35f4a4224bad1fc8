// What must hold of a state that was read from outside, before it is run.
#pragma once

#include "combat/sim/state.h"

namespace lairkeep::combat::sim {

// Whether every index and number is within the range that a fight can give it.
bool IsSound(const State& state);

// The part of that which is about script_state.h. The rest must already hold.
bool IsScriptSound(const State& state);

}  // namespace lairkeep::combat::sim
