// What a freeze forbids. An owner's row says whether it is frozen, and each of its inventories repeats that,
// so that most writes need not read the row.
#pragma once

#include "inventory/store/command.h"

namespace lairkeep::inventory {

// After a command has been applied: gives the inventories that have come to an owner that owner's freeze, and
// refuses what a freeze forbids. A player's row must be locked unless all the drafts are its own.
absl::Status HonourFreezes(const Workbench& bench);

}  // namespace lairkeep::inventory
