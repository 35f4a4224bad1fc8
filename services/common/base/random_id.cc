#include "common/base/random_id.h"

#include <unistd.h>

#include <array>
#include <cstdlib>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"

namespace lairkeep {
namespace {

constexpr size_t kTimeDigits = 12;

}  // namespace

std::string RandomId() {
  char bytes[16];
  // An id that might repeat could make a write pass for a retry, which is worse than stopping.
  if (getentropy(bytes, sizeof bytes) != 0) std::abort();
  return absl::BytesToHexString({bytes, sizeof bytes});
}

uint64_t RandomBits() {
  thread_local std::array<uint64_t, 32> words;
  thread_local size_t left = 0;
  if (left == 0) {
    if (getentropy(words.data(), sizeof words) != 0) std::abort();
    left = words.size();
  }
  return words[--left];
}

std::string OrderedId() {
  const std::string time = absl::StrCat(absl::Hex(absl::ToUnixMillis(absl::Now()), absl::kZeroPad16));
  return RandomId().replace(0, kTimeDigits, time, time.size() - kTimeDigits);
}

absl::Time TimeOfOrderedId(absl::string_view id) {
  int64_t millis = 0;
  return absl::FromUnixMillis(absl::SimpleHexAtoi(id.substr(0, kTimeDigits), &millis) ? millis : 1);
}

}  // namespace lairkeep
