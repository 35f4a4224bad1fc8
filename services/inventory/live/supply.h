// Reading a realm's supply, and checking it against what its inventories hold.
#pragma once

#include <atomic>
#include <string>

#include "inventory/store/supply_ledger.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {

// The connection has a guard.
absl::Status ReadSupply(Connection& connection, const std::string& realm, const std::string& item_id,
                        int days, v1::GetSupplyResponse& response);

// What the realm's inventories hold, less what its supply and its outbox account for, where that is not 0. It
// reads them all in one snapshot, and gives up if `stop` becomes true.
absl::StatusOr<ItemSums> FindUncountedItems(Connection& connection, const std::string& realm,
                                            const std::atomic<bool>& stop);

// Counts the opening balance of one realm that is older than its feed. False if there is none left. Replicas
// may run it at once.
absl::StatusOr<bool> OpenSomeBalance(Connection& connection, const std::atomic<bool>& stop);

}  // namespace lairkeep::inventory
