#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "inventory/economy/economy.h"

namespace lairkeep::inventory {

// The exact odds of a loot table and of those that it opens, and what one opening gives on average.
absl::StatusOr<std::string> ShowOdds(const Economy& economy, const std::string& table_name);

}  // namespace lairkeep::inventory
