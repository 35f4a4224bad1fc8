#pragma once

#include <string>
#include <vector>

namespace lairkeep {

using TextRow = std::vector<std::string>;

// The first column is always set left.
enum class OtherColumns { kLeft, kRight };

// A line for each row, with every cell made printable. Columns line up in a terminal, where a Chinese,
// Japanese or Korean character is two wide.
std::string FormatTable(std::vector<TextRow> rows, OtherColumns others);

}  // namespace lairkeep
