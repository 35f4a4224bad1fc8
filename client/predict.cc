#include "client/predict.h"

#include <string>
#include <vector>

#include "client/errors.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "inventory/rules/limits.h"
#include "inventory/rules/validate.h"

namespace lairkeep::client {

absl::StatusOr<inventory::v1::OperationResult> Predict(
    inventory::Rulebook rulebook, absl::Time now, bool ready, const inventory::Operations& operations,
    absl::FunctionRef<inventory::v1::Inventory*(absl::string_view id)> find) {
  LK_RETURN_IF_ERROR(CheckRange("the number of operations", operations.size(), 1, inventory::kMaxOperations));
  const inventory::OperationLabel label = operations.size() == 1 ? inventory::NoLabel : inventory::IndexLabel;
  LK_RETURN_IF_ERROR(inventory::ValidateOperations(operations, label));
  if (!ready) return NotPredicted("the inventory or the catalogue has yet to arrive");
  std::vector<inventory::v1::Inventory*> inventories;
  for (const absl::string_view id : inventory::InventoriesNamed(operations)) {
    if (inventories.emplace_back(find(id)) == nullptr)
      return NotPredicted("the request involves another inventory");
  }
  rulebook.now = now;
  rulebook.new_instance_id = [] { return std::string("predicted"); };
  LK_ASSIGN_OR_RETURN(inventory::Applied applied,
                      inventory::ApplyTransaction(rulebook, operations, inventories, label));
  return std::move(applied.results[0]);
}

}  // namespace lairkeep::client
