// The fixed limits of HTTP and WebSocket. docs/http.md has the same table.
#pragma once

#include <cstddef>

#include "absl/time/time.h"

namespace lairkeep::http {

inline constexpr size_t kMaxHeaderBytes = 16 << 10;
inline constexpr size_t kMaxHeaderFields = 100;
// A body or a message from a caller with no key. The gate then holds the encoded request to its own limit.
inline constexpr size_t kMaxPlayerTextBytes = 16 << 10;
// JSON may take so many times the bytes that its method allows, up to the next limit.
inline constexpr size_t kJsonGrowth = 4;
inline constexpr size_t kMaxJsonBytes = 32 << 20;
// What a connection may hold without being counted against --max-http-bytes.
inline constexpr size_t kUncountedBytes = 16 << 10;

inline constexpr size_t kMaxCallsOnSocket = 10'000;
// Of messages that the gate does not count against a player's rate, from a caller with no key.
inline constexpr size_t kMaxStraysEachSecond = 100;
// A socket is not read while so many of its calls' last messages wait to be sent.
inline constexpr size_t kMaxUnsentEnds = 256;
// While the key of its credential is being fetched.
inline constexpr size_t kMaxKeptMessages = 32;

// For a connection's first headers, for later ones from their first byte, and for a socket's credential.
inline constexpr absl::Duration kPatienceWithHeaders = absl::Seconds(5);
// For a peer that has stopped reading, or stopped in the middle of a body or a message.
inline constexpr absl::Duration kPatienceWithStalls = absl::Seconds(10);
// Longer than the minute for which load balancers keep a connection, so that they close it first.
inline constexpr absl::Duration kMaxIdle = absl::Seconds(75);
inline constexpr absl::Duration kPatienceWithPings = absl::Seconds(20);
// How long a peer has to read our last words. Closing sooner on what it still sends would discard them.
inline constexpr absl::Duration kLinger = absl::Seconds(1);

}  // namespace lairkeep::http
