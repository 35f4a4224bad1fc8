// Which characters are not text that a reader can see.
#pragma once

#include "absl/strings/string_view.h"

namespace lairkeep {

// Takes the first character off `text`, which is not empty. Malformed bytes give a negative number.
int TakeCharacter(absl::string_view& text);

// C0, DEL, C1 and malformed bytes. Stored ids and boss files were accepted by this rule, so it must never
// grow.
bool IsControl(int character);

// It shows nothing, but can reorder, break or disguise the text around it. `before` is the character that was
// shown before it, or 0: a joiner is spelling in Persian and in emoji, but never after ASCII.
bool IsInvisible(int character, int before);

// Whether it is UTF-8 with no control character.
bool IsPlainLine(absl::string_view text);

}  // namespace lairkeep
