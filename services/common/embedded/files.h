// The migrations, the default content and the report's page, compiled into the binary.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace lairkeep {

// Both views live as long as the program.
struct EmbeddedFile {
  absl::string_view path;  // From the project's root: "content/items.csv".
  absl::string_view text;
};

// Sorted by path.
std::vector<EmbeddedFile> AllEmbeddedFiles();

// The files whose path starts with `prefix`, sorted by path.
std::vector<EmbeddedFile> EmbeddedFiles(absl::string_view prefix);

// The texts of those that also end with `ending`, one after another.
std::string JoinedFiles(absl::string_view prefix, absl::string_view ending);

}  // namespace lairkeep
