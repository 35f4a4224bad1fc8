// What a player's token says, held to RFC 7519 and RFC 8725.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/auth/caller.h"

namespace lairkeep::auth {

// What makes a token ours, besides its signature.
struct ExpectedClaims {
  bool operator==(const ExpectedClaims&) const = default;

  std::string issuer;    // If not empty, `iss` must be it.
  std::string audience;  // `aud` must name it; if it is empty, there must be no `aud`.
  absl::Duration max_lifetime = absl::Hours(24);
};

// Both take JSON whose signature has been checked. `algorithm` is that of the key which signed it.
absl::Status CheckTokenHeader(const std::string& header, const std::string& algorithm);
// The token may have expired.
absl::StatusOr<Caller> ReadClaims(const std::string& payload, const ExpectedClaims& expected, absl::Time now);

// The JSON that ReadClaims() takes for this player.
absl::StatusOr<std::string> WriteClaims(const Caller& player, const ExpectedClaims& expected);

}  // namespace lairkeep::auth
