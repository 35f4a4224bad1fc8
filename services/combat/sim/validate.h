// Checks of form, made before anything changes. Whether the rules allow something is decided later.
#pragma once

#include "absl/status/status.h"
#include "lairkeep/combat/v1/encounter.pb.h"
#include "lairkeep/combat/v1/recording.pb.h"

namespace lairkeep::combat::sim {

absl::Status ValidatePlayer(const v1::Player& player);
absl::Status ValidateSetup(const v1::Setup& setup);

// Also checks that a player sends only what it may.
absl::Status ValidateCommand(const v1::Command& command, bool player_inputs);

}  // namespace lairkeep::combat::sim
