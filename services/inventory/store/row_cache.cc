#include "inventory/store/row_cache.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_set.h"

namespace lairkeep::inventory {
namespace {

constexpr int kLongestCachePause = 1'000;

// No id holds a control character.
void SetCacheKey(const Batch& batch, absl::string_view id, std::string& key) {
  key.assign(batch.realm).append(1, '\n').append(id.data(), id.size());
}

// With the table's empty places.
size_t BytesOf(const std::string& key, const std::string& state) { return 256 + key.size() + state.size(); }

// Other rows are locked after the inventories that they belong with, or two transactions could wait for each
// other.
absl::flat_hash_set<absl::string_view> InventoriesToLock(const Batch& batch) {
  absl::flat_hash_set<absl::string_view> ids;
  for (const auto& write : batch.writes) {
    if (!write->locks.rows.empty() || !write->fences.empty() ||
        write->locks.inventory_ids.size() > write->named)
      ids.insert(write->locks.inventory_ids.begin(), write->locks.inventory_ids.end());
  }
  return ids;
}

}  // namespace

bool RowCache::Lend(Batches& batches) {
  MutexLock lock(mutex_);
  const bool paused = std::exchange(pause_left_, std::max(pause_left_ - 1, 0)) > 0;
  bool lent = false;
  std::string key;
  for (Batch& batch : batches) {
    const absl::flat_hash_set<absl::string_view> to_lock = InventoriesToLock(batch);
    for (auto& [id, row] : batch.inventories) {
      SetCacheKey(batch, id, key);
      Entries* entries = &newer_;
      auto found = newer_.find(key);
      if (found == newer_.end()) {
        entries = &older_;
        if (found = older_.find(key); found == older_.end()) continue;
      } else {
        newer_bytes_ -= BytesOf(key, found->second.state);
      }
      if (Entry& entry = found->second; !paused && !to_lock.contains(id)) {
        row.state = std::move(entry.state);
        row.created_micros = entry.created_micros;
        row.changed_micros = entry.changed_micros;
        row.erased_version = entry.erased_version;
        lent = row.cached = true;
      }
      entries->erase(found);
    }
  }
  return lent;
}

void RowCache::Keep(Batches& batches) {
  Entries dropped;  // Freed outside the lock.
  MutexLock lock(mutex_);
  std::string key;
  for (Batch& batch : batches) {
    for (auto& [id, row] : batch.inventories) {
      if (row.state.empty() || row.closed) continue;
      SetCacheKey(batch, id, key);
      newer_bytes_ += BytesOf(key, row.state);
      newer_[key] = {std::move(row.state), row.created_micros, row.changed_micros, row.erased_version};
    }
  }
  if (newer_bytes_ < max_bytes_ / 2) return;
  dropped = std::exchange(older_, std::exchange(newer_, {}));
  newer_bytes_ = 0;
}

// A wasted commit costs about twice what a good one saves, so the pause grows once a third are wasted.
void RowCache::NoteOutcome(bool wasted) {
  MutexLock lock(mutex_);
  pause_ = wasted ? std::min(2 * pause_ + 1, kLongestCachePause) : pause_ * 3 / 4;
  if (wasted) pause_left_ = pause_;
}

}  // namespace lairkeep::inventory
