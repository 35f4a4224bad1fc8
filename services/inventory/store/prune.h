#pragma once

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "inventory/store/records.h"

namespace lairkeep::inventory {

struct Retention {
  absl::Duration history = absl::Hours(24 * 90);
  // They go with the history at the latest, through which an erasure finds them.
  absl::Duration request_ids = absl::InfiniteDuration();
};

// Removes one small batch each of old history, old outcomes, the feeds and offers that ended long ago. True
// if more may be due. It locks no row that a write needs, and replicas may run it at the same time. The
// connection has a guard, and nothing is removed while that distrusts the clock.
absl::StatusOr<bool> PruneOnce(Connection& connection, const Retention& retention);
// The same, in the caller's transaction.
absl::StatusOr<bool> PruneInTransaction(Connection& connection, const Retention& retention);

}  // namespace lairkeep::inventory
