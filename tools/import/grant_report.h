// What became of each owner in a grant.
#pragma once

#include <array>
#include <cstdint>
#include <ostream>
#include <string>

#include "absl/strings/string_view.h"

namespace lairkeep::inventory {

enum class GrantOutcome {
  kGiven,
  kGivenBefore,
  kAccount,
  kCharacter,
  kMoved,
  kNoInventory,
  kNoFit,
  kUnknown,
  kRefused,
};

// Counts the outcomes, and prints the first few owners of each as they come, or all if it is `verbose`.
class GrantReport {
 public:
  GrantReport(bool dry_run, bool verbose, std::ostream& out)
      : dry_run_(dry_run), verbose_(verbose), out_(out) {}

  void Note(GrantOutcome outcome, absl::string_view owner_id, absl::string_view detail = "");
  void PrintTotals() const;

  int64_t count(GrantOutcome outcome) const { return counts_[static_cast<size_t>(outcome)]; }
  int64_t total() const { return total_; }

 private:
  absl::string_view Label(GrantOutcome outcome) const;

  const bool dry_run_;
  const bool verbose_;
  std::ostream& out_;
  std::array<int64_t, static_cast<size_t>(GrantOutcome::kRefused) + 1> counts_{};
  int64_t total_ = 0;
  bool left_out_ = false;
};

}  // namespace lairkeep::inventory
