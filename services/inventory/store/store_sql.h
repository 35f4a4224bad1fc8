// The statements that store what a batch decided.
#pragma once

#include "absl/status/status.h"
#include "inventory/store/batch.h"

namespace lairkeep::inventory {

// In LoadBatch's transaction. DatabaseContention if another transaction took one of its new ids or keys
// first: roll back and decide again.
absl::Status StoreBatch(Connection& connection, const Batch& batch);

}  // namespace lairkeep::inventory
