// The audit's checks that reach beyond one inventory's own history.
#pragma once

#include <functional>
#include <set>
#include <string>

#include "absl/status/status.h"
#include "inventory/store/records.h"

namespace lairkeep::inventory {

// For one inventory.
class EconomyChecks {
 public:
  // `snapshot` sees the moment at which the inventory was read. `latest` is in no transaction: another realm
  // may be on another server, and all that it is asked stays true once it is.
  EconomyChecks(Connection& snapshot, Connection& latest, std::string realm,
                std::function<void(absl::string_view)> fault)
      : snapshot_(snapshot), latest_(latest), realm_(std::move(realm)), fault_(std::move(fault)) {}

  // Each unique item is where the table of instances says, which has one place for each id. An escrow holds
  // what its offer says.
  absl::Status CheckState(const v1::Inventory& inventory);

  // For each change, newest first: what left a realm arrived once, or came back, or is on its way.
  absl::Status CheckCrossing(const std::string& inventory_id, const v1::Change& change);

 private:
  absl::Status CheckInstances(const v1::Inventory& inventory);
  absl::Status CheckEscrow(const v1::Inventory& escrow);

  Connection& snapshot_;
  Connection& latest_;
  const std::string realm_;
  const std::function<void(absl::string_view)> fault_;
  std::set<std::string> moves_returned_from_;
};

}  // namespace lairkeep::inventory
