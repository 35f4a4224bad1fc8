// Fights whose saves cannot be loaded. Each write here does nothing, and gives false, if the fight has been
// saved since `saved` was read.
#pragma once

#include <optional>
#include <string>

#include "combat/store/leases.h"
#include "lairkeep/combat/v1/encounter.pb.h"

namespace lairkeep::combat::store {

// Stores `saved.state`, which can be loaded, and takes the fight back if it was set aside.
absl::StatusOr<bool> Repair(postgres::Connection& connection, const SavedFight& saved,
                            v1::EncounterStatus status);

// No sweep claims the fight from now on, and it is pruned as if it had ended. Calls are told of `damage` for
// `pause`, after which the next tries to load it again.
absl::StatusOr<bool> SetAside(postgres::Connection& connection, const SavedFight& saved,
                              const std::string& damage, absl::Duration pause);

// Ends the fight if it is set aside and was not over. Gives what its row says of it, if it is set aside.
absl::StatusOr<std::optional<v1::Encounter>> EndSetAside(postgres::Connection& connection, const Key& key);

}  // namespace lairkeep::combat::store
