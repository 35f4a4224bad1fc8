// Following a history, forwards or backwards. After an error the inventory is part-way and should be dropped.
#pragma once

#include "absl/status/status.h"
#include "lairkeep/inventory/v1/inventory.pb.h"

namespace lairkeep::inventory {

// The version that the change starts from; 0 if it creates the inventory.
inline int64_t VersionBefore(const v1::Change& change) {
  return change.version() - 1 - change.skipped_versions();
}

// Brings the inventory from the version before the change to the change's. A change does not carry the owner,
// accepted tags or player_writable, which are fixed at creation.
absl::Status ApplyChange(const v1::Change& change, v1::Inventory& inventory);

// The reverse.
absl::Status UndoChange(const v1::Change& change, v1::Inventory& inventory);

}  // namespace lairkeep::inventory
