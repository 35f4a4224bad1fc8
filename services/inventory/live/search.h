#pragma once

#include <string>

#include "common/base/paging.h"
#include "inventory/live/filter.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {

absl::Status Search(Connection& connection, const std::string& realm, const Filter& filter,
                    bool with_refusals, const Page& page, v1::SearchChangesResponse& response);

// Adds the instance's trail to a reply that may say where it is.
absl::Status AddTrail(Connection& connection, const std::string& realm, const std::string& instance_id,
                      v1::GetInstanceResponse& response);

}  // namespace lairkeep::inventory
