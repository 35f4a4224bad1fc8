#pragma once

#include <cstdint>
#include <memory>

#include "common/auth/jwks_fetcher.h"
#include "common/auth/keyring.h"

namespace lairkeep::auth {

// A service's keys, as their files and their address change. Any thread; only construction and destruction
// wait for the network.
class KeyStore {
 public:
  // `keys` are what Keys::Read() gave for the sources.
  KeyStore(KeySources sources, Keys keys);

  // As Keyring::Identify(), except that a token whose key may yet be fetched is told to call again.
  absl::StatusOr<Caller> Identify(absl::string_view authorization, absl::Time now);

  // For a credential that has just been told so: see KeyWaiters::Add().
  bool AwaitKeys(std::string authorization, std::function<void()> then);
  // Releases those who wait, and lets no more.
  void StopWaiting();

  // Reads the files again. An error is of the files or of the address, whose keys then stay as they were.
  absl::Status Reload();

  // Starts at 1, and grows whenever the keys change.
  uint64_t edition() { return current().edition; }

 private:
  struct State {
    std::shared_ptr<const Keyring> keyring;
    uint64_t edition = 1;
    // When the fetch of the keyring's JWKS began.
    absl::Time fetched = absl::InfinitePast();
  };

  State current();
  void Replace(Keys keys) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void OnFetched(std::vector<PublicKey> jwks, absl::Time began);

  const KeySources sources_;
  Mutex mutex_;
  State state_ ABSL_GUARDED_BY(mutex_);
  std::unique_ptr<JwksFetcher> fetcher_;  // Null without an address.
};

}  // namespace lairkeep::auth
