#pragma once

#include <atomic>
#include <cstddef>
#include <deque>
#include <list>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "common/base/mutex.h"
#include "inventory/store/write.h"

namespace lairkeep::inventory {

// The limit that several queues have together, so that a busy one can use what the others leave.
struct WriteRoom {
  const size_t max_weight;
  const size_t queue_count = 1;
  // For the refusal.
  const char* const contents = "queued writes";
  std::atomic<size_t> weight = 0;
};

// Writes waiting for one worker. Realms take turns; within a realm the oldest go first. Any thread.
class WriteQueue {
 public:
  explicit WriteQueue(WriteRoom& room) : room_(room) {}

  // If the queue is full or closed, the write is answered at once with the reason.
  void Push(std::unique_ptr<Write> write);

  // Waits for work, then gives a bounded number of writes, each realm's together. Empty once closed and
  // drained.
  Writes Take();

  void Close();

 private:
  bool TakeRoom(size_t weight) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  WriteRoom& room_;
  Mutex mutex_;
  Condition changed_;
  absl::flat_hash_map<std::string, std::list<std::unique_ptr<Write>>> by_realm_ ABSL_GUARDED_BY(mutex_);
  std::deque<std::string> turns_ ABSL_GUARDED_BY(mutex_);
  size_t weight_ ABSL_GUARDED_BY(mutex_) = 0;
  bool closed_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace lairkeep::inventory
