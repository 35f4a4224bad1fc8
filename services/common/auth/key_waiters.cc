#include "common/auth/key_waiters.h"

#include <utility>
#include <vector>

#include "common/auth/limits.h"
#include "common/base/clock.h"

namespace lairkeep::auth {

KeyWaiters::KeyWaiters() : thread_(absl::Milliseconds(250), [this] { ReleaseDue(); }) {}

KeyWaiters::~KeyWaiters() { Close(); }

bool KeyWaiters::Add(std::function<bool()> is_known, std::function<void()> then) {
  MutexLock lock(mutex_);
  if (closed_ || waiters_.size() >= kMaxAwaitingKeys) return false;
  waiters_.push_back({.fetch = begun_ + 1,
                      .deadline = SteadyNow() + kKeysWait,
                      .is_known = std::move(is_known),
                      .then = std::move(then)});
  return true;
}

void KeyWaiters::OnFetchBegun() {
  MutexLock lock(mutex_);
  ++begun_;
}

void KeyWaiters::OnFetchEnded() {
  MutexLock lock(mutex_);
  ended_ = begun_;
  thread_.Wake();
}

void KeyWaiters::Close() {
  {
    MutexLock lock(mutex_);
    closed_ = true;
  }
  ReleaseDue();
}

void KeyWaiters::ReleaseDue() {
  MutexLock one_at_a_time(releasing_);
  std::vector<std::function<void()>> due;
  {
    MutexLock lock(mutex_);
    const absl::Time now = SteadyNow();
    for (auto waiter = waiters_.begin(); waiter != waiters_.end();) {
      const bool is_due = closed_ || waiter->fetch <= ended_ || waiter->deadline <= now ||
                          (std::exchange(waiter->checked_after, ended_) != ended_ && waiter->is_known());
      if (is_due) due.push_back(std::move(waiter->then));
      waiter = is_due ? waiters_.erase(waiter) : std::next(waiter);
    }
  }
  for (const auto& then : due) then();
}

}  // namespace lairkeep::auth
