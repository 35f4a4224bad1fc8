#include "tools/import/grant_report.h"

#include "common/base/text.h"

namespace lairkeep::inventory {
namespace {

constexpr int64_t kOwnersShownPerOutcome = 20;

}  // namespace

absl::string_view GrantReport::Label(GrantOutcome outcome) const {
  switch (outcome) {
    case GrantOutcome::kGiven:
      return dry_run_ ? "would be given, unless given before" : "given";
    case GrantOutcome::kGivenBefore:
      return "given before";
    case GrantOutcome::kAccount:
      return "skipped, is an account with characters (see --to-accounts)";
    case GrantOutcome::kCharacter:
      return "skipped, is a character of an account";
    case GrantOutcome::kMoved:
      return "skipped, has moved to another realm";
    case GrantOutcome::kNoInventory:
      return "skipped, has no inventory that can receive a grant";
    case GrantOutcome::kNoFit:
      return "skipped, has no inventory that accepts an item";
    case GrantOutcome::kUnknown:
      return "skipped, is not an owner in this realm";
    case GrantOutcome::kRefused:
      return "refused";
  }
  return "";
}

void GrantReport::Note(GrantOutcome outcome, absl::string_view owner_id, absl::string_view detail) {
  ++total_;
  const int64_t count = ++counts_[static_cast<size_t>(outcome)];
  const bool routine =
      !dry_run_ && (outcome == GrantOutcome::kGiven || outcome == GrantOutcome::kGivenBefore);
  if (!verbose_ && (routine || count > kOwnersShownPerOutcome)) {
    left_out_ = left_out_ || !routine;
    return;
  }
  out_ << "owner " << Quoted(owner_id) << ": " << Label(outcome) << (detail.empty() ? "" : ": ")
       << Printable(detail) << '\n';
}

void GrantReport::PrintTotals() const {
  if (left_out_) out_ << "and more; --verbose lists every owner\n";
  for (size_t i = 0; i < counts_.size(); ++i) {
    if (i == 0 || counts_[i] > 0) out_ << counts_[i] << ' ' << Label(static_cast<GrantOutcome>(i)) << '\n';
  }
}

}  // namespace lairkeep::inventory
