// A file with one owner's id on each line.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace lairkeep::inventory {

inline constexpr size_t kMaxListedOwners = 5'000'000;

// Sorted, and each only once. Blank lines, the spaces around an id, and a spreadsheet's quotes and empty
// cells do not count. An error names its line.
absl::StatusOr<std::vector<std::string>> ReadOwnerList(const std::string& path);

}  // namespace lairkeep::inventory
