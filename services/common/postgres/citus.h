#pragma once

#include <string>

#include "common/postgres/connection.h"

namespace lairkeep::postgres {

// Hands Citus those of the schema's tables that it does not have yet, with their rows, and gives how many. A
// table with a `realm` column is split by it, beside the schema's `realms`; any other is copied to every
// node, but for `lineage`, which is about the coordinator. Call it in a transaction.
absl::StatusOr<int> DistributeTables(Connection& connection, const std::string& schema);

}  // namespace lairkeep::postgres
