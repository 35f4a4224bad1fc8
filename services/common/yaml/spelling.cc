#include "common/yaml/spelling.h"

#include <algorithm>

#include "absl/strings/ascii.h"

namespace lairkeep::yaml {
namespace {

constexpr size_t kMaxSlips = 2;

// Whether at most `slips` insertions, deletions, changes or swaps of neighbours make the two the same.
bool WithinSlips(absl::string_view a, absl::string_view b, size_t slips) {
  while (!a.empty() && !b.empty() && absl::ascii_tolower(a[0]) == absl::ascii_tolower(b[0])) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  if (a.empty() || b.empty()) return a.size() + b.size() <= slips;
  if (slips-- == 0) return false;
  const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return WithinSlips(a.substr(1), b, slips) || WithinSlips(a, b.substr(1), slips) ||
         WithinSlips(a.substr(1), b.substr(1), slips) ||
         (swapped && WithinSlips(a.substr(2), b.substr(2), slips));
}

}  // namespace

const std::string* Nearest(absl::string_view word, std::span<const std::string> known) {
  // Two slips would turn any short word into any other.
  for (size_t slips = 0; slips <= std::min(kMaxSlips, word.size() / 3); ++slips) {
    for (const std::string& name : known) {
      if (WithinSlips(word, name, slips)) return &name;
    }
  }
  return nullptr;
}

}  // namespace lairkeep::yaml
