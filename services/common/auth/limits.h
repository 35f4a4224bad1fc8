// The fixed limits of access control. docs/security.md has the same table.
#pragma once

#include <cstddef>

#include "absl/time/time.h"

namespace lairkeep::auth {

inline constexpr size_t kMinKeyBytes = 16;
inline constexpr size_t kMinPlayerSecretBytes = 32;  // RFC 7518 asks for the hash's size.
inline constexpr int kMinRsaBits = 2'048;
inline constexpr size_t kMaxKeys = 64;  // Of each kind.
inline constexpr size_t kMaxKeyNameBytes = 64;
inline constexpr size_t kMaxSecretFileBytes = 1 << 20;
inline constexpr size_t kMaxCredentialBytes = 4 << 10;

// How far ahead of ours the clock behind a token's times may be.
inline constexpr absl::Duration kClockSkew = absl::Seconds(60);

// Of fetching --player-jwks.
inline constexpr size_t kMaxJwksAddressBytes = 2'048;
inline constexpr int kMaxJwksRedirects = 3;
inline constexpr absl::Duration kJwksTimeout = absl::Seconds(10);
inline constexpr absl::Duration kJwksStartWait = absl::Seconds(3);
// The pause after a fetch that failed, and between fetches that tokens ask for.
inline constexpr absl::Duration kJwksRetry = absl::Seconds(5);

// Calls and sockets that wait for such a fetch, and for how long.
inline constexpr size_t kMaxAwaitingKeys = 2'000;
inline constexpr absl::Duration kKeysWait = absl::Seconds(8);

inline constexpr size_t kMaxPlayerCalls = 16;  // In progress, until their replies have been read.
inline constexpr size_t kMaxPlayerRequestBytes = 4 << 10;
// A longer request counts as several calls, which also bounds what a player adds to a recording.
inline constexpr size_t kPlayerBytesPerCall = 512;

// How long a request may take to arrive after its headers. It bounds what its sender can make gRPC hold.
inline constexpr absl::Duration kPatienceWithPlayers = absl::Seconds(2);
inline constexpr absl::Duration kPatienceWithStrangers = absl::Milliseconds(500);
// Open at once, of callers without a key.
inline constexpr int kMaxReflectionStreams = 32;

// Players whose rate is being counted, and tokens that need not be verified again.
inline constexpr size_t kMaxActivePlayers = 200'000;

}  // namespace lairkeep::auth
