// The statements of a commit that holds no lock while it decides. Its store is one statement, which commits
// by itself, and does nothing unless all that the decision took for granted is so. They need
// Connection::can_check_guard_inline().
#pragma once

#include <optional>
#include "absl/status/statusor.h"
#include "inventory/store/batch.h"

namespace lairkeep::inventory {

// Reads the inventories that the batches lack, and gives the database's time. Nothing if one of them has no
// row.
absl::StatusOr<std::optional<absl::Time>> ReadUnlocked(Connection& connection, Batches& batches);

struct DecisionTime {
  absl::Time database;
  absl::Time steady;  // The same moment, by SteadyNow().
};

// How a group's store learns that a request id has an outcome. Looking first takes a sixth of its time.
enum class Repeats {
  kLookFirst,
  // The outcomes' key then fails the statement as ABORTED, which PostgreSQL logs as an error.
  kLetFail,
};

// False if it has stored nothing, because:
//   - an inventory is closed or no longer as it was, even one that the batches leave unchanged;
//   - an inventory is locked, though a lone write waits for its lock;
//   - a request id has an outcome;
//   - the catalogue has another edition, or the guard does not hold;
//   - the time that the decision went by is still to come, or was over a second ago when deciding began.
// Each write that has a request id must have been given an outcome. Errors are those of StoreBatches().
absl::StatusOr<bool> StoreUnlocked(Connection& connection, Batches& batches, DecisionTime time,
                                   Repeats repeats);

}  // namespace lairkeep::inventory
