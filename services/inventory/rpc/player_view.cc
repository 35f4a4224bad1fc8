#include "inventory/rpc/player_view.h"

namespace lairkeep::inventory {
namespace {

// Its `caller` can stay: no player but the owner can change an inventory.
void HideFromPlayer(v1::Change& change) {
  change.clear_reason();
  change.clear_other_inventories();
  for (v1::Flow& flow : *change.mutable_flows()) flow.clear_other_inventory_id();
}

}  // namespace

void HideFrom(const auth::Caller& caller, v1::ListChangesResponse& response) {
  if (caller.role != auth::Role::kPlayer) return;
  for (v1::Change& change : *response.mutable_changes()) HideFromPlayer(change);
}

void HideFrom(const auth::Caller& caller, v1::WatchInventoryResponse& message) {
  if (caller.role == auth::Role::kPlayer && message.has_change()) HideFromPlayer(*message.mutable_change());
}

void HideFrom(const auth::Caller& caller, v1::ListItemsResponse& response) {
  if (caller.role != auth::Role::kPlayer) return;
  for (v1::Item& item : *response.mutable_items()) item.clear_conditions();
}

}  // namespace lairkeep::inventory
