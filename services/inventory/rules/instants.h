// Times as the API writes them.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"

namespace lairkeep::inventory {

// To the second, in UTC: "2027-03-01T12:00:00Z". Such texts sort as their times do.
inline std::string FormatInstant(absl::Time time) {
  return absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", time, absl::UTCTimeZone());
}

// Any RFC 3339 time from 1970 to 9999. `field` names it in the error.
absl::StatusOr<absl::Time> ParseInstant(absl::string_view field, absl::string_view text);

// Of a time that the service wrote; the infinite future if it is empty.
inline absl::Time InstantOrNever(absl::string_view text) {
  return text.empty() ? absl::InfiniteFuture() : ParseInstant("", text).value_or(absl::InfiniteFuture());
}

// For a length that must not come out short.
inline absl::Time SecondsAfter(absl::Time time, int64_t seconds) {
  return absl::UnixEpoch() + absl::Ceil(time - absl::UnixEpoch(), absl::Seconds(1)) + absl::Seconds(seconds);
}

inline bool HasExpired(absl::string_view expires_at, absl::Time now) {
  return InstantOrNever(expires_at) <= now;
}

}  // namespace lairkeep::inventory
