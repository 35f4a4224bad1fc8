#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace lairkeep::content {

// The hunks of a unified diff, as printable lines. Where the changes span more than about 4,000 lines of both
// texts, that span is shown as removed and added whole.
std::vector<std::string> DiffLines(absl::string_view before, absl::string_view after);

}  // namespace lairkeep::content
