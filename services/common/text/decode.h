#pragma once

#include <istream>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace lairkeep {

struct DecodedText {
  // UTF-8, without the byte order mark. If `problem` is set, it ends where that is.
  std::string text;
  // Empty if all was read. Otherwise the cause, and what to do about it.
  std::string problem;
};

// Reads a file of under 2 GiB as UTF-8, unless its byte order mark says UTF-16 or UTF-32. Nothing is guessed.
DecodedText DecodeText(absl::string_view bytes);

// The same for a file of any size, in bounded memory. Calls `take` with each line's number and text, however
// lines end, and stops at its first error. An error of its own starts with the line's number.
absl::Status DecodeLines(std::istream& in, size_t max_line_bytes,
                         absl::FunctionRef<absl::Status(int64_t, absl::string_view)> take);

}  // namespace lairkeep
