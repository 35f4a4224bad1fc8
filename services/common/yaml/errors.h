// What can be wrong with any YAML file. Each diagnostic reads "TOKEN: what was wrong".
#pragma once

#include <span>
#include <string>

#include "absl/strings/string_view.h"

namespace lairkeep::yaml {

std::string BadEncoding(absl::string_view problem);
std::string BadSyntax(absl::string_view problem);
std::string OverLimit(absl::string_view what, size_t limit);
std::string DuplicateKey(absl::string_view key, int first_line);
std::string UnknownKey(absl::string_view key, absl::string_view parent, std::span<const std::string> known);
std::string MissingKey(absl::string_view parent, absl::string_view needed);
std::string BadValue(absl::string_view key, absl::string_view problem);
// UnknownName("attack", "swnig", {"swing", "quake"})
std::string UnknownName(absl::string_view what, absl::string_view name, std::span<const std::string> known);

}  // namespace lairkeep::yaml
