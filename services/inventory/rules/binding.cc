#include "inventory/rules/binding.h"

#include "inventory/rules/errors.h"

namespace lairkeep::inventory {
namespace {

const std::string& BindingIn(const v1::Inventory& inventory, const v1::Item& item) {
  return item.rules().bind_to_account() ? AccountOf(inventory) : inventory.owner_id();
}

}  // namespace

// The holders decide, and not bound_to, so that a binding holds when its owner joins an account.
absl::Status CheckBinding(const v1::Item& item, const ItemIdentity& identity, const Holder& from,
                          const v1::Inventory& to) {
  if (identity.bound_to.empty()) return absl::OkStatus();
  const std::string& holder = item.rules().bind_to_account() ? from.account_id : from.owner_id;
  const bool stays =
      !to.owner_id().empty() && (from.owner_id == to.owner_id() ||
                                 BindingIn(to, item) == (holder.empty() ? identity.bound_to : holder));
  return stays ? absl::OkStatus() : ItemBound(item.item_id(), item.rules().bind_to_account());
}

ItemIdentity InMailboxOf(const v1::Inventory& inventory, const v1::Item& item, ItemIdentity identity,
                         Hands hands) {
  const bool binds = item.rules().bind() == v1::BIND_ON_PICK_UP || !identity.bound_to.empty();
  if (binds && hands == Hands::kNew && !inventory.owner_id().empty())
    identity.bound_to = BindingIn(inventory, item);
  return identity;
}

ItemIdentity InSlotsOf(const v1::Inventory& inventory, const v1::Item& item, ItemIdentity identity,
                       Hands hands) {
  const bool equips =
      inventory.equipment() && item.rules().bind() != v1::BIND_UNSPECIFIED && hands != Hands::kAsGiven;
  if (equips && identity.bound_to.empty()) identity.bound_to = BindingIn(inventory, item);
  return InMailboxOf(inventory, item, identity, hands);
}

}  // namespace lairkeep::inventory
