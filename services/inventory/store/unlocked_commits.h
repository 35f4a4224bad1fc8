#pragma once

#include <atomic>

#include "absl/status/statusor.h"
#include "inventory/store/batch.h"
#include "inventory/store/catalog_cache.h"
#include "inventory/store/gamble.h"
#include "inventory/store/row_cache.h"
#include "inventory/store/unlocked_sql.h"

namespace lairkeep::inventory {

// Commits in one round trip if the inventories are cached, and otherwise in two. It decides as if no request
// were a repeat, and nothing had changed, and leaves it to StoreUnlocked() to find out. Any thread.
class UnlockedCommits {
 public:
  UnlockedCommits(CatalogCache& catalog, const CustomConditions& custom_conditions, size_t cache_bytes)
      : catalog_(catalog), custom_conditions_(custom_conditions), cache_(cache_bytes) {}

  // Whether they need no row but the inventories that they name, and this way has not lately been wasted.
  bool Suit(const Connection& connection, const Writes& writes);

  // False if nothing has been stored. The batches are then spoilt: make them again, and take the locks.
  absl::StatusOr<bool> Commit(Connection& connection, Batches& batches);

  // It is to keep the rows of every commit, whichever way that went.
  RowCache& cache() { return cache_; }

 private:
  Repeats HowToFindRepeats(const Batches& batches) const;
  // Gives the database's time. Nothing if an inventory has no row.
  absl::StatusOr<std::optional<absl::Time>> Load(Connection& connection, Batches& batches, bool& used_cache);
  // False if they need more than their inventories after all.
  absl::StatusOr<bool> DecideAll(Connection& connection, Batches& batches, absl::Time now);

  CatalogCache& catalog_;
  const CustomConditions& custom_conditions_;
  RowCache cache_;
  // The cache is wasted when replicas take turns at the same inventories, and the whole way when they write
  // to them at once.
  Gamble on_cache_, on_no_locks_;
  // By SteadyNow(), in microseconds.
  std::atomic<int64_t> expect_repeats_until_ = INT64_MIN;
};

}  // namespace lairkeep::inventory
