#pragma once

#include "combat/host/bosses.h"
#include "combat/sim/fight.h"
#include "combat/store/leases.h"

namespace lairkeep::combat::host {

// Whether the error says that what is stored of a fight is at fault, rather than the database or this
// program.
bool IsDamage(const absl::Status& status);

// Makes `saved.state` anew from the recording, keeping what it has of item uses and of a step.
absl::StatusOr<Fight> RebuildSave(postgres::Connection& connection,
                                  std::shared_ptr<const Definition> definition, store::SavedFight& saved);

// The fight that `saved` holds. A damaged save is rebuilt and stored. If that fails, the fight is set aside
// for at least `pause`, and the error IsSetAside().
absl::StatusOr<Fight> RestoreOrSetAside(postgres::Connection& connection, Definitions& definitions,
                                        store::SavedFight& saved, absl::Duration pause);

}  // namespace lairkeep::combat::host
