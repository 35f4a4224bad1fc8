// Running a list of operations.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "inventory/rules/drafts.h"
#include "inventory/rules/operations.h"

namespace lairkeep::inventory {

using Operations = google::protobuf::RepeatedPtrField<v1::Operation>;

// How an error names the operation at `index`, as the caller wrote it; empty for not at all.
using OperationLabel = std::string (*)(int index);

// "operations[2]"
std::string IndexLabel(int index);
std::string NoLabel(int index);

// The error with its operation named.
absl::Status AtOperation(const absl::Status& status, OperationLabel label, int index);

// Each once, in the order first named. They point into `operations`.
using InventoryIds = absl::InlinedVector<absl::string_view, 2>;
InventoryIds InventoriesNamed(const Operations& operations);

// One for each operation.
using Results = google::protobuf::RepeatedPtrField<v1::OperationResult>;

// Told that an inventory is about to become this owner's, and which account the request names for the owner,
// if any. Gives the inventory's account_id.
using Enrol = absl::FunctionRef<absl::StatusOr<std::string>(const std::string& owner_id,
                                                            const std::string& account_id)>;

// Runs operations that ValidateOperations passed, on drafts of the inventories that they name. After an error
// the drafts must be reverted.
absl::Status RunOperations(const Operations& operations, OperationLabel label, Enrol enrol, Drafts& drafts,
                           Results& results);

struct Applied {
  Results results;
  Changes changes;
};

// The same without the store, which knows the accounts. On success the changed inventories are a version
// further. On an error all are as they were.
absl::StatusOr<Applied> ApplyTransaction(const Rulebook& rulebook, const Operations& operations,
                                         absl::Span<v1::Inventory* const> inventories,
                                         OperationLabel label = IndexLabel);

}  // namespace lairkeep::inventory
