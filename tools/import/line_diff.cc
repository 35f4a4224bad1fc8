#include "tools/import/line_diff.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/base/text.h"

namespace lairkeep::content {
namespace {

constexpr size_t kMaxDiffCells = 16 << 20;
constexpr size_t kContextLines = 3;

using TextLines = std::span<const absl::string_view>;

// A mark for each line of the result: ' ', '-' or '+'.
std::string EditMarks(TextLines from, TextLines to) {
  const size_t head = std::ranges::mismatch(from, to).in1 - from.begin();
  from = from.subspan(head);
  to = to.subspan(head);
  const size_t tail = std::mismatch(from.rbegin(), from.rend(), to.rbegin(), to.rend()).first - from.rbegin();
  const size_t rows = from.size() - tail, columns = to.size() - tail;
  std::string marks(head, ' ');
  size_t i = 0, j = 0;
  if ((rows + 1) * (columns + 1) <= kMaxDiffCells) {
    // The length of the longest common subsequence of what follows each pair of places.
    std::vector<uint16_t> table((rows + 1) * (columns + 1));
    const auto common = [&](size_t row, size_t column) -> uint16_t& {
      return table[row * (columns + 1) + column];
    };
    for (size_t row = rows; row-- > 0;) {
      for (size_t column = columns; column-- > 0;) {
        common(row, column) = from[row] == to[column]
                                  ? common(row + 1, column + 1) + 1
                                  : std::max(common(row + 1, column), common(row, column + 1));
      }
    }
    while (i < rows && j < columns) {
      marks += from[i] == to[j] ? ' ' : common(i + 1, j) >= common(i, j + 1) ? '-' : '+';
      i += marks.back() == '+' ? 0 : 1;
      j += marks.back() == '-' ? 0 : 1;
    }
  }
  return marks.append(rows - i, '-').append(columns - j, '+').append(tail, ' ');
}

}  // namespace

std::vector<std::string> DiffLines(absl::string_view before, absl::string_view after) {
  const std::vector<absl::string_view> from = absl::StrSplit(absl::StripSuffix(before, "\n"), '\n');
  const std::vector<absl::string_view> to = absl::StrSplit(absl::StripSuffix(after, "\n"), '\n');
  const std::string marks = EditMarks(from, to);
  std::vector<std::string> lines;
  bool in_hunk = false;
  for (size_t at = 0, i = 0, j = 0; at < marks.size(); ++at) {
    const size_t first = at - std::min(at, kContextLines);
    const bool shown =
        marks.substr(first, at + kContextLines + 1 - first).find_first_not_of(' ') != std::string::npos;
    if (shown && !in_hunk) lines.push_back(absl::StrCat("@@ -", i + 1, " +", j + 1, " @@"));
    if (shown) lines.push_back(marks[at] + Printable(marks[at] == '+' ? to[j] : from[i]));
    in_hunk = shown;
    i += marks[at] == '+' ? 0 : 1;
    j += marks[at] == '-' ? 0 : 1;
  }
  return lines;
}

}  // namespace lairkeep::content
