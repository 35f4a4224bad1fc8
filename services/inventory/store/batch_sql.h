// The statements that lock and read for a commit.
#pragma once

#include <string>
#include <utility>

#include <vector>
#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "inventory/store/batch.h"

namespace lairkeep::inventory {

// From the columns `created_micros, changed_micros, closed, state, erased_version`, after a first.
absl::Status TakeInventoryRow(const Row& row, absl::string_view id, InventoryRow& loaded);
// Fills in the rest of a row from its `state`.
absl::Status ParseState(absl::string_view id, InventoryRow& row);

// The inventories that the batches have yet to load. Each one's place is its index in `rows`.
struct MissingInventories {
  explicit MissingInventories(Batches& batches);

  RealmColumn realms;
  Array ids = Array::OfText(), places = Array::OfBigint();
  std::vector<std::pair<absl::string_view, InventoryRow*>> rows;
};

// Locks and reads the inventories and the other rows, then reads all else that deciding needs. In a guarded
// transaction.
absl::Status LoadBatches(Connection& connection, Batches& batches);

// Those that may bear on a batch whose inventories are loaded, and their names.
Array TombstoneNames(const Batch& batch);
absl::StatusOr<Tombstones> TombstonesFor(Connection& connection, const Batch& batch);

// Which of the writes' inventories another transaction has locked now. It does not wait for them.
using RealmAndId = std::pair<std::string, std::string>;
absl::StatusOr<absl::flat_hash_set<RealmAndId>> FindLocked(Connection& connection, const Writes& writes);

}  // namespace lairkeep::inventory
