// When items become bound, and where bound items may go.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "inventory/rules/identity.h"
#include "lairkeep/inventory/v1/inventory.pb.h"
#include "lairkeep/inventory/v1/item.pb.h"

namespace lairkeep::inventory {

// Empty if it has no owner.
inline const std::string& AccountOf(const v1::Inventory& inventory) {
  return inventory.account_id().empty() ? inventory.owner_id() : inventory.account_id();
}

// Whose some items were when they set out.
struct Holder {
  explicit Holder(const v1::Inventory& inventory)
      : owner_id(inventory.owner_id()), account_id(AccountOf(inventory)) {}
  std::string owner_id;
  std::string account_id;
};

absl::Status CheckBinding(const v1::Item& item, const ItemIdentity& identity, const Holder& from,
                          const v1::Inventory& to);

// How items come to an inventory.
enum class Hands {
  kNew,      // Picked up, granted, or from another owner.
  kSame,     // From the same owner.
  kAsGiven,  // Nothing binds them.
};
inline Hands HandsOf(const Holder& from, const v1::Inventory& to) {
  return from.owner_id == to.owner_id() ? Hands::kSame : Hands::kNew;
}

// What the items are once they are in its slots, or in its mailbox. It refers to the inventory's owner.
ItemIdentity InSlotsOf(const v1::Inventory& inventory, const v1::Item& item, ItemIdentity identity,
                       Hands hands);
ItemIdentity InMailboxOf(const v1::Inventory& inventory, const v1::Item& item, ItemIdentity identity,
                         Hands hands);

}  // namespace lairkeep::inventory
