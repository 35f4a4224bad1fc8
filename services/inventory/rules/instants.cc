#include "inventory/rules/instants.h"

#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::inventory {

absl::StatusOr<absl::Time> ParseInstant(absl::string_view field, absl::string_view text) {
  constexpr size_t kMaxTimeBytes = 64;
  constexpr absl::Time kYear10000 = absl::FromUnixSeconds(253'402'300'800);
  absl::Time time;
  if (text.size() <= kMaxTimeBytes && absl::ParseTime(absl::RFC3339_full, text, &time, nullptr) &&
      time >= absl::UnixEpoch() && time < kYear10000)
    return time;
  return InvalidField(field,
                      "must be a time with its zone, such as 2027-03-01T12:00:00Z, not " + Quoted(text));
}

}  // namespace lairkeep::inventory
