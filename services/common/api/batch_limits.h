// The bounds of a BatchCall, which the client library keeps to.
#pragma once

#include <cstddef>

namespace lairkeep::api {

inline constexpr int kMaxCallsInBatch = 500;
inline constexpr size_t kMaxBatchCallBytes = 1 << 20;
// Of one call's request. It is too short to need the counting of RequestLimits.
inline constexpr size_t kMaxBatchedRequestBytes = 16 << 10;

// While more than this waits to be sent, a longer reply than the next is dropped.
inline constexpr size_t kMaxUnsentReplyBytes = 16 << 20;
inline constexpr size_t kShortReplyBytes = 4 << 10;

}  // namespace lairkeep::api
