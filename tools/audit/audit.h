#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "common/postgres/database.h"

namespace lairkeep::inventory {

struct AuditCounts {
  int64_t inventories = 0;
  int64_t changes = 0;
  // Ends of transfers: each is compared with its other end.
  int64_t transfer_ends = 0;
  // Those whose other end has been pruned or erased.
  int64_t unpaired_ends = 0;
  int64_t faults = 0;
};

// Checks that each inventory's kept history is an unbroken chain that ends in its stored state, that every
// item in it came from somewhere, that transfers and moves balance, and that no unique item is in two places.
// It takes no lock, and writes and pruning may go
// on meanwhile. `on_fault` gets one printable line for each fault.
absl::StatusOr<AuditCounts> Audit(const postgres::Database& database,
                                  const std::function<void(const std::string&)>& on_fault);

}  // namespace lairkeep::inventory
