// What a player may do with an inventory. A null player is a game server, which may do anything.
#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lairkeep/inventory/v1/inventory.pb.h"

namespace lairkeep::inventory {

struct Player {
  // Whether it speaks for this owner: itself, or its account. `its_account` is empty if that owner is an
  // account of its own, and so tells an account from a character that happens to have the same id.
  bool Is(const std::string& owner_id, const std::string& its_account) const {
    return !owner_id.empty() && (owner_id == id || (owner_id == account_id && its_account.empty()));
  }
  bool Owns(const v1::Inventory& inventory) const { return Is(inventory.owner_id(), inventory.account_id()); }

  std::string id;
  std::string account_id;  // From its token; may be empty.
};

inline const Player* OrNull(const std::optional<Player>& player) { return player ? &*player : nullptr; }

// Null if the access list does not have this owner.
const v1::Member* MemberOf(const v1::Inventory& inventory, const std::string& owner_id);
bool HasRight(const v1::Member* member, v1::Right right);

bool May(const Player* player, const v1::Inventory& inventory, v1::Right right);
absl::Status CheckRight(const Player* player, const v1::Inventory& inventory, v1::Right right);
// Such an inventory must look to the player like one that does not exist.
bool HasNoRight(const Player& player, const v1::Inventory& inventory);

// Whether a player may send such an operation at all, and the right that it then needs in inventory_id.
absl::StatusOr<v1::Right> RightNeededFor(const v1::Operation& operation);

// Stores the list in order, without the members who have no right.
void SetAccess(const google::protobuf::RepeatedPtrField<v1::Member>& access, v1::Inventory& inventory);

}  // namespace lairkeep::inventory
