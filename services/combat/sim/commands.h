// Changes from outside.
#pragma once

#include "absl/status/statusor.h"
#include "combat/sim/fight.h"
#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// The command has passed ValidateCommand. Fight::Apply has the contract.
absl::StatusOr<Outcome> ApplyCommand(World& world, const v1::Command& command);

}  // namespace lairkeep::combat::sim
