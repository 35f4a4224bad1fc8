#include "inventory/rules/placing.h"

#include <algorithm>

#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rules/conditions.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/limits.h"
#include "inventory/rules/tags.h"

namespace lairkeep::inventory {
namespace {

// A stack that is above a lowered max_stack stays whole, and takes nothing.
int64_t TopUp(Draft& draft, const v1::Stack& stack, int64_t max_stack, int64_t quantity) {
  const int64_t taken = std::clamp<int64_t>(max_stack - stack.quantity(), 0, quantity);
  if (taken > 0) draft.SetQuantity(stack, stack.quantity() + taken);
  return taken;
}

// Those of the entry that these would join, or else of a new one.
Attributes MailAttributes(const Draft& draft, ItemIdentity identity) {
  for (const v1::ItemAmount& entry : draft.inventory().mailbox()) {
    if (Stackable(entry, identity)) return entry.attributes();
  }
  return WithoutEmptyValues(identity.attributes);
}

absl::Status AddToMailbox(Draft& draft, ItemIdentity given, int64_t quantity) {
  if (quantity == 0) return absl::OkStatus();
  const auto too_much = [&draft](int64_t actual, int64_t limit, absl::string_view unit) {
    return WouldPassLimit("the mailbox of " + Quoted(draft.id()), actual, limit, unit);
  };
  const Attributes attributes = MailAttributes(draft, given);
  const ItemIdentity identity = given.With(attributes);
  const int64_t total = CountMail(draft.inventory(), identity) + quantity;
  draft.AddMail(identity, quantity);
  if (total > kMaxQuantity) return too_much(total, kMaxQuantity, identity.item_id);
  const int entries = draft.inventory().mailbox_size();
  if (entries > kMaxMailboxEntries) return too_much(entries, kMaxMailboxEntries, "entries");
  if (draft.mail_budget().Fits()) return absl::OkStatus();
  return too_much(draft.mail_budget().used(), kMaxHeldAttributeBytes, "bytes of attributes");
}

bool NeedsIds(const Load& load) { return load.item.rules().unique() && load.identity.instance_id.empty(); }

// Starts a stack in an empty slot with up to `quantity` of the load, and gives how many it took. A stack from
// before its item was unique stays whole, and its items get their ids as they are split off.
int64_t OpenStack(Draft& draft, int slot, const Load& load, int64_t quantity) {
  const Attributes attributes = WithoutEmptyValues(load.identity.attributes);
  ItemIdentity identity = load.identity.With(attributes);
  const int64_t taken = load.whole_stack ? quantity : std::min(quantity, load.item.max_stack());
  const bool needs_id = NeedsIds(load) && taken == 1;
  if (!draft.slot_budget().Fits(BudgetCost(identity) + (needs_id ? kInstanceIdCost : 0))) return 0;
  if (needs_id) identity.instance_id = draft.NewInstanceId();
  draft.PutSlot(slot, identity, taken);
  return taken;
}

}  // namespace

int NextSlotFor(const v1::Inventory& inventory, const v1::Item& item, int after) {
  int slot = FirstEmptySlot(inventory, after + 1);
  while (slot != 0 && !SlotAccepts(inventory, slot, item)) slot = FirstEmptySlot(inventory, slot + 1);
  return slot;
}

int64_t Fill(Draft& draft, const Load& load) {
  int64_t left = load.quantity;
  for (const v1::Stack& stack : draft.inventory().stacks()) {
    if (left == 0) return load.quantity;
    // The cheap test first: a claim into a full bank makes this one a million times.
    if (stack.quantity() < load.item.max_stack() && Stackable(stack, load.identity))
      left -= TopUp(draft, stack, load.item.max_stack(), left);
  }
  for (int slot = 0; left > 0 && (slot = NextSlotFor(draft.inventory(), load.item, slot)) != 0;) {
    const int64_t taken = OpenStack(draft, slot, load, left);
    if (taken == 0) break;
    left -= taken;
  }
  return load.quantity - left;
}

int64_t FillSlot(Draft& draft, int slot, const Load& load) {
  const v1::Stack* stack = StackAt(draft.inventory(), slot);
  if (stack == nullptr) return OpenStack(draft, slot, load, load.quantity);
  if (!Stackable(*stack, load.identity)) return 0;
  return TopUp(draft, *stack, load.item.max_stack(), load.quantity);
}

absl::Status NoRoom(const Draft& draft, int slot, const Load& load, int64_t room) {
  const std::string& item_id = load.item.item_id();
  const v1::Stack* in_the_way = StackAt(draft.inventory(), slot);
  if (in_the_way == nullptr) {
    return NextSlotFor(draft.inventory(), load.item, 0) == 0
               ? InventoryFull(draft.id(), item_id, room, load.quantity)
               : AttributesFull(draft.id(), item_id, room, load.quantity, kMaxHeldAttributeBytes);
  }
  if (Stackable(*in_the_way, load.identity))
    return StackFull(draft.id(), slot, item_id, load.item.max_stack(), room, load.quantity);
  return SlotOccupied(draft.id(), slot, Printable(Describe(*in_the_way)),
                      "nothing but a whole stack from another slot can take its place");
}

absl::Status Mail(Draft& draft, const Load& load) {
  if (!NeedsIds(load)) return AddToMailbox(draft, load.identity, load.quantity);
  if (load.quantity > kMaxMailboxEntries)
    return WouldPassLimit("the mailbox of " + Quoted(draft.id()),
                          draft.inventory().mailbox_size() + load.quantity, kMaxMailboxEntries, "entries");
  absl::Status status;
  for (int64_t i = 0; i < load.quantity; ++i) {
    ItemIdentity one = load.identity;
    one.instance_id = draft.NewInstanceId();
    status = AddToMailbox(draft, one, 1);
  }
  return status;
}

absl::StatusOr<Arrival> Arrive(Draft& draft, const v1::Operation& operation, const Load& load, Hands hands) {
  const auto& [item, identity, quantity, whole_stack] = load;
  const int slot = operation.to_slot();
  LK_RETURN_IF_ERROR(CheckSlot(draft.inventory(), slot));
  const absl::Status wrong_slot = CheckSlotAccepts(draft.inventory(), slot, item);
  const auto [allowed, objection] =
      wrong_slot.ok() ? Admit(draft.inventory(), item, quantity) : Admission{0, wrong_slot};
  const Load admitted{item, InSlotsOf(draft.inventory(), item, identity, hands), allowed,
                      whole_stack && allowed == quantity};
  Arrival arrival;
  arrival.added = slot == 0 ? Fill(draft, admitted) : FillSlot(draft, slot, admitted);

  // What a condition keeps out is not overflow: only a grant that skips conditions mails it.
  if (operation.skip_conditions()) {
    arrival.mailed += quantity - allowed;
  } else {
    arrival.obstacle = objection;
  }
  if (operation.overflow() == v1::OVERFLOW_MAILBOX) {
    arrival.mailed += allowed - arrival.added;
  } else if (arrival.added < allowed && arrival.obstacle.ok()) {
    arrival.obstacle = NoRoom(draft, slot, admitted, arrival.added);
  }
  arrival.remaining = quantity - arrival.added - arrival.mailed;
  if (operation.overflow() != v1::OVERFLOW_LEAVE) LK_RETURN_IF_ERROR(arrival.obstacle);
  LK_RETURN_IF_ERROR(
      Mail(draft, {item, InMailboxOf(draft.inventory(), item, identity, hands), arrival.mailed}));
  return arrival;
}

absl::Status PutBack(Draft& draft, const Parcel& origin, const v1::Item& item, ItemIdentity identity,
                     int64_t quantity) {
  if (quantity == 0) return absl::OkStatus();
  if (draft.inventory().deleted()) return DeletedBeforeArrival(draft.id(), item.item_id(), quantity);
  if (origin.slot == 0) return AddToMailbox(draft, identity, quantity);
  int64_t placed = 0;
  if (origin.slot <= draft.inventory().slot_count() &&
      (origin.amount.item_id() == item.item_id() || SlotAccepts(draft.inventory(), origin.slot, item))) {
    const v1::Stack* stack = StackAt(draft.inventory(), origin.slot);
    if (stack == nullptr) {
      draft.PutSlot(origin.slot, identity, quantity);
      return absl::OkStatus();
    }
    if (Stackable(*stack, identity)) {
      // A stack that was above a lowered max_stack may regain its own size, but lends it to no other item.
      const int64_t former_size = Stackable(origin.amount, identity) ? origin.source_quantity : 0;
      placed = TopUp(draft, *stack, std::max(item.max_stack(), former_size), quantity);
    }
  }
  placed += Fill(draft, {item, identity, quantity - placed, origin.is_whole_stack()});
  return placed == quantity ? absl::OkStatus() : NoRoom(draft, 0, {item, identity, quantity}, placed);
}

}  // namespace lairkeep::inventory
