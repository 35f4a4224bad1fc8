#pragma once

#include "common/base/mutex.h"

namespace lairkeep::inventory {

// Whether to take a short cut that may turn out to be wasted. While many are, it is seldom taken. Any thread.
class Gamble {
 public:
  bool Take();
  void NoteOutcome(bool wasted);

 private:
  Mutex mutex_;
  // In commits.
  int pause_ ABSL_GUARDED_BY(mutex_) = 0;
  int pause_left_ ABSL_GUARDED_BY(mutex_) = 0;
};

}  // namespace lairkeep::inventory
