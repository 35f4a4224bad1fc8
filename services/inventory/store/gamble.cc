#include "inventory/store/gamble.h"
#include <algorithm>
#include <utility>

namespace lairkeep::inventory {
namespace {

constexpr int kLongestPause = 1'000;

}  // namespace

bool Gamble::Take() {
  MutexLock lock(mutex_);
  return std::exchange(pause_left_, std::max(pause_left_ - 1, 0)) == 0;
}

// A wasted commit costs about twice what a good one saves, so the pause grows once a third are wasted.
void Gamble::NoteOutcome(bool wasted) {
  MutexLock lock(mutex_);
  pause_ = wasted ? std::min(2 * pause_ + 1, kLongestPause) : pause_ * 3 / 4;
  if (wasted) pause_left_ = pause_;
}

}  // namespace lairkeep::inventory
