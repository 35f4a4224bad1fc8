#include "common/text/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/base/text.h"

namespace lairkeep {
namespace {

// fmt tells a width only by how much it pads. No text is wider than it has bytes.
size_t DisplayWidth(const std::string& text) {
  const size_t padding = fmt::formatted_size("{:{}}", text, text.size()) - text.size();
  return text.size() - padding;
}

}  // namespace

std::string FormatTable(std::vector<TextRow> rows, OtherColumns others) {
  std::vector<size_t> widths;
  for (TextRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) {
      row[i] = Printable(row[i]);
      widths[i] = std::max(widths[i], DisplayWidth(row[i]));
    }
  }
  std::string text;
  for (const TextRow& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      line += i > 0 && others == OtherColumns::kRight ? fmt::format("{:>{}}  ", row[i], widths[i])
                                                      : fmt::format("{:<{}}  ", row[i], widths[i]);
    }
    absl::StrAppend(&text, absl::StripTrailingAsciiWhitespace(line), "\n");
  }
  return text;
}

}  // namespace lairkeep
