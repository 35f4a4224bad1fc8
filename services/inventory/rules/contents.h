// Reading and writing an inventory's slots and mailbox. These keep both in order, and apply no rule.
#pragma once

#include <cstdint>
#include <string>

#include "inventory/rules/identity.h"
#include "lairkeep/inventory/v1/inventory.pb.h"

namespace lairkeep::inventory {

v1::ItemAmount Amount(ItemIdentity identity, int64_t quantity);

using Amounts = google::protobuf::RepeatedPtrField<v1::ItemAmount>;
// To the entry that it would stack with, or as a new last one.
void AddAmount(Amounts& amounts, ItemIdentity identity, int64_t quantity);

// When the first of its items expires, in a slot or in the mailbox; empty if none does.
std::string SoonestExpiry(const v1::Inventory& inventory);

// Null if the slot is empty. The pointer holds until that slot is emptied.
const v1::Stack* StackAt(const v1::Inventory& inventory, int slot);

// What the slot holds; a quantity of 0 if nothing.
v1::ItemAmount AmountAt(const v1::Inventory& inventory, int slot);

// The lowest empty slot from `first` on, or 0 if there is none.
int FirstEmptySlot(const v1::Inventory& inventory, int first = 1);

// A quantity of 0 empties the slot. The identity may be the slot's own.
void SetSlot(v1::Inventory& inventory, int slot, ItemIdentity identity, int64_t quantity);

// In the slots, with any attributes.
int64_t CountHeld(const v1::Inventory& inventory, const std::string& item_id);

int64_t CountMail(const v1::Inventory& inventory, ItemIdentity identity);

// A quantity of 0 removes the entry.
void SetMail(v1::Inventory& inventory, ItemIdentity identity, int64_t quantity);

}  // namespace lairkeep::inventory
