#pragma once

#include <string>

#include "inventory/store/records.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {

// ListRealmChanges. The connection has a guard.
absl::Status FollowRealm(Connection& connection, const std::string& realm,
                         const v1::ListRealmChangesRequest& request, int page_size,
                         v1::ListRealmChangesResponse& response);

}  // namespace lairkeep::inventory
