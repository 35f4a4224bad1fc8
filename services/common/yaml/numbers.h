// Numbers as people write them, which a file does not take.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace lairkeep::yaml {

enum class Unit { kNone, kSeconds, kCentimetres };

bool IsDigits(absl::string_view text);

// Whether "1,500" may be one number: `last` is three digits, and `first` up to three with no leading 0.
bool MayBeGroups(absl::string_view first, absl::string_view last);

// "; write 1500" for "1,500", and likewise for "0,5", "50%" and "2s". Empty if there is no such guess.
std::string NumberHint(absl::string_view text, Unit unit);

}  // namespace lairkeep::yaml
