// Every figure of a report, worked out once. The text, the JSON and the page all show these.
#pragma once

#include <cstdint>

#include "combat/frames/json.h"
#include "tools/balance/studies/study.h"

namespace lairkeep::combat::report {

using frames::Figure;
using frames::Json;

// A boss, its trees, and what `total` comes to for each of `fights`.
Json BossFigures(const CompiledBoss& boss, const balance::Tally& total, int64_t fights);

Json StudyFigures(const balance::Study& study);

}  // namespace lairkeep::combat::report
