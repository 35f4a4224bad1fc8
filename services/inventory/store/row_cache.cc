#include "inventory/store/row_cache.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace lairkeep::inventory {
namespace {

constexpr int kLongestCachePause = 1'000;

// No id holds a control character.
void SetCacheKey(const Batch& batch, absl::string_view id, std::string& key) {
  key.assign(batch.realm).append(1, '\n').append(id.data(), id.size());
}

// With the table's empty places.
size_t BytesOf(const std::string& key, const std::string& state) { return 256 + key.size() + state.size(); }

bool LocksOnlyWhatItNames(const std::unique_ptr<Write>& write) {
  return write->locks.rows.empty() && write->fences.empty() &&
         write->locks.inventory_ids.size() == write->named;
}

}  // namespace

std::optional<RowCache::Entry> RowCache::Take(const std::string& key) {
  if (auto node = newer_.extract(key)) {
    newer_bytes_ -= BytesOf(key, node.mapped().state);
    older_.erase(key);
    return std::move(node.mapped());
  }
  if (auto node = older_.extract(key)) return std::move(node.mapped());
  return std::nullopt;
}

bool RowCache::Lend(Batches& batches) {
  std::vector<std::pair<InventoryRow*, Entry>> found;
  MutexLock lock(mutex_);
  bool lends = std::exchange(pause_left_, std::max(pause_left_ - 1, 0)) == 0;
  std::string key;
  for (Batch& batch : batches) {
    lends = lends && std::ranges::all_of(batch.writes, LocksOnlyWhatItNames);
    for (auto& [id, row] : batch.inventories) {
      SetCacheKey(batch, id, key);
      std::optional<Entry> entry = Take(key);
      lends = lends && entry;
      if (lends) found.emplace_back(&row, *std::move(entry));
    }
  }
  if (!lends) return false;
  for (auto& [row, entry] : found) {
    row->state = std::move(entry.state);
    row->created_micros = entry.created_micros;
    row->changed_micros = entry.changed_micros;
    row->erased_version = entry.erased_version;
    row->cached = true;
  }
  return true;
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
