// A batch of one write to one inventory and no other row, in two round trips instead of five. It takes no
// lock to read, and stores only if the inventory is still as it was read. Whenever either function gives
// false, nothing has been stored: start again with LoadBatches.
#pragma once

#include "absl/status/statusor.h"
#include "inventory/store/batch.h"

namespace lairkeep::inventory {

// Reads what LoadBatches does, all as of one moment. False if there is no such inventory, if the write is a
// repeat or may need a tombstone, or if the connection has yet to run a guarded transaction.
absl::StatusOr<bool> LoadLone(Connection& connection, Batch& batch);

// Commits by itself: call it outside a transaction. DatabaseContention as for StoreBatches.
absl::StatusOr<bool> StoreLone(Connection& connection, Batch& batch);

}  // namespace lairkeep::inventory
