#pragma once

#include <atomic>
#include <functional>
#include <vector>

#include "common/auth/jwks_source.h"
#include "common/auth/key_waiters.h"
#include "common/auth/public_key.h"
#include "common/base/periodic.h"

namespace lairkeep::auth {

// Fetches the keys at an address again and again, on a thread of its own. Any thread; only construction and
// destruction wait for the network.
class JwksFetcher {
 public:
  // Gets the keys of each fetch that succeeds, on the fetcher's thread, and the time when that fetch began.
  using Receive = std::function<void(std::vector<PublicKey>, absl::Time)>;

  // Waits for the first fetch, but no longer than kJwksStartWait.
  JwksFetcher(JwksSource source, Receive receive);
  ~JwksFetcher() { stopping_ = true; }

  // Asks for a fetch ahead of its time. Strangers can cause this, so such fetches are kJwksRetry apart.
  void FetchSoon();

  KeyWaiters& waiters() { return waiters_; }

  // OK, or the first error since the last success, so that one outage is one error.
  absl::Status status();

 private:
  void FetchIfDue();
  absl::Status Fetch();

  const JwksSource source_;
  const Receive receive_;
  std::atomic<bool> stopping_ = false;
  std::atomic<bool> wanted_ = false;
  // For the thread alone, by the steady clock.
  absl::Time next_regular_ = absl::InfinitePast();
  absl::Time next_early_ = absl::InfinitePast();

  Mutex mutex_;
  Condition tried_changed_;
  bool tried_ ABSL_GUARDED_BY(mutex_) = false;
  absl::Status status_ ABSL_GUARDED_BY(mutex_);

  KeyWaiters waiters_;
  Periodic thread_;
};

}  // namespace lairkeep::auth
