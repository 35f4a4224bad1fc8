#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <optional>
#include "absl/container/flat_hash_map.h"
#include "common/base/mutex.h"
#include "inventory/store/batch.h"

namespace lairkeep::inventory {

// The inventories that this replica has lately written, which spares a commit locking and reading them.
// Nothing keeps it current: StoreBatches() commits only if each row is still as the cache had it. Any thread.
class RowCache {
 public:
  explicit RowCache(size_t max_bytes) : max_bytes_(max_bytes) {}

  // Fills in all the inventories, or none: a commit that took any lock before its store could deadlock with
  // one that takes them in order. Either way they leave the cache, so that another worker, or a second
  // attempt, takes the locks.
  bool Lend(Batches& batches);
  // After the commit.
  void Keep(Batches& batches);

  // How a commit with lent rows went. While many are wasted, as when replicas take turns at the same
  // inventories, it lends to few.
  void NoteOutcome(bool wasted);

 private:
  struct Entry {
    std::string state;
    int64_t created_micros = 0;
    int64_t changed_micros = 0;
    int64_t erased_version = 0;
  };
  using Entries = absl::flat_hash_map<std::string, Entry>;

  std::optional<Entry> Take(const std::string& key) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const size_t max_bytes_;
  Mutex mutex_;
  // Once the newer has had half the bytes, it takes the older's place.
  Entries newer_ ABSL_GUARDED_BY(mutex_), older_ ABSL_GUARDED_BY(mutex_);
  size_t newer_bytes_ ABSL_GUARDED_BY(mutex_) = 0;
  // In commits.
  int pause_ ABSL_GUARDED_BY(mutex_) = 0;
  int pause_left_ ABSL_GUARDED_BY(mutex_) = 0;
};

}  // namespace lairkeep::inventory
