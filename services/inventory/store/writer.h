#pragma once

#include <deque>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "inventory/store/batch.h"
#include "inventory/store/batch_sql.h"
#include "inventory/store/catalog_cache.h"
#include "inventory/store/player_storage.h"
#include "inventory/store/unlocked_commits.h"
#include "inventory/store/write_queue.h"

namespace lairkeep::inventory {

struct WriterOptions {
  int workers = 2;
  // For all workers together. A write counts once for each inventory and each 16 KiB, and three
  // more if it is a call of its own. The default has room for the 10,000 calls that one client may have.
  size_t max_queued = 12'000;
  // How long a write may wait for a lock that someone else holds.
  absl::Duration patience = absl::Seconds(6);
  // The longest that one held lock delays the rest of a batch is its `lock`.
  postgres::Timeouts timeouts = {.lock = absl::Milliseconds(100)};
  CustomConditions custom_conditions;
  // See PlayerStorage.
  size_t player_bytes_a_day = 16 << 20;
  // See RowCache.
  size_t cache_bytes = 64 << 20;
};

// Group commit: each worker takes whatever is queued and commits it in one transaction, of however many
// realms, so a lone write never waits for company. An inventory's writes go to one worker, so that workers
// seldom want the same lock.
//
// Writes to an inventory that someone else keeps locked move to a further worker, where they hold nobody up.
class Writer {
 public:
  // Told of every inventory that a commit changed, and of the owners who may see new ones, on the worker's
  // thread.
  using OnCommit =
      std::function<void(const std::string& realm, const std::vector<absl::string_view>& inventory_ids,
                         const std::vector<std::string>& owner_ids)>;

  // `database` has a guard.
  Writer(const postgres::Database& database, WriterOptions options, CatalogCache& catalog,
         OnCommit on_commit);
  // Finishes what is queued.
  ~Writer();

  // Any thread. It never blocks.
  void Submit(std::unique_ptr<Write> write);

  // Submits the writes together, and waits for their answers. Not on a thread of the writer's.
  Answers Await(Writes writes);
  absl::StatusOr<Answer> Await(std::unique_ptr<Write> write);

  // See RowCache::Age().
  void AgeCache() { unlocked_.cache().Age(); }

 private:
  void RunWorker(const postgres::Database& database, WriteQueue& queue);
  void CommitOrSplit(Connection& connection, Writes writes, int retries);
  absl::Status Commit(Connection& connection, Writes& writes);
  // False if it has answered nothing and stored nothing. With no `catalog`, that is so when the cache is
  // behind, or the guard needs its full check.
  absl::StatusOr<bool> CommitLocked(Connection& connection, Writes& writes,
                                    std::shared_ptr<const Catalog> catalog);
  void ConcludeAll(const Connection& connection, Batches& batches);
  void Conclude(Batch& batch);
  void RetryBlocked(Connection& connection, Writes writes);
  // Takes the writes that need a locked inventory out of `writes`.
  Writes TakeBlocked(Connection& connection, Writes& writes);
  bool NeedsLockedInventory(const Write& write);

  const WriterOptions options_;
  CatalogCache& catalog_;
  const OnCommit on_commit_;
  PlayerStorage player_storage_;
  UnlockedCommits unlocked_;

  // The inventories lately found locked, by realm and id, and until when each is assumed to be.
  Mutex mutex_;
  absl::flat_hash_map<RealmAndId, absl::Time> locked_ ABSL_GUARDED_BY(mutex_);

  WriteRoom room_;
  std::deque<WriteQueue> queues_;
  // Apart from `room_`, so that writes which wait for a lock take no room from those which do not.
  WriteRoom blocked_room_;
  WriteQueue blocked_queue_{blocked_room_};
  std::vector<std::thread> workers_;
  std::thread blocked_worker_;
};

}  // namespace lairkeep::inventory
