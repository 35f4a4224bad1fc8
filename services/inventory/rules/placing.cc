#include "inventory/rules/placing.h"

#include <algorithm>

#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rules/conditions.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/limits.h"

namespace lairkeep::inventory {
namespace {

// A stack that is above a lowered max_stack stays whole, and takes nothing.
int64_t TopUp(Draft& draft, const v1::Stack& stack, int64_t max_stack, int64_t quantity) {
  const int64_t taken = std::clamp<int64_t>(max_stack - stack.quantity(), 0, quantity);
  if (taken > 0) draft.SetQuantity(stack, stack.quantity() + taken);
  return taken;
}

absl::Status Mail(Draft& draft, const v1::Item& item, const Attributes& attributes, int64_t quantity) {
  if (quantity == 0) return absl::OkStatus();
  const int64_t total = CountMail(draft.inventory(), item.item_id(), attributes) + quantity;
  if (total > kMaxQuantity) {
    return WouldPassLimit("the mailbox of " + Quoted(draft.id()), total, kMaxQuantity, item.item_id());
  }
  draft.AddMail(item.item_id(), attributes, quantity);
  const int entries = draft.inventory().mailbox_size();
  if (entries <= kMaxMailboxEntries) return absl::OkStatus();
  return WouldPassLimit("the mailbox of " + Quoted(draft.id()), entries, kMaxMailboxEntries, "entries");
}

absl::Status NoRoom(const Draft& draft, int slot, const v1::Item& item, const Attributes& attributes,
                    int64_t room, int64_t needed) {
  const v1::Stack* in_the_way = StackAt(draft.inventory(), slot);
  if (in_the_way == nullptr || IsKind(*in_the_way, item.item_id(), attributes)) {
    return InventoryFull(draft.id(), item.item_id() + (slot == 0 ? "" : absl::StrCat(" in slot ", slot)),
                         room, needed);
  }
  return SlotOccupied(draft.id(), slot, Printable(Describe(in_the_way->item_id(), in_the_way->attributes())),
                      "nothing but a whole stack from another slot can take its place");
}

}  // namespace

int64_t Fill(Draft& draft, const v1::Item& item, const Attributes& attributes, int64_t quantity) {
  int64_t left = quantity;
  for (const v1::Stack& stack : draft.inventory().stacks()) {
    if (left == 0) return quantity;
    if (IsKind(stack, item.item_id(), attributes)) left -= TopUp(draft, stack, item.max_stack(), left);
  }
  for (int slot = 0; left > 0 && (slot = FirstEmptySlot(draft.inventory(), slot + 1)) != 0;) {
    left -= FillSlot(draft, slot, item, attributes, left);
  }
  return quantity - left;
}

int64_t FillSlot(Draft& draft, int slot, const v1::Item& item, const Attributes& attributes,
                 int64_t quantity) {
  if (const v1::Stack* stack = StackAt(draft.inventory(), slot)) {
    return IsKind(*stack, item.item_id(), attributes) ? TopUp(draft, *stack, item.max_stack(), quantity) : 0;
  }
  const int64_t taken = std::min(quantity, item.max_stack());
  draft.PutSlot(slot, item.item_id(), attributes, taken);
  return taken;
}

absl::StatusOr<Arrival> Arrive(Draft& draft, const v1::Operation& operation, const v1::Item& item,
                               const Attributes& attributes, int64_t quantity) {
  const int slot = operation.to_slot();
  LK_RETURN_IF_ERROR(CheckSlot(draft.inventory(), slot));
  const auto [allowed, objection] = Admit(draft.inventory(), item, quantity);
  Arrival arrival;
  arrival.added =
      slot == 0 ? Fill(draft, item, attributes, allowed) : FillSlot(draft, slot, item, attributes, allowed);

  // What a condition keeps out is not overflow: only a grant that skips conditions mails it.
  if (operation.skip_conditions()) {
    arrival.mailed += quantity - allowed;
  } else {
    arrival.obstacle = objection;
  }
  if (operation.overflow() == v1::OVERFLOW_MAILBOX) {
    arrival.mailed += allowed - arrival.added;
  } else if (arrival.added < allowed && arrival.obstacle.ok()) {
    arrival.obstacle = NoRoom(draft, slot, item, attributes, arrival.added, allowed);
  }
  arrival.remaining = quantity - arrival.added - arrival.mailed;
  if (operation.overflow() != v1::OVERFLOW_LEAVE) LK_RETURN_IF_ERROR(arrival.obstacle);
  LK_RETURN_IF_ERROR(Mail(draft, item, attributes, arrival.mailed));
  return arrival;
}

absl::Status PutBack(Draft& draft, const Parcel& origin, const v1::Item& item, const Attributes& attributes,
                     int64_t quantity) {
  if (quantity == 0) return absl::OkStatus();
  if (draft.inventory().deleted()) return DeletedBeforeArrival(draft.id(), item.item_id(), quantity);
  if (origin.slot == 0) return Mail(draft, item, attributes, quantity);
  int64_t placed = 0;
  if (origin.slot <= draft.inventory().slot_count()) {
    const v1::Stack* stack = StackAt(draft.inventory(), origin.slot);
    if (stack == nullptr) {
      draft.PutSlot(origin.slot, item.item_id(), attributes, quantity);
      return absl::OkStatus();
    }
    if (IsKind(*stack, item.item_id(), attributes)) {
      // A stack that was above a lowered max_stack may regain its own size, but lends it to no other item.
      const int64_t former_size =
          IsKind(origin.amount, item.item_id(), attributes) ? origin.source_quantity : 0;
      placed = TopUp(draft, *stack, std::max(item.max_stack(), former_size), quantity);
    }
  }
  placed += Fill(draft, item, attributes, quantity - placed);
  return placed == quantity ? absl::OkStatus() : InventoryFull(draft.id(), item.item_id(), placed, quantity);
}

}  // namespace lairkeep::inventory
