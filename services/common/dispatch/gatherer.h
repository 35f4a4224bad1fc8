#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "absl/functional/function_ref.h"
#include "common/base/burst.h"
#include "common/dispatch/stream.h"

namespace lairkeep {

// A stream that several parts share. What they add during one Burst goes out as one message. Any thread.
template <typename Message>
class Gatherer : public std::enable_shared_from_this<Gatherer<Message>> {
 public:
  Gatherer(std::shared_ptr<Stream<Message>> stream, int parts) : stream_(std::move(stream)), parts_(parts) {}

  // `fill` adds about so many `bytes` to the next message, whose number this gives, counting from 1. The
  // stream closes once every part has added its `last`.
  int64_t Add(size_t bytes, bool last, absl::FunctionRef<void(Message&)> fill) {
    int64_t number = 0;
    {
      MutexLock lock(mutex_);
      if (bytes_ + bytes > kFullBytes) Send();
      fill(next_);
      bytes_ += bytes + 1;
      number = sent_ + 1;
      if (last && --parts_ == 0) {
        bytes_ = 0;
        stream_->Close(std::move(next_), absl::OkStatus());
        return number;
      }
    }
    if (Burst::IsDeferred(this)) return number;
    Burst::Defer(this, [self = this->shared_from_this()] {
      MutexLock lock(self->mutex_);
      self->Send();
    });
    return number;
  }

 private:
  // What is larger goes alone.
  static constexpr size_t kFullBytes = 256 << 10;

  // Under the lock, which keeps the messages in order.
  void Send() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    if (bytes_ == 0) return;
    ++sent_;
    stream_->Send(std::exchange(next_, {}), std::exchange(bytes_, 0));
  }

  const std::shared_ptr<Stream<Message>> stream_;
  Mutex mutex_;
  Message next_ ABSL_GUARDED_BY(mutex_);
  size_t bytes_ ABSL_GUARDED_BY(mutex_) = 0;
  int64_t sent_ ABSL_GUARDED_BY(mutex_) = 0;
  int parts_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace lairkeep
