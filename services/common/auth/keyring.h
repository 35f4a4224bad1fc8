#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "common/auth/jwks_source.h"
#include "common/auth/secret.h"
#include "common/auth/tokens.h"
#include "common/base/mutex.h"

namespace lairkeep::auth {

// Where a service's keys come from. Each may hold several, all valid at once.
struct KeySources {
  bool any() const {
    return admin_keys.given() || server_keys.given() || support_keys.given() || read_only_keys.given() ||
           player_secrets.given() || !player_public_keys_file.empty() || player_jwks.given();
  }

  Secret admin_keys{"--admin-keys"};
  Secret server_keys{"--server-keys"};
  Secret support_keys{"--support-keys"};
  Secret read_only_keys{"--read-only-keys"};
  Secret player_secrets{"--player-secret"};
  std::string player_public_keys_file;
  JwksSource player_jwks;
  ExpectedClaims player_claims;
  // A further server key, for a caller in this process.
  std::string own_key;
};

struct Key {
  bool operator==(const Key&) const = default;

  std::string secret;
  Role role = Role::kServer;
  Scope scope = Scope::kWhole;
  std::string name;
};

// The sources' keys at one moment. Read() uses no network, so it leaves out those of an address.
struct Keys {
  static absl::StatusOr<Keys> Read(const KeySources& sources);
  bool operator==(const Keys&) const = default;

  // The first that matches counts.
  std::vector<Key> keys;
  TokenKeys players;
};

// The key or token in the value of an `authorization` header.
absl::StatusOr<absl::string_view> CredentialIn(absl::string_view authorization);

// Tells who a credential belongs to. Any thread.
class Keyring {
 public:
  explicit Keyring(Keys keys) : keys_(std::move(keys)) {}

  // From the value of an `authorization` header.
  absl::StatusOr<Caller> Identify(absl::string_view authorization, absl::Time now) const;

  const Keys& keys() const { return keys_; }

 private:
  absl::StatusOr<Caller> PlayerOf(absl::string_view token, absl::Time now) const;

  const Keys keys_;
  // Checking a signature costs more than most calls do. By the token's SHA-256.
  mutable Mutex mutex_;
  mutable absl::flat_hash_map<std::string, Caller> verified_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace lairkeep::auth
