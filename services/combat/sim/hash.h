// The hashes by which a replay knows that it went the same way. They depend neither on the layout of a save
// nor on the order in which a boss file is read. Since version 2 they hold no id of a player or an inventory,
// so those can be replaced in a recording.
#pragma once

#include <cstdint>

#include "combat/sim/state.h"

namespace lairkeep::combat::sim {

// Works out what the definition's texts add to a digest. Call it once they are all there.
void HashTexts(Definition& definition);

// The state's digest with the event folded in, so that equal hashes vouch for equal histories too.
uint64_t DigestEvent(const State& state, const Event& event);

uint64_t HashState(const State& state);

}  // namespace lairkeep::combat::sim
