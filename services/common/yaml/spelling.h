// Guessing which name was meant.
#pragma once

#include <span>
#include <string>

#include "absl/strings/string_view.h"

namespace lairkeep::yaml {

// The known name that is the fewest slips of the finger from `word`, ignoring case; null if none is close.
const std::string* Nearest(absl::string_view word, std::span<const std::string> known);

}  // namespace lairkeep::yaml
