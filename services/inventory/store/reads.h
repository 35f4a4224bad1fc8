// The calls that only read. Each sees one moment of the database.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "common/base/paging.h"
#include "inventory/rules/access.h"
#include "inventory/store/records.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {

struct Lookup {
  const std::string& realm;
  const std::string& inventory_id;
  // If not null, an inventory that it may not view looks exactly like a missing one.
  const Player* player = nullptr;
};

absl::Status ReadInventory(Connection& connection, const Lookup& lookup, v1::Inventory& inventory);

absl::Status ReadOwnersInventories(Connection& connection, const std::string& realm,
                                   const std::string& owner_id, const Page& page,
                                   v1::ListInventoriesResponse& response);

// By owner, and then by id. With no account it is the whole realm, and what has no owner comes last.
absl::Status ReadManyOwnersInventories(Connection& connection, const std::string& realm,
                                       const std::string& account_id, const Page& page,
                                       v1::ListInventoriesResponse& response);

absl::Status ReadRealms(Connection& connection, const Page& page, v1::ListRealmsResponse& response);

absl::Status ReadInstance(Connection& connection, const std::string& realm, const std::string& instance_id,
                          const Player* player, v1::GetInstanceResponse& response);

// It is durable before it is told.
absl::Status ReadOutcome(Connection& connection, const std::string& realm, const std::string& caller,
                         const std::string& request_id, v1::TransactionResult& outcome);

absl::Status ReadChanges(Connection& connection, const Lookup& lookup, int64_t after_version, int page_size,
                         v1::ListChangesResponse& response);

absl::Status ReadItems(Connection& connection, const v1::ListItemsRequest& request, const Page& page,
                       v1::ListItemsResponse& response);

}  // namespace lairkeep::inventory
