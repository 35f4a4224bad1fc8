// Credentials for services that check their callers.
#pragma once

#include <string>

#include "common/auth/tokens.h"
#include "common/channel/endpoint.h"
#include "common/server/server.h"
#include "tests/support/expect.h"

namespace lairkeep::test {

inline constexpr char kAdminKey[] = "admin-0123456789";
inline constexpr char kServerKey[] = "server-0123456789";
inline constexpr char kSupportKey[] = "support-0123456789";
inline constexpr char kReadOnlyKey[] = "read-only-0123456789";
inline constexpr char kPlayerSecret[] = "secret-0123456789-0123456789-012";

// With those, and no rate limit to speak of.
inline ServerOptions WithKeys() {
  ServerOptions options{.access = {.player_rate = 1'000'000}};
  options.access.keys.admin_keys.value = kAdminKey;
  options.access.keys.server_keys.value = kServerKey;
  options.access.keys.support_keys.value = std::string("maria = ") + kSupportKey;
  options.access.keys.read_only_keys.value = kReadOnlyKey;
  options.access.keys.player_secrets.value = kPlayerSecret;
  return options;
}

inline std::string TokenFor(const std::string& player_id, absl::Duration lifetime = absl::Hours(1),
                            const std::string& realm = "default") {
  return Must(auth::MintToken({.player_id = player_id, .realm = realm, .expires = absl::Now() + lifetime},
                              kPlayerSecret));
}

inline Endpoint As(const std::string& credential, const std::string& address) {
  return {address, [credential] { return credential; }};
}

}  // namespace lairkeep::test
