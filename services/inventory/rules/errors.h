// The Inventory service's own errors. docs/errors.md lists every token.
#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace lairkeep::inventory {

// Refusals by the rules are FAILED_PRECONDITION, and the only errors that a request id remembers.
inline bool IsRefusal(const absl::Status& status) { return absl::IsFailedPrecondition(status); }

absl::Status NotEnoughItems(absl::string_view inventory_id, absl::string_view what, int64_t held,
                            int64_t needed);
absl::Status WrongStack(absl::string_view inventory_id, int slot, absl::string_view held,
                        absl::string_view wanted);
absl::Status EmptySlot(absl::string_view inventory_id, int slot);
absl::Status InventoryFull(absl::string_view inventory_id, absl::string_view item_id, int64_t room,
                           int64_t needed);
absl::Status StackFull(absl::string_view inventory_id, int slot, absl::string_view item_id, int64_t max_stack,
                       int64_t room, int64_t needed);
// It has an empty slot, but no room for another stack's attributes.
absl::Status AttributesFull(absl::string_view inventory_id, absl::string_view item_id, int64_t room,
                            int64_t needed, int64_t limit);
absl::Status SlotOccupied(absl::string_view inventory_id, int slot, absl::string_view item_id,
                          absl::string_view so);
absl::Status NoSuchSlot(absl::string_view inventory_id, int slot, int slot_count);
// `field` is the one that names the owner.
absl::Status OwnerMismatch(absl::string_view inventory_id, absl::string_view field);
// `first` describes one of the `kinds` that it holds: "5 potion".
absl::Status InventoryNotEmpty(absl::string_view inventory_id, absl::string_view first, int kinds);
// The transaction deletes an inventory that transferred items have yet to reach, or to go back to.
absl::Status DeletedBeforeArrival(absl::string_view inventory_id, absl::string_view item_id,
                                  int64_t quantity);
// ConditionNotMet("sword", "needs level >= 10, but it is 7")
absl::Status ConditionNotMet(absl::string_view item_id, absl::string_view problem);

absl::Status NotPlayerWritable(absl::string_view inventory_id);
absl::Status InventoryNotFound(absl::string_view inventory_id);
absl::Status InventoryDeleted(absl::string_view inventory_id);
absl::Status InventoryExists(absl::string_view inventory_id, bool deleted);
absl::Status ItemNotFound(absl::string_view item_id);
absl::Status VersionMismatch(absl::string_view what, int64_t actual, int64_t expected);
absl::Status InventoryBusy(absl::string_view inventory_id);
absl::Status UnknownCondition(absl::string_view item_id, absl::string_view name);

// The request is sound, but what it would leave behind passes a limit.
absl::Status WouldPassLimit(absl::string_view what, uint64_t actual, uint64_t limit, absl::string_view unit);

absl::Status DuplicateItem(absl::string_view item_id, absl::string_view first_place);
absl::Status DuplicateIndex(int index, absl::string_view item_id, absl::string_view other_item_id);
absl::Status BadItemFile(absl::string_view place, absl::string_view problem);

// A change does not start from the state that it is applied to.
absl::Status ChangeDoesNotFit(int64_t version, absl::string_view problem);

absl::Status ItemBound(absl::string_view item_id, bool to_account);
absl::Status ItemExpired(absl::string_view item_id, absl::string_view at);
absl::Status InstanceNotHeld(absl::string_view inventory_id, absl::string_view instance_id, bool in_mailbox);
absl::Status NotNumeric(absl::string_view key, absl::string_view value);
absl::Status InEscrow(absl::string_view inventory_id);
absl::Status InventoryMoved(absl::string_view inventory_id, absl::string_view realm);
absl::Status RightMissing(absl::string_view inventory_id, absl::string_view right);
absl::Status NotForPlayers(absl::string_view what);

}  // namespace lairkeep::inventory
