#include "common/yaml/report.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/text.h"
#include "common/yaml/errors.h"
#include "common/yaml/limits.h"

namespace lairkeep::yaml {

void Report::Error(Mark mark, std::string message) {
  if (full()) return;
  full_ = failed() && (entries_.size() >= kMaxDiagnostics || errors_met_ >= 10 * kMaxDiagnostics);
  ++errors_met_;
  entries_.insert(
      {mark, false, full_ ? OverLimit("errors to list them all", kMaxDiagnostics) : std::move(message)});
}

void Report::Warn(Mark mark, std::string message) {
  if (entries_.size() < kMaxDiagnostics) entries_.insert({mark, true, std::move(message)});
}

std::string Diagnostic::Format(absl::string_view file) const {
  return absl::StrCat(Printable(file), ":", mark.line, ":", mark.column,
                      warning ? ": warning: " : ": error: ", message);
}

std::string ListErrors(const std::vector<Diagnostic>& diagnostics, absl::string_view file) {
  // gRPC refuses a status over 8 KiB, and percent-encoding can triple a message.
  constexpr size_t kMaxStatusBytes = 2'500;
  std::string listed;
  int left_out = 0;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.warning) continue;
    const std::string line = diagnostic.Format(file);
    if (left_out > 0 || listed.size() + line.size() > kMaxStatusBytes) {
      ++left_out;
    } else {
      absl::StrAppend(&listed, listed.empty() ? "" : "\n", line);
    }
  }
  if (left_out > 0) absl::StrAppend(&listed, "\nand ", left_out, " more");
  return listed;
}

}  // namespace lairkeep::yaml
