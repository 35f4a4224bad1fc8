// The calls that only read. Each sees one moment of the database.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "common/base/paging.h"
#include "inventory/store/records.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {

struct Lookup {
  const std::string& realm;
  const std::string& inventory_id;
  // If not empty, an inventory with another owner looks exactly like a missing one.
  const std::string& owner_id;
};

absl::Status ReadInventory(Connection& connection, const Lookup& lookup, v1::Inventory& inventory);

absl::Status ReadOwnersInventories(Connection& connection, const std::string& realm,
                                   const std::string& owner_id, const Page& page,
                                   v1::ListInventoriesResponse& response);

absl::Status ReadChanges(Connection& connection, const Lookup& lookup, int64_t after_version, int page_size,
                         v1::ListChangesResponse& response);

absl::Status ReadItems(Connection& connection, const v1::ListItemsRequest& request, const Page& page,
                       v1::ListItemsResponse& response);

}  // namespace lairkeep::inventory
