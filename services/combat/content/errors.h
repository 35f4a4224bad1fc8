// What can be wrong with a boss file. Each diagnostic reads "TOKEN: what was wrong".
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "combat/content/yaml.h"

namespace lairkeep::combat::content {

std::string BadExpression(absl::string_view problem, absl::string_view expression);
std::string SubtreeCycle(std::span<const std::string> chain);

// Warnings.
std::string NeverRuns(absl::string_view why);
std::string NeverUsed(absl::string_view what, absl::string_view name);
std::string NeverTargets();
// For a comparison of health with a value above 1.
std::string HealthIsAFraction(float value, bool passes);
std::string HealthIsNoAmount(float value);
std::string NeverGiven(absl::string_view tag, absl::string_view nearest);
std::string HurtsItself();
std::string StaleRead();
std::string MayBeSkipped(absl::string_view phase, absl::string_view later);

// All of a file's errors as one status.
absl::Status InvalidBoss(absl::string_view errors);

}  // namespace lairkeep::combat::content
