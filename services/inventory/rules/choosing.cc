#include "inventory/rules/choosing.h"

#include <algorithm>

#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/instants.h"

namespace lairkeep::inventory {
namespace {

struct Candidate {
  ItemIdentity identity() const { return stack != nullptr ? ItemIdentity(*stack) : ItemIdentity(*mail); }

  // One of the two is null.
  const v1::Stack* stack;
  const v1::ItemAmount* mail;
  int64_t quantity;
  int slot;
};

bool AttributesMatch(const Attributes& held, const v1::Operation& operation) {
  const bool widened =
      operation.any_attributes() ||
      ((operation.slot() != 0 || !operation.instance_id().empty()) && operation.attributes().empty());
  return widened ? Includes(held, operation.attributes()) : Alike(held, operation.attributes());
}

absl::StatusOr<std::vector<Candidate>> InNamedSlot(const Draft& draft, const v1::Operation& operation,
                                                   const v1::Item* item) {
  const v1::Inventory& inventory = draft.inventory();
  LK_RETURN_IF_ERROR(CheckSlot(inventory, operation.slot()));
  const v1::Stack* stack = StackAt(inventory, operation.slot());
  if (stack == nullptr) {
    if (operation.up_to()) return std::vector<Candidate>();
    return EmptySlot(inventory.inventory_id(), operation.slot());
  }
  const std::string& wanted = item == nullptr ? stack->item_id() : item->item_id();
  if (stack->item_id() != wanted || !AttributesMatch(stack->attributes(), operation)) {
    return WrongStack(inventory.inventory_id(), operation.slot(), Printable(Describe(*stack)),
                      Printable(Describe(wanted, operation.attributes())));
  }
  if (!operation.instance_id().empty() && stack->instance_id() != operation.instance_id())
    return WrongStack(inventory.inventory_id(), operation.slot(), Printable(Describe(*stack)),
                      "the instance " + Quoted(operation.instance_id()));
  if (HasExpired(stack->expires_at(), draft.rulebook().now)) {
    if (operation.up_to()) return std::vector<Candidate>();
    return ItemExpired(stack->item_id(), stack->expires_at());
  }
  return std::vector<Candidate>{{stack, nullptr, stack->quantity(), stack->slot()}};
}

std::vector<Candidate> Matching(const v1::Inventory& inventory, bool from_mailbox,
                                absl::FunctionRef<bool(const ItemIdentity&)> wanted) {
  std::vector<Candidate> found;
  const auto consider = [&](const Candidate& candidate) {
    if (wanted(candidate.identity())) found.push_back(candidate);
  };
  if (from_mailbox) {
    for (const v1::ItemAmount& entry : inventory.mailbox()) consider({nullptr, &entry, entry.quantity(), 0});
  } else {
    for (const v1::Stack& stack : inventory.stacks())
      consider({&stack, nullptr, stack.quantity(), stack.slot()});
  }
  std::stable_sort(found.begin(), found.end(), [](const Candidate& a, const Candidate& b) {
    const absl::string_view first = a.identity().expires_at, second = b.identity().expires_at;
    if (first != second) return second.empty() || (!first.empty() && first < second);
    return a.quantity != b.quantity ? a.quantity < b.quantity : a.slot > b.slot;
  });
  return found;
}

std::vector<Parcel> FirstOf(const std::vector<Candidate>& candidates, int64_t wanted, absl::Time now) {
  std::vector<Parcel> parcels;
  for (const Candidate& candidate : candidates) {
    if (wanted == 0) break;
    if (HasExpired(candidate.identity().expires_at, now)) continue;
    const int64_t quantity = std::min(candidate.quantity, wanted);
    parcels.push_back({Amount(candidate.identity(), quantity), candidate.slot, candidate.quantity});
    wanted -= quantity;
  }
  return parcels;
}

// Finishes the sentence "holds 3 ...".
std::string WhatWasSought(const v1::Inventory& inventory, const v1::Operation& operation,
                          const std::string& item_id, int64_t matching, bool any_expired) {
  const std::string sought = Printable(Describe(item_id, operation.attributes()));
  if (operation.from_mailbox()) return sought + " in its mailbox";
  if (operation.slot() != 0) return absl::StrCat(sought, " in slot ", operation.slot());
  const int64_t others = CountHeld(inventory, item_id) - matching;
  return others == 0 ? sought
                     : absl::StrCat(sought, " (and ", others,
                                    any_expired ? " that have expired, or have other attributes)"
                                                : " with other attributes)");
}

}  // namespace

absl::Status CheckSlot(const v1::Inventory& inventory, int slot) {
  if (slot <= inventory.slot_count()) return absl::OkStatus();
  return NoSuchSlot(inventory.inventory_id(), slot, inventory.slot_count());
}

absl::StatusOr<std::vector<Parcel>> Choose(const Draft& draft, const v1::Operation& operation,
                                           const v1::Item* item, bool unbound_first) {
  const v1::Inventory& inventory = draft.inventory();
  const std::string& instance_id = operation.instance_id();
  const auto matches = [&](const ItemIdentity& held) {
    return (item == nullptr || held.item_id == item->item_id()) &&
           (instance_id.empty() || held.instance_id == instance_id) &&
           AttributesMatch(held.attributes, operation);
  };
  LK_ASSIGN_OR_RETURN(std::vector<Candidate> candidates,
                      operation.slot() != 0 ? InNamedSlot(draft, operation, item)
                                            : absl::StatusOr<std::vector<Candidate>>(
                                                  Matching(inventory, operation.from_mailbox(), matches)));
  if (unbound_first)
    std::ranges::stable_partition(candidates,
                                  [](const Candidate& one) { return one.identity().bound_to.empty(); });
  const int64_t wanted =
      operation.quantity() == 0 && !candidates.empty() ? candidates[0].quantity : operation.quantity();
  std::vector<Parcel> parcels = FirstOf(candidates, wanted, draft.rulebook().now);
  const int64_t chosen = TotalOf(parcels);
  if ((chosen == wanted && chosen > 0) || operation.up_to()) return parcels;

  if (candidates.empty() && !instance_id.empty())
    return InstanceNotHeld(draft.id(), instance_id, operation.from_mailbox());
  const std::string& item_id = item == nullptr ? candidates[0].identity().item_id : item->item_id();
  const absl::string_view soonest = candidates.empty() ? "" : candidates[0].identity().expires_at;
  const bool any_expired = HasExpired(soonest, draft.rulebook().now);
  if (any_expired && !instance_id.empty()) return ItemExpired(item_id, soonest);
  return NotEnoughItems(draft.id(), WhatWasSought(inventory, operation, item_id, chosen, any_expired), chosen,
                        wanted);
}

std::vector<Parcel> ChooseUpTo(const Draft& draft, int64_t quantity,
                               absl::FunctionRef<bool(const ItemIdentity&)> wanted) {
  return FirstOf(Matching(draft.inventory(), /*from_mailbox=*/false, wanted), quantity, draft.rulebook().now);
}

int64_t TotalOf(const std::vector<Parcel>& parcels) {
  int64_t total = 0;
  for (const Parcel& parcel : parcels) total += parcel.amount.quantity();
  return total;
}

void TakeOut(Draft& draft, const std::vector<Parcel>& parcels) {
  for (const auto& [amount, slot, source_quantity] : parcels) {
    if (slot == 0) {
      draft.AddMail(amount, -amount.quantity());
    } else {
      draft.PutSlot(slot, amount, source_quantity - amount.quantity());
    }
  }
}

}  // namespace lairkeep::inventory
