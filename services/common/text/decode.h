#pragma once

#include <string>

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

}  // namespace lairkeep
