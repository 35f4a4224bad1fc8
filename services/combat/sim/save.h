// A state as bytes: four for the layout, the body, and eight for a checksum of those. The body is a
// saved::Fight; or, in layout 1, which is only read, what version1.h says.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "combat/sim/state.h"

namespace lairkeep::combat::sim {

std::string SaveState(const State& state);

// `state` is new but for its definition. Whatever this accepts is safe to run: every index is checked.
absl::Status RestoreState(absl::string_view bytes, State& state);

}  // namespace lairkeep::combat::sim
