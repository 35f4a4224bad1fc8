#include "combat/host/applied_ids.h"

#include <algorithm>
#include <utility>

#include "absl/strings/strip.h"
#include "combat/host/answers.h"
#include "combat/host/errors.h"
#include "combat/host/limits.h"
#include "combat/sim/limits.h"
#include "common/base/text.h"

namespace lairkeep::combat::host {
namespace {

constexpr int kHashBits = 57;
static_assert(kMaxPlayers < 1 << (64 - kHashBits));
// With its part of the tree's nodes.
constexpr size_t kMemoryPerMark = 12;
// Fewer would make many rows to read at a takeover, and more would swell every save.
constexpr int kMarksPerRow = 128;

}  // namespace

AppliedIds::AppliedIds(const Fight& fight, Quota& bytes, std::vector<uint64_t> rows,
                       const stored::State& state)
    : fight_(fight), share_(bytes), newest_(state.newest_marks()) {
  rows.insert(rows.end(), newest_.marks().begin(), newest_.marks().end());
  // In order they fill the tree's nodes, and take no search through cold memory.
  std::ranges::sort(rows);
  for (const uint64_t mark : rows) Insert(mark);
}

uint64_t AppliedIds::MarkOf(absl::string_view key) const {
  auto [caller, request_id] = PartsOfKey(key);
  const uint64_t number = absl::ConsumePrefix(&caller, "player:") ? fight_.PlayerNumber(caller) : 0;
  return number << kHashBits | (StableHash(request_id) & ((uint64_t{1} << kHashBits) - 1));
}

bool AppliedIds::Insert(uint64_t mark) {
  if (!marks_.insert(mark).second) return false;
  ++counts_[mark >> kHashBits];
  share_.Resize(marks_.size() * kMemoryPerMark);
  return true;
}

absl::Status AppliedIds::CheckRoom(const std::string& key) const {
  const uint64_t caller = MarkOf(key) >> kHashBits;
  const size_t limit = caller == 0 ? kMaxRequestIds : kMaxPlayerRequestIds;
  return counts_[caller] < limit ? absl::OkStatus() : RequestIdsFull(limit);
}

void AppliedIds::Add(const std::string& key) {
  if (key.empty()) return;
  if (const uint64_t mark = MarkOf(key); Insert(mark)) newest_.add_marks(mark);
}

std::string AppliedIds::Capture(stored::State& state) {
  if (newest_.marks_size() >= kMarksPerRow) return std::exchange(newest_, {}).SerializeAsString();
  *state.mutable_newest_marks() = newest_;
  return "";
}

}  // namespace lairkeep::combat::host
