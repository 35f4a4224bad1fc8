#pragma once

#include "inventory/store/writer.h"

namespace lairkeep::inventory {

// Does one bounded round of what has fallen due: it removes expired items, ends expired offers, and finishes
// the moves that were cut short. True if more may be due. Replicas may run it at the same time. While the
// connection's guard distrusts the clock, it only finishes moves.
absl::StatusOr<bool> SweepOnce(Connection& connection, Writer& writer);

}  // namespace lairkeep::inventory
