// Removing what was stored about inventories that are being erased.
#pragma once

#include <string>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "inventory/store/records.h"

namespace lairkeep::inventory {

struct ErasedIds {
  void Add(std::string id) {
    array.Add(id);
    set.insert(std::move(id));
  }

  Array array = Array::OfText();
  absl::flat_hash_set<std::string> set;
};

// In a transaction, for a bounded number of the requests that named these closed inventories: removes their
// changes, turns their outcomes into tombstones, and clears from other inventories' changes the ids and all
// that the caller wrote. True if more may be left.
absl::StatusOr<bool> EraseSomeTraces(Connection& connection, const std::string& realm, const ErasedIds& ids);

}  // namespace lairkeep::inventory
