#include "inventory/rpc/player_view.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rules/errors.h"

namespace lairkeep::inventory {
namespace {

// Its `caller` stays, so that the members of a guild see who took what.
void HideFromPlayer(v1::Change& change) {
  change.clear_reason();
  change.clear_key_name();
  change.clear_source();
  change.clear_reverts_position();
  change.clear_other_inventories();
  for (v1::Flow& flow : *change.mutable_flows()) flow.clear_other_inventory_id();
}

}  // namespace

absl::StatusOr<std::string> OwnOrAny(const auth::Caller& caller, absl::string_view field,
                                     const std::string& owner_id) {
  LK_RETURN_IF_ERROR(CheckOptionalId(field, owner_id));
  if (caller.role != auth::Role::kPlayer) return owner_id;
  if (owner_id.empty() || owner_id == caller.player_id) return caller.player_id;
  return NotForPlayers(absl::StrCat("another owner's id as ", field));
}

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

void HideFrom(const auth::Caller& caller, v1::WatchOwnerResponse& message) {
  if (caller.role != auth::Role::kPlayer) return;
  for (v1::InventoryChange& entry : *message.mutable_changes()) HideFromPlayer(*entry.mutable_change());
}

}  // namespace lairkeep::inventory
