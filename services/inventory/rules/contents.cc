#include "inventory/rules/contents.h"

#include <algorithm>

namespace lairkeep::inventory {
namespace {

// Where the slot's stack is, or would go.
int StackIndex(const v1::Inventory& inventory, int slot) {
  const auto& stacks = inventory.stacks();
  const auto found = std::partition_point(stacks.begin(), stacks.end(),
                                          [slot](const v1::Stack& stack) { return stack.slot() < slot; });
  return static_cast<int>(found - stacks.begin());
}

int MailIndex(const v1::Inventory& inventory, ItemIdentity identity) {
  const std::string key = identity.Key();
  const auto& mailbox = inventory.mailbox();
  const auto found =
      std::partition_point(mailbox.begin(), mailbox.end(),
                           [&key](const v1::ItemAmount& entry) { return ItemIdentity(entry).Key() < key; });
  return static_cast<int>(found - mailbox.begin());
}

// Makes the list's entry at `index` hold these, inserting it unless it is `present`. Null if none is left.
template <typename Held>
Held* Store(google::protobuf::RepeatedPtrField<Held>& list, int index, bool present, ItemIdentity identity,
            int64_t quantity) {
  if (quantity == 0) {
    if (present) list.DeleteSubrange(index, 1);
    return nullptr;
  }
  if (!present) {
    list.Add();
    std::rotate(list.pointer_begin() + index, list.pointer_end() - 1, list.pointer_end());
  }
  Held& held = list[index];
  if (!Identical(held, identity)) identity.CopyTo(held);
  held.set_quantity(quantity);
  return &held;
}

}  // namespace

v1::ItemAmount Amount(ItemIdentity identity, int64_t quantity) {
  v1::ItemAmount amount;
  identity.CopyTo(amount);
  amount.set_quantity(quantity);
  return amount;
}

void AddAmount(Amounts& amounts, ItemIdentity identity, int64_t quantity) {
  if (quantity == 0) return;
  for (v1::ItemAmount& entry : amounts) {
    if (Stackable(entry, identity)) return entry.set_quantity(entry.quantity() + quantity);
  }
  *amounts.Add() = Amount(identity.With(WithoutEmptyValues(identity.attributes)), quantity);
}

std::string SoonestExpiry(const v1::Inventory& inventory) {
  absl::string_view soonest;
  const auto consider = [&soonest](absl::string_view at) {
    if (!at.empty() && (soonest.empty() || at < soonest)) soonest = at;
  };
  for (const v1::Stack& stack : inventory.stacks()) consider(stack.expires_at());
  for (const v1::ItemAmount& entry : inventory.mailbox()) consider(entry.expires_at());
  return std::string(soonest);
}

const v1::Stack* StackAt(const v1::Inventory& inventory, int slot) {
  const int index = StackIndex(inventory, slot);
  return index < inventory.stacks_size() && inventory.stacks(index).slot() == slot ? &inventory.stacks(index)
                                                                                   : nullptr;
}

v1::ItemAmount AmountAt(const v1::Inventory& inventory, int slot) {
  const v1::Stack* stack = StackAt(inventory, slot);
  return stack == nullptr ? v1::ItemAmount() : Amount(*stack, stack->quantity());
}

int FirstEmptySlot(const v1::Inventory& inventory, int first) {
  int slot = first;
  for (int i = StackIndex(inventory, first);
       i < inventory.stacks_size() && inventory.stacks(i).slot() == slot; ++i) {
    ++slot;
  }
  return slot <= inventory.slot_count() ? slot : 0;
}

void SetSlot(v1::Inventory& inventory, int slot, ItemIdentity identity, int64_t quantity) {
  const int index = StackIndex(inventory, slot);
  const bool present = index < inventory.stacks_size() && inventory.stacks(index).slot() == slot;
  if (v1::Stack* stack = Store(*inventory.mutable_stacks(), index, present, identity, quantity)) {
    stack->set_slot(slot);
  }
}

int64_t CountHeld(const v1::Inventory& inventory, const std::string& item_id) {
  int64_t held = 0;
  for (const v1::Stack& stack : inventory.stacks()) {
    if (stack.item_id() == item_id) held += stack.quantity();
  }
  return held;
}

int64_t CountMail(const v1::Inventory& inventory, ItemIdentity identity) {
  const int index = MailIndex(inventory, identity);
  const bool present = index < inventory.mailbox_size() && Identical(inventory.mailbox(index), identity);
  return present ? inventory.mailbox(index).quantity() : 0;
}

void SetMail(v1::Inventory& inventory, ItemIdentity identity, int64_t quantity) {
  const int index = MailIndex(inventory, identity);
  const bool present = index < inventory.mailbox_size() && Identical(inventory.mailbox(index), identity);
  Store(*inventory.mutable_mailbox(), index, present, identity, quantity);
}

}  // namespace lairkeep::inventory
