// Slips of the hand that YAML reports on a later line, or takes for something else.
#pragma once

#include <string>

#include "absl/strings/string_view.h"
#include "common/yaml/report.h"

namespace lairkeep::yaml {

// Finds the first quote or bracket that is not closed, or key that lacks the space after its colon. It is the
// cause of whatever errors follow it, so it takes their place in the report.
void BlameSlip(absl::string_view text, Report& report);

// "; put a space after the colon" if `text` is like "radius:80"; otherwise empty.
std::string ColonHint(absl::string_view text);

}  // namespace lairkeep::yaml
