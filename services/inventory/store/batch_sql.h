// The statements that lock and read for a batch.
#pragma once

#include <string>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "inventory/store/batch.h"

namespace lairkeep::inventory {

// From the columns `id, created_micros, changed_micros, erasing, state`.
absl::Status TakeInventoryRow(const Row& row, Batch& batch);

// Locks and reads the inventories, then reads the outcomes, the catalogue's version and the time.
absl::Status LoadBatch(Connection& connection, Batch& batch);

// Which of the writes' inventories another transaction has locked now. It does not wait for them.
absl::StatusOr<absl::flat_hash_set<std::string>> FindLocked(Connection& connection, const Writes& writes);

}  // namespace lairkeep::inventory
