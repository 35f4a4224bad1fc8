#pragma once

#include <ostream>

#include "tools/import/content_plan.h"

namespace lairkeep::content {

// A line for each item, and a unified diff from the live text of each file. It prints nothing for an empty
// plan. Unless `verbose` is set, each part stops after a hundred lines.
void PrintPlan(const ContentPlan& plan, bool verbose, std::ostream& out);

}  // namespace lairkeep::content
