// The marks of the request ids that a fight has applied: see host/applied_ids.h. Saves write them.
#pragma once

#include <cstdint>
#include <vector>

#include "combat/store/key.h"
#include "common/postgres/connection.h"

namespace lairkeep::combat::store {

// A row that cannot be read is logged and passed over.
absl::StatusOr<std::vector<uint64_t>> ReadMarks(postgres::Connection& connection, const Key& key);

}  // namespace lairkeep::combat::store
