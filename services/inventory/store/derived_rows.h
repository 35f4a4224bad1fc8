// The rows that follow from inventories' changes, whatever command made them. The inventory's lock covers
// them.
#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "inventory/store/write.h"

namespace lairkeep::inventory {

// Where unique items are, what expires when, the links, and whose once key it was.
void DeriveRows(const Write& write, absl::Span<v1::Inventory* const> inventories, const Changes& changes,
                absl::Time now, RowEdits& rows);

void NoteExpiry(const v1::Inventory& inventory, RowEdits& rows);

// The owners to whom the change may have brought an inventory that they did not see before.
void AddNewViewers(const v1::Inventory& inventory, const v1::Change& change,
                   std::vector<std::string>& owner_ids);

// One that has left for another realm keeps its row, with no inventory, so that no revert makes it again.
RowKey InstanceKey(const std::string& instance_id);

// For a command that brings in unique items which already have ids. It must lock their InstanceKey().
class InstanceClaims {
 public:
  // An error if the realm has it, or the command has claimed it before. An empty id is none.
  absl::Status Claim(const RowEdits& rows, const std::string& instance_id);

 private:
  absl::flat_hash_set<std::string> claimed_;
};

}  // namespace lairkeep::inventory
