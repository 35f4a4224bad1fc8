// Between a state and the message that a save holds.
#pragma once

#include "combat/sim/save.pb.h"
#include "combat/sim/state.h"

namespace lairkeep::combat::sim {

saved::Fight StoreFields(const State& state);

// `state` is new but for its definition. False if lists that belong together differ in length. The values
// are not checked: see IsSound().
bool LoadFields(const saved::Fight& message, State& state);

}  // namespace lairkeep::combat::sim
