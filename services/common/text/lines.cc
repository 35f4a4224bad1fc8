#include <unicode/ucnv.h>
#include <algorithm>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/base/status.h"
#include "common/text/decode.h"

namespace lairkeep {
namespace {

constexpr size_t kChunkBytes = 1 << 20;

// The length of the whole lines at the start of `bytes`. A line feed is as wide as the byte order mark,
// unless that is UTF-8's, and has its one byte that is not 0 where the mark has its FF.
size_t WholeLines(absl::string_view bytes, absl::string_view mark) {
  const size_t width = mark.size() % 2 == 0 ? std::max<size_t>(mark.size(), 1) : 1;
  std::string feed(width, '\0'), carriage = feed;
  const size_t place = width == 1 ? 0 : mark.find('\xFF');
  feed[place] = '\n';
  carriage[place] = '\r';
  // A carriage return at the very end may be half of a line's ending.
  for (size_t end = bytes.size() / width * width, last = end; end > 0; end -= width) {
    const absl::string_view unit = bytes.substr(end - width, width);
    if (unit == feed || (unit == carriage && end != last)) return end;
  }
  return 0;
}

}  // namespace

absl::Status DecodeLines(std::istream& in, size_t max_line_bytes,
                         absl::FunctionRef<absl::Status(int64_t, absl::string_view)> take) {
  std::string bytes, mark;
  int64_t number = 1;
  const auto fail = [&number](absl::string_view problem) {
    return absl::InvalidArgumentError(absl::StrCat("line ", number, ": ", problem));
  };
  for (bool first = true; in; first = false) {
    const size_t kept = bytes.size();
    bytes.resize(kept + kChunkBytes);
    bytes.resize(kept + in.read(&bytes[kept], kChunkBytes).gcount());
    if (in.bad()) return fail("the file cannot be read");
    if (int32_t length = 0; first) {
      UErrorCode error = U_ZERO_ERROR;
      const char* encoding =
          ucnv_detectUnicodeSignature(bytes.data(), static_cast<int32_t>(bytes.size()), &length, &error);
      if (encoding != nullptr && absl::StartsWith(encoding, "UTF-") && encoding[4] != '7')
        mark = bytes.substr(0, length);
      bytes.erase(0, mark.size());
    }
    const size_t whole = in ? WholeLines(bytes, mark) : bytes.size();
    const auto too_long = [&] { return fail(absl::StrCat("it is longer than ", max_line_bytes, " bytes")); };
    if (whole == 0 && bytes.size() > max_line_bytes) return too_long();
    const DecodedText decoded = DecodeText(mark + bytes.substr(0, whole));
    bytes.erase(0, whole);
    for (absl::string_view rest = decoded.text; !rest.empty(); ++number) {
      const size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
      if (end == rest.size() && !decoded.problem.empty()) break;
      if (end > max_line_bytes) return too_long();
      LK_RETURN_IF_ERROR(take(number, rest.substr(0, end)));
      rest.remove_prefix(std::min(end + (rest.substr(end, 2) == "\r\n" ? 2 : 1), rest.size()));
    }
    if (!decoded.problem.empty()) return fail(decoded.problem);
  }
  return absl::OkStatus();
}

}  // namespace lairkeep
