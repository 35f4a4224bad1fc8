#include "common/auth/key_store.h"

#include "absl/functional/bind_front.h"
#include "common/auth/errors.h"
#include "common/auth/limits.h"
#include "common/base/status.h"

namespace lairkeep::auth {

KeyStore::KeyStore(KeySources sources, Keys keys)
    : sources_(std::move(sources)), state_{.keyring = std::make_shared<Keyring>(std::move(keys))} {
  if (!sources_.player_jwks.is_address()) return;
  fetcher_ =
      std::make_unique<JwksFetcher>(sources_.player_jwks, absl::bind_front(&KeyStore::OnFetched, this));
}

absl::StatusOr<Caller> KeyStore::Identify(absl::string_view authorization, absl::Time now) {
  const State state = current();
  absl::StatusOr<Caller> caller = state.keyring->Identify(authorization, now);
  if (caller.ok() || fetcher_ == nullptr || TokenOf(caller.status()) != "INVALID_CREDENTIAL") return caller;
  const std::optional<absl::Time> issued =
      IssuedByUnknownKey(CredentialIn(authorization).value_or(""), state.keyring->keys().players, now);
  if (!issued) return caller;
  fetcher_->FetchSoon();
  // A key is published before it signs, so a set that is younger than the token would have had it. The time
  // is not verified, but a forger gains only the choice between two errors.
  if (state.fetched > *issued + kClockSkew) return caller;
  return SigningKeyUnknown();
}

// It asks again, since the fetch that Identify() asked for may have begun already.
bool KeyStore::AwaitKeys(std::string authorization, std::function<void()> then) {
  auto is_known = [this, authorization = std::move(authorization)] {
    const absl::Time now = absl::Now();
    return !IssuedByUnknownKey(CredentialIn(authorization).value_or(""), current().keyring->keys().players,
                               now);
  };
  if (!fetcher_->waiters().Add(std::move(is_known), std::move(then))) return false;
  fetcher_->FetchSoon();
  return true;
}

void KeyStore::StopWaiting() {
  if (fetcher_ != nullptr) fetcher_->waiters().Close();
}

absl::Status KeyStore::Reload() {
  LK_ASSIGN_OR_RETURN(Keys keys, Keys::Read(sources_));
  {
    MutexLock lock(mutex_);
    if (fetcher_ != nullptr) keys.players.jwks = state_.keyring->keys().players.jwks;
    Replace(std::move(keys));
  }
  return fetcher_ == nullptr ? absl::OkStatus() : fetcher_->status();
}

void KeyStore::OnFetched(std::vector<PublicKey> jwks, absl::Time began) {
  MutexLock lock(mutex_);
  Keys keys = state_.keyring->keys();
  keys.players.jwks = std::move(jwks);
  Replace(std::move(keys));
  state_.fetched = began;
}

KeyStore::State KeyStore::current() {
  MutexLock lock(mutex_);
  return state_;
}

void KeyStore::Replace(Keys keys) {
  if (keys == state_.keyring->keys()) return;
  state_.keyring = std::make_shared<Keyring>(std::move(keys));
  ++state_.edition;
}

}  // namespace lairkeep::auth
