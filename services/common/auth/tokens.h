// Players' tokens: JSON Web Tokens from the game's login, with the claims `sub`, `realm` and `exp`.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/auth/caller.h"
#include "common/auth/claims.h"

namespace lairkeep::auth {

// What tokens are checked against. A key fixes its algorithm; the token's header must agree.
struct TokenKeys {
  bool operator==(const TokenKeys&) const = default;

  std::vector<std::string> secrets;   // HS256
  std::vector<std::string> rsa_keys;  // RS256, in PEM
  std::vector<std::string> ec_keys;   // ES256, in PEM
  ExpectedClaims claims;
};

// Adds each PUBLIC KEY block of `pem`.
absl::Status AddPublicKeys(absl::string_view pem, TokenKeys& keys);

// The player, whose token may have expired: that is for the caller to check, each time.
absl::StatusOr<Caller> VerifyToken(absl::string_view token, const TokenKeys& keys, absl::Time now);

// An HS256 token. An error says why no service would take it.
absl::StatusOr<std::string> MintToken(const Caller& player, const std::string& secret,
                                      const ExpectedClaims& expected = {});

}  // namespace lairkeep::auth
