#pragma once

#include "absl/functional/function_ref.h"
#include "inventory/rules/transaction.h"

namespace lairkeep::client {

// Applies a request to the copies that `find` gives, or null for an inventory that is not mirrored. Gives its
// first operation's result. A new unique item gets the id "predicted", since only the service knows the real
// one.
absl::StatusOr<inventory::v1::OperationResult> Predict(
    inventory::Rulebook rulebook, absl::Time now, bool ready, const inventory::Operations& operations,
    absl::FunctionRef<inventory::v1::Inventory*(absl::string_view id)> find);

}  // namespace lairkeep::client
