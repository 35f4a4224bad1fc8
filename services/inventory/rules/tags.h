// Which items an inventory and its slots accept.
#pragma once

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "lairkeep/inventory/v1/inventory.pb.h"
#include "lairkeep/inventory/v1/item.pb.h"

namespace lairkeep::inventory {

// As with Unreal's gameplay tags, "Item.Weapon" covers "Item.Weapon.Sword", in any case.
bool HasTag(const v1::Item& item, absl::string_view tag);

// Null if the slot has no tags of its own.
const v1::SlotTags* TagsOfSlot(const v1::Inventory& inventory, int slot);

// Whether the slot would take the item, if the inventory lets it in at all.
bool SlotAccepts(const v1::Inventory& inventory, int slot, const v1::Item& item);
absl::Status CheckSlotAccepts(const v1::Inventory& inventory, int slot, const v1::Item& item);

// Whether any of its slots would.
bool Accepts(const v1::Inventory& inventory, const v1::Item& item);
absl::Status CheckAccepts(const v1::Inventory& inventory, const v1::Item& item);

}  // namespace lairkeep::inventory
