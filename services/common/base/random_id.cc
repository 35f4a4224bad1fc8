#include "common/base/random_id.h"

#include <unistd.h>

#include <cstdlib>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"

namespace lairkeep {

std::string RandomId() {
  char bytes[16];
  // An id that might repeat could make a write pass for a retry, which is worse than stopping.
  if (getentropy(bytes, sizeof bytes) != 0) std::abort();
  return absl::BytesToHexString({bytes, sizeof bytes});
}

std::string OrderedId() {
  constexpr size_t kTimeDigits = 12;
  const std::string time = absl::StrCat(absl::Hex(absl::ToUnixMillis(absl::Now()), absl::kZeroPad16));
  return RandomId().replace(0, kTimeDigits, time, time.size() - kTimeDigits);
}

}  // namespace lairkeep
