#include "inventory/store/write_queue.h"

#include <utility>

#include "common/base/burst.h"
#include "common/base/errors.h"
#include "common/telemetry/metrics.h"

namespace lairkeep::inventory {
namespace {

// Bounds a transaction's locks, memory and time. Larger batches gain little.
constexpr size_t kMaxBatchWeight = 512;

// A waiting call holds far more memory in gRPC than its write does, and Debian's gRPC searches all open calls
// whenever one advances.
size_t RoomFor(const Write& write) { return write.weight + (write.whole_call ? 3 : 0); }

}  // namespace

// An empty queue takes a write of any weight. Nor can the other queues deny this one half of an equal share,
// or else a flood of writes to one inventory would shut out every other.
bool WriteQueue::TakeRoom(size_t weight) {
  const size_t assured = room_.max_weight / room_.queue_count / 2;
  const size_t total = room_.weight += weight;
  if (total > room_.max_weight && weight_ > 0 && weight_ + weight > assured) {
    room_.weight -= weight;
    return false;
  }
  weight_ += weight;
  return true;
}

void WriteQueue::Push(std::unique_ptr<Write> write) {
  bool closed = false;
  {
    MutexLock lock(mutex_);
    closed = closed_;
    if (!closed && TakeRoom(RoomFor(*write))) {
      auto& queued = by_realm_[write->realm];
      if (queued.empty()) turns_.push_back(write->realm);
      queued.push_back(std::exchange(write, nullptr));
      metrics::QueuedWrites().Increment();
    }
  }
  if (write == nullptr) return Burst::Defer(this, [this] { changed_.NotifyOne(); });
  write->done(closed ? ShuttingDown() : Overloaded(room_.contents, room_.max_weight));
}

Writes WriteQueue::Take() {
  MutexLock lock(mutex_);
  while (turns_.empty() && !closed_) changed_.Wait(mutex_);
  Writes writes;
  const size_t weight_before = weight_;
  for (size_t weight = 0; !turns_.empty() && weight < kMaxBatchWeight; turns_.pop_front()) {
    const auto realm = by_realm_.find(turns_.front());
    auto& queued = realm->second;
    for (; !queued.empty() && weight < kMaxBatchWeight; queued.pop_front()) {
      weight += queued.front()->weight;
      weight_ -= RoomFor(*queued.front());
      writes.push_back(std::move(queued.front()));
    }
    queued.empty() ? by_realm_.erase(realm) : turns_.push_back(realm->first);
  }
  room_.weight -= weight_before - weight_;
  metrics::QueuedWrites().Decrement(static_cast<double>(writes.size()));
  if (!writes.empty()) metrics::BatchSize().Observe(static_cast<double>(writes.size()));
  return writes;
}

void WriteQueue::Close() {
  MutexLock lock(mutex_);
  closed_ = true;
  changed_.NotifyAll();
}

}  // namespace lairkeep::inventory
