#pragma once

#include <string>

#include "inventory/live/past_request.h"

namespace lairkeep::inventory {

// Fills in where the items went, from the histories that follow the request.
absl::Status TraceMissing(Connection& connection, const std::string& realm, const PastRequest& request,
                          v1::MissingItems& missing);

}  // namespace lairkeep::inventory
