// A player's class and stats.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "combat/sim/state.h"

namespace lairkeep::combat::sim {

// Names that differ only in case, spaces or underscores have one key, as an item file's headings do.
std::string StatKey(absl::string_view name);

// Adds a player that has never been here, without announcing it. INVALID_ARGUMENT for an unknown class.
absl::Status AddPlayer(State& state, const v1::Player& player);

// Those of its class, plus those given.
void SetStats(State& state, ActorId id, const v1::Player& given);

}  // namespace lairkeep::combat::sim
