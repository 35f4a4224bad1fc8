// Freezing owners, and listing them. What a freeze forbids is in inventory/store/freezes.h.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "common/base/paging.h"
#include "inventory/store/writer.h"

namespace lairkeep::inventory {

// Makes a write of the call's, with its realm, its caller and its reasons.
using WriteMaker = std::function<std::unique_ptr<Write>(std::unique_ptr<Command>)>;

// The request is valid. It waits for the writer.
absl::Status Freeze(Connection& connection, Writer& writer, const WriteMaker& make_write,
                    const std::string& realm, const v1::FreezeOwnerRequest& request,
                    v1::FreezeOwnerResponse& response);

absl::Status ReadOwners(Connection& connection, const std::string& realm,
                        const v1::ListOwnersRequest& request, const Page& page,
                        v1::ListOwnersResponse& response);

}  // namespace lairkeep::inventory
