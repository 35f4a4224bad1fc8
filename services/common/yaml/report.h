// Collects a file's diagnostics, so that its author sees them all at once.
#pragma once

#include <compare>
#include <set>
#include <string>

#include <utility>
#include <vector>

#include "absl/strings/string_view.h"

namespace lairkeep::yaml {

struct Mark {
  int line = 1;
  int column = 1;

  friend auto operator<=>(Mark, Mark) = default;
};

struct Diagnostic {
  // "boss.yaml:3:5: error: TOKEN: what was wrong"
  std::string Format(absl::string_view file) const;
  friend auto operator<=>(const Diagnostic&, const Diagnostic&) = default;

  Mark mark;
  bool warning = false;
  std::string message;
};

// The errors, one on each line, as far as they fit in a gRPC status.
std::string ListErrors(const std::vector<Diagnostic>& diagnostics, absl::string_view file);

// A fault in a subtree or an anchor is met once for each use, and kept once.
class Report {
 public:
  // A file that was stored once must go on compiling, so it is spared what Doubt() refuses.
  explicit Report(bool stored) : stored_(stored) {}

  // An error about something that a release has accepted, though its author may have meant something else.
  void Doubt(Mark mark, std::string message) {
    if (!stored_) Error(mark, std::move(message));
  }
  void Error(Mark mark, std::string message);
  void Warn(Mark mark, std::string message);

  bool failed() const { return errors_met_ > 0; }
  // It takes no more errors, so there is no point in looking for them.
  bool full() const { return full_; }

  // In order of line.
  std::vector<Diagnostic> Diagnostics() const { return {entries_.begin(), entries_.end()}; }

 private:
  std::set<Diagnostic> entries_;
  bool stored_;
  size_t errors_met_ = 0;
  bool full_ = false;
};

}  // namespace lairkeep::yaml
