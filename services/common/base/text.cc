#include "common/base/text.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/base/characters.h"
#include "common/base/errors.h"
#include "common/base/status.h"

namespace lairkeep {

size_t ValidUtf8Prefix(absl::string_view text) {
  for (absl::string_view rest = text; !rest.empty();) {
    const size_t valid = text.size() - rest.size();
    if (TakeCharacter(rest) < 0) return valid;
  }
  return text.size();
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
  const auto printable = [](char byte) { return byte >= ' ' && byte <= '~'; };
  if (std::ranges::all_of(id, printable) || IsPlainLine(id)) return absl::OkStatus();
  if (ValidUtf8Prefix(id) != id.size()) return InvalidField(field, "is not UTF-8");
  return InvalidField(field, absl::StrCat("holds a control character: ", Quoted(id)));
}

std::string RealmOrDefault(const std::string& realm) { return realm.empty() ? "default" : realm; }

std::string Printable(absl::string_view text) {
  std::string out;
  for (int shown = 0; !text.empty();) {
    absl::string_view bytes = text;
    const int character = TakeCharacter(text);
    bytes.remove_suffix(text.size());
    if (IsControl(character) || IsInvisible(character, shown)) {
      for (const unsigned char byte : bytes) absl::StrAppend(&out, "\\x", absl::Hex(byte, absl::kZeroPad2));
      shown = 0;
    } else {
      absl::StrAppend(&out, bytes);
      shown = character;
    }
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
