#pragma once

#include <cstdint>
#include <functional>
#include <list>

#include "absl/time/time.h"
#include "common/base/periodic.h"

namespace lairkeep::auth {

// Those who wait for a fetch of the players' keys. Any thread.
class KeyWaiters {
 public:
  KeyWaiters();
  // Releases those that are left.
  ~KeyWaiters();

  // Has `then` run once, on another thread: when a fetch has ended after which `is_known`, or one that begins
  // from now on has ended, or after kKeysWait. False, and it never runs, if too many wait or Close() has been
  // called.
  bool Add(std::function<bool()> is_known, std::function<void()> then);

  void OnFetchBegun();
  void OnFetchEnded();
  // Releases them all, and waits until they have run.
  void Close();

 private:
  struct Waiter {
    uint64_t fetch = 0;
    absl::Time deadline;
    std::function<bool()> is_known;
    uint64_t checked_after = UINT64_MAX;  // The fetch.
    std::function<void()> then;
  };

  void ReleaseDue();

  // Held while waiters run.
  Mutex releasing_;
  Mutex mutex_;
  std::list<Waiter> waiters_ ABSL_GUARDED_BY(mutex_);
  uint64_t begun_ ABSL_GUARDED_BY(mutex_) = 0;
  uint64_t ended_ ABSL_GUARDED_BY(mutex_) = 0;
  bool closed_ ABSL_GUARDED_BY(mutex_) = false;
  Periodic thread_;
};

}  // namespace lairkeep::auth
