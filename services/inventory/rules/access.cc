#include "inventory/rules/access.h"

#include <algorithm>
#include <set>

#include "inventory/rules/errors.h"

namespace lairkeep::inventory {

const v1::Member* MemberOf(const v1::Inventory& inventory, const std::string& owner_id) {
  const auto& access = inventory.access();
  const auto found = std::partition_point(
      access.begin(), access.end(), [&](const v1::Member& member) { return member.owner_id() < owner_id; });
  return found != access.end() && found->owner_id() == owner_id ? &*found : nullptr;
}

bool HasRight(const v1::Member* member, v1::Right right) {
  return member != nullptr && std::count(member->rights().begin(), member->rights().end(), right) > 0;
}

bool May(const Player* player, const v1::Inventory& inventory, v1::Right right) {
  if (player == nullptr || HasRight(MemberOf(inventory, player->id), right)) return true;
  if (!player->Owns(inventory)) return false;
  if (right == v1::RIGHT_VIEW || HasRight(MemberOf(inventory, inventory.owner_id()), right)) return true;
  return inventory.player_writable() && (right == v1::RIGHT_ARRANGE || right == v1::RIGHT_DESTROY);
}

absl::Status CheckRight(const Player* player, const v1::Inventory& inventory, v1::Right right) {
  if (May(player, inventory, right)) return absl::OkStatus();
  const bool read_only = !inventory.player_writable() && inventory.access().empty();
  return read_only ? NotPlayerWritable(inventory.inventory_id())
                   : RightMissing(inventory.inventory_id(), v1::Right_Name(right));
}

bool HasNoRight(const Player& player, const v1::Inventory& inventory) {
  return !player.Owns(inventory) && MemberOf(inventory, player.id) == nullptr;
}

absl::StatusOr<v1::Right> RightNeededFor(const v1::Operation& operation) {
  if (!operation.set_attributes().empty()) return NotForPlayers("set_attributes");
  if (operation.skip_conditions()) return NotForPlayers("skip_conditions");
  if (operation.override_binding()) return NotForPlayers("override_binding");
  // Or else a mailbox would be a thousand more slots.
  if (operation.kind() == v1::OPERATION_KIND_TRANSFER && operation.overflow() == v1::OVERFLOW_MAILBOX)
    return NotForPlayers("OVERFLOW_MAILBOX in a transfer");
  switch (operation.kind()) {
    case v1::OPERATION_KIND_MOVE:
    case v1::OPERATION_KIND_SORT:
    case v1::OPERATION_KIND_CLAIM:
      return v1::RIGHT_ARRANGE;
    case v1::OPERATION_KIND_TRANSFER:
      return v1::RIGHT_WITHDRAW;
    case v1::OPERATION_KIND_REMOVE:
      return v1::RIGHT_DESTROY;
    case v1::OPERATION_KIND_REQUIRE:
      return v1::RIGHT_VIEW;
    default:
      return NotForPlayers(v1::OperationKind_Name(operation.kind()));
  }
}

void SetAccess(const google::protobuf::RepeatedPtrField<v1::Member>& access, v1::Inventory& inventory) {
  inventory.clear_access();
  for (const v1::Member& given : access) {
    if (given.rights().empty()) continue;
    const std::set<int> rights(given.rights().begin(), given.rights().end());
    v1::Member& member = *inventory.add_access();
    member.set_owner_id(given.owner_id());
    member.mutable_rights()->Add(rights.begin(), rights.end());
  }
  std::sort(inventory.mutable_access()->pointer_begin(), inventory.mutable_access()->pointer_end(),
            [](const v1::Member* a, const v1::Member* b) { return a->owner_id() < b->owner_id(); });
}

}  // namespace lairkeep::inventory
