// What a player may not see. Every change and item that leaves the service passes through here; an inventory
// is shown only to those who may view it, and holds nothing to hide.
#pragma once

#include <optional>
#include "common/auth/caller.h"
#include "inventory/rules/access.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {

// Nothing unless the caller is a player.
inline std::optional<Player> PlayerOf(const auth::Caller& caller) {
  return caller.role == auth::Role::kPlayer ? std::optional(Player{caller.player_id, caller.account_id})
                                            : std::nullopt;
}

// The owner that a request's `field` names. A player may name only itself, which an empty id also means.
absl::StatusOr<std::string> OwnOrAny(const auth::Caller& caller, absl::string_view field,
                                     const std::string& owner_id);

// Each leaves the message as it is unless the caller is a player.
void HideFrom(const auth::Caller& caller, v1::ListChangesResponse& response);
void HideFrom(const auth::Caller& caller, v1::WatchInventoryResponse& message);
void HideFrom(const auth::Caller& caller, v1::ListItemsResponse& response);
void HideFrom(const auth::Caller& caller, v1::WatchOwnerResponse& message);

}  // namespace lairkeep::inventory
