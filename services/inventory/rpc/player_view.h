// What a player may not see. Every change and item that leaves the service passes through here; an inventory
// is shown only to its owner, and holds nothing to hide.
#pragma once

#include "common/auth/caller.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {

// Each leaves the message as it is unless the caller is a player.
void HideFrom(const auth::Caller& caller, v1::ListChangesResponse& response);
void HideFrom(const auth::Caller& caller, v1::WatchInventoryResponse& message);
void HideFrom(const auth::Caller& caller, v1::ListItemsResponse& response);

}  // namespace lairkeep::inventory
