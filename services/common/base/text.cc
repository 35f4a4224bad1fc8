#include "common/base/text.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/base/errors.h"
#include "common/base/status.h"

namespace lairkeep {
namespace {

struct CodePoint {
  char32_t value = 0;
  size_t bytes = 0;  // 0 when malformed.
};

CodePoint DecodeFirst(absl::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const size_t bytes = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < bytes) return {};
  char32_t value = lead & (0x7FU >> bytes);
  for (size_t i = 1; i < bytes; ++i) {
    const auto next = static_cast<unsigned char>(text[i]);
    if ((next & 0xC0U) != 0x80) return {};
    value = value << 6U | (next & 0x3FU);
  }
  constexpr char32_t kSmallest[] = {0, 0, 0x80, 0x800, 0x10000};
  if (value < kSmallest[bytes] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) return {};
  return {value, bytes};
}

bool IsControl(char32_t value) { return value < 0x20 || (value >= 0x7F && value < 0xA0); }

}  // namespace

size_t ValidUtf8Prefix(absl::string_view text) {
  size_t at = 0;
  while (at < text.size()) {
    const size_t bytes = DecodeFirst(text.substr(at)).bytes;
    if (bytes == 0) break;
    at += bytes;
  }
  return at;
}

absl::Status CheckText(absl::string_view field, absl::string_view text, size_t max_bytes) {
  if (text.size() > max_bytes) return LimitExceeded(field, text.size(), max_bytes, "bytes");
  if (ValidUtf8Prefix(text) != text.size()) return InvalidField(field, "is not UTF-8");
  if (text.find('\0') != absl::string_view::npos) return InvalidField(field, "holds a NUL character");
  return absl::OkStatus();
}

absl::Status CheckId(absl::string_view field, absl::string_view id) {
  return id.empty() ? InvalidField(field, "is required") : CheckOptionalId(field, id);
}

absl::Status CheckOptionalId(absl::string_view field, absl::string_view id) {
  if (id.size() > kMaxIdBytes) return LimitExceeded(field, id.size(), kMaxIdBytes, "bytes");
  if (std::ranges::all_of(id, absl::ascii_isprint)) return absl::OkStatus();
  for (absl::string_view rest = id; !rest.empty();) {
    const CodePoint next = DecodeFirst(rest);
    if (next.bytes == 0) return InvalidField(field, "is not UTF-8");
    if (IsControl(next.value))
      return InvalidField(field, absl::StrCat("holds a control character: ", Quoted(id)));
    rest.remove_prefix(next.bytes);
  }
  return absl::OkStatus();
}

std::string RealmOrDefault(const std::string& realm) { return realm.empty() ? "default" : realm; }

std::string Printable(absl::string_view text) {
  std::string out;
  while (!text.empty()) {
    const CodePoint next = DecodeFirst(text);
    const absl::string_view bytes = text.substr(0, std::max<size_t>(next.bytes, 1));
    if (next.bytes == 0 || IsControl(next.value)) {
      for (const unsigned char byte : bytes) absl::StrAppend(&out, "\\x", absl::Hex(byte, absl::kZeroPad2));
    } else {
      absl::StrAppend(&out, bytes);
    }
    text.remove_prefix(bytes.size());
  }
  return out;
}

std::string Quoted(absl::string_view text) {
  if (text.size() <= kMaxIdBytes) return absl::StrCat("\"", Printable(text), "\"");
  const absl::string_view head = text.substr(0, kMaxIdBytes);
  return absl::StrCat("\"", Printable(head.substr(0, ValidUtf8Prefix(head))), "...\"");
}

uint64_t StableHash(absl::string_view bytes) {
  uint64_t hash = 0xCBF29CE484222325;
  for (const unsigned char byte : bytes) hash = (hash ^ byte) * 0x100000001B3;
  return hash;
}

}  // namespace lairkeep
