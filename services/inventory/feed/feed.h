#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "inventory/feed/hints.h"
#include "inventory/feed/owner_watch.h"
#include "inventory/feed/watch.h"

namespace lairkeep::inventory {

struct FeedOptions {
  size_t max_watches = 20'000;
  absl::Duration heartbeat = absl::Seconds(15);
  // How often every watch is checked against the database, in case a hint was lost.
  absl::Duration poll = absl::Seconds(2);
  // For LISTEN, if the main URL leads to a pooler.
  std::optional<postgres::Database> listen_database;
};

// Keeps every watch of this replica up to date. All that a watcher gets is read from committed history, by
// its own version, so it is ordered and gap-free whichever replica wrote it; hints only say when to look. A
// watcher with no room is simply not read for, so it costs no more memory and delays nobody.
//
// Any thread may call it, and no call blocks.
class Feed {
 public:
  Feed(const postgres::Database& database, const FeedOptions& options);

  // The watch has its first hint. If it cannot be taken, it is closed with the reason.
  void Add(const std::shared_ptr<Watcher>& watch);
  // Harmless for one that was never added.
  void Remove(const std::shared_ptr<Watcher>& watch);
  // The watch's sink has room again.
  void Resume(const std::shared_ptr<Watcher>& watch);

  // These inventories have just been committed to, and these owners may see new ones.
  void Changed(const std::string& realm, const std::vector<absl::string_view>& inventory_ids,
               const std::vector<std::string>& owner_ids = {});

  // Closes every watch, now and from now on, with ShuttingDown.
  void Drain();

 private:
  using Watches = std::vector<std::shared_ptr<Watcher>>;

  void Look(const std::vector<Hint>& hints);
  void Round();
  // Those that were hinted at, and then those whose turn in the poll has come.
  std::pair<Watches, Watches> TakeDue(bool& draining);
  template <typename Kind>
  void Serve(absl::Span<Kind* const> watches);
  void Refile(const std::shared_ptr<Watcher>& watch, std::vector<Hint> hints);
  // False if it was not filed.
  bool Unfile(const std::shared_ptr<Watcher>& watch) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const FeedOptions options_;
  postgres::Connection connection_;
  // For the feed's thread only.
  size_t poll_slice_ = 0;
  absl::Time next_poll_ = absl::InfinitePast();

  Mutex mutex_;
  absl::flat_hash_map<Hint, absl::flat_hash_set<std::shared_ptr<Watcher>>> watches_ ABSL_GUARDED_BY(mutex_);
  size_t count_ ABSL_GUARDED_BY(mutex_) = 0;
  absl::flat_hash_set<std::shared_ptr<Watcher>> due_ ABSL_GUARDED_BY(mutex_);
  bool draining_ ABSL_GUARDED_BY(mutex_) = false;

  std::atomic<bool> hearing_hints_ = false;
  // For the hints' thread only.
  bool warned_of_pooler_ = false;
  Periodic thread_;
  HintChannel hints_;
};

}  // namespace lairkeep::inventory
