#include "inventory/live/revert_report.h"

#include <algorithm>

#include "common/base/status.h"
#include "inventory/live/whereabouts.h"

namespace lairkeep::inventory {
namespace {

// Of one request. Tracing each takes a few queries.
constexpr int kMaxMissingTraced = 16;

int64_t SumOrMost(int64_t a, int64_t b) { return a + std::min(b, INT64_MAX - a); }

}  // namespace

void RevertReport::Count(const v1::RevertedRequest& entry) {
  const v1::RevertVerdict verdict = entry.verdict();
  response_.set_whole_count(response_.whole_count() + int{verdict == v1::REVERT_VERDICT_WHOLE});
  response_.set_partly_count(response_.partly_count() + int{verdict == v1::REVERT_VERDICT_PARTLY});
  response_.set_blocked_count(response_.blocked_count() + int{verdict == v1::REVERT_VERDICT_BLOCKED});
  response_.set_already_reverted_count(response_.already_reverted_count() +
                                       int{verdict == v1::REVERT_VERDICT_ALREADY_REVERTED});
  for (const v1::HeldItems& held : entry.taken()) {
    v1::RevertTotal& total = totals_[held.items().item_id()];
    total.set_taken(SumOrMost(total.taken(), held.items().quantity()));
  }
  for (const v1::HeldItems& held : entry.given()) {
    v1::RevertTotal& total = totals_[held.items().item_id()];
    total.set_given(SumOrMost(total.given(), held.items().quantity()));
  }
  for (const v1::MissingItems& missing : entry.missing()) {
    v1::RevertTotal& total = totals_[missing.expected().items().item_id()];
    total.set_missing(SumOrMost(total.missing(), missing.expected().items().quantity()));
  }
}

absl::Status RevertReport::Add(const PastRequest& request, v1::RevertedRequest entry) {
  Count(entry);
  const bool is_troubled =
      entry.verdict() == v1::REVERT_VERDICT_BLOCKED || entry.verdict() == v1::REVERT_VERDICT_PARTLY;
  Group& group = is_troubled ? troubled_ : others_;
  for (int i = 0; i < std::min(entry.missing_size(), kMaxMissingTraced) && entry.ByteSizeLong() < group.room;
       ++i)
    LK_RETURN_IF_ERROR(TraceMissing(connection_, realm_, request, *entry.mutable_missing(i)));
  const size_t bytes = entry.ByteSizeLong();
  if (bytes < group.room) {
    group.room -= bytes;
    group.entries.push_back(std::move(entry));
  } else {
    response_.set_truncated(true);
  }
  return absl::OkStatus();
}

void RevertReport::Finish() {
  for (Group* group : {&troubled_, &others_}) {
    for (v1::RevertedRequest& entry : group->entries) *response_.add_requests() = std::move(entry);
  }
  for (auto& [item_id, total] : totals_) {
    if (response_.totals_size() == kMaxPageSize) break;
    total.set_item_id(item_id);
    *response_.add_totals() = total;
  }
}

}  // namespace lairkeep::inventory
