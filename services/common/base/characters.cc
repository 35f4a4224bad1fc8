#include "common/base/characters.h"

// Only macros, so the client library does not link ICU.
#include <unicode/utf8.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace lairkeep {

int TakeCharacter(absl::string_view& text) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  size_t length = 0;
  UChar32 character = 0;
  U8_NEXT(bytes, length, text.size(), character);  // NOLINT(bugprone-*, google-readability-casting)
  text.remove_prefix(length);
  return character;
}

bool IsControl(int character) { return character < 0x20 || (character >= 0x7F && character < 0xA0); }

bool IsInvisible(int character, int before) {
  // Unicode's default ignorable characters but for the variation selectors, its line and paragraph
  // separators, and its annotation marks. A test holds this against ICU's data.
  static constexpr std::pair<int, int> kRanges[] = {
      {0xAD, 0xAD},       {0x34F, 0x34F},    {0x61C, 0x61C},   {0x115F, 0x1160},   {0x17B4, 0x17B5},
      {0x180E, 0x180E},   {0x200B, 0x200F},  {0x2028, 0x202E}, {0x2060, 0x206F},   {0x3164, 0x3164},
      {0xFEFF, 0xFEFF},   {0xFFA0, 0xFFA0},  {0xFFF0, 0xFFFB}, {0x1BCA0, 0x1BCA3}, {0x1D173, 0x1D17A},
      {0xE0000, 0xE00FF}, {0xE01F0, 0xE0FFF}};
  if (character < 0x80) return false;
  if (character == 0x200C || character == 0x200D) return before < 0x80;
  return std::ranges::any_of(kRanges, [character](const auto& range) {
    return character >= range.first && character <= range.second;
  });
}

bool IsPlainLine(absl::string_view text) {
  while (!text.empty()) {
    if (IsControl(TakeCharacter(text))) return false;
  }
  return true;
}

}  // namespace lairkeep
