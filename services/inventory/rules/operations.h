// What each kind of operation does. After an error the drafts are part-way, and must be reverted.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "inventory/rules/binding.h"
#include "inventory/rules/choosing.h"
#include "inventory/rules/conditions.h"

namespace lairkeep::inventory {

// One operation as it runs.
struct OperationContext {
  const Rulebook& rulebook;
  const v1::Operation& operation;
  // The operation's item; null if it names none.
  const v1::Item* item;
  Draft& draft;
  v1::OperationResult& result;

  absl::StatusOr<const v1::Item*> ItemOf(const v1::ItemAmount& amount) const;
  // Counts the amount as having left the inventory.
  void NoteRemoved(const v1::ItemAmount& amount, int64_t quantity) const;
};

// Any kind but a creation, a change of owner or a transfer. The inventory must exist and not be deleted.
absl::Status RunOperation(const OperationContext& context);

// Empties the inventory, which takes destroy_contents, and marks it deleted.
absl::Status RunDelete(const OperationContext& context);

absl::Status RunSort(const OperationContext& context);
// OPERATION_KIND_SET_ATTRIBUTES or OPERATION_KIND_ADJUST_ATTRIBUTES.
absl::Status RunPatch(const OperationContext& context);

// The attributes with the operation's set_attributes and adjust_attributes applied.
absl::StatusOr<Attributes> Patched(const Attributes& attributes, const v1::Operation& operation);

// These two set the inventory's account_id to `account_id`.
absl::Status RunCreate(const OperationContext& context, const std::string& account_id);
absl::Status RunSetOwner(const OperationContext& context, const std::string& account_id);

// The second half of a transfer: lets the parcels that were taken from the context's inventory, which was
// then `holder`'s, into `target`.
absl::Status Deliver(const OperationContext& context, const Holder& holder,
                     const std::vector<Parcel>& parcels, Draft& target);

}  // namespace lairkeep::inventory
