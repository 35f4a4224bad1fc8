#pragma once

#include <ostream>
#include <string>

#include "absl/status/status.h"
#include "tools/import/content_live.h"

namespace lairkeep::content {

// Writes the files that differ, each in one step, and names them in `out`. It replaces only a file that holds
// the same part or the same boss, and removes none. Whatever it refuses, it refuses before it writes.
absl::Status ExportContent(const LiveContent& live, const std::string& path, bool with_bosses,
                           std::ostream& out);

}  // namespace lairkeep::content
