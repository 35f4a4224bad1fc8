#include "inventory/rules/errors.h"

#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::inventory {

using Code = absl::StatusCode;

absl::Status NotEnoughItems(absl::string_view inventory_id, absl::string_view what, int64_t held,
                            int64_t needed) {
  return Error(Code::kFailedPrecondition, "NOT_ENOUGH_ITEMS", Quoted(inventory_id), " holds ", held, " ",
               what, ", but the request needs ", needed);
}

absl::Status WrongStack(absl::string_view inventory_id, int slot, absl::string_view held,
                        absl::string_view wanted) {
  return Error(Code::kFailedPrecondition, "NOT_ENOUGH_ITEMS", "slot ", slot, " of ", Quoted(inventory_id),
               " holds ", held, ", not ", wanted);
}

absl::Status EmptySlot(absl::string_view inventory_id, int slot) {
  return Error(Code::kFailedPrecondition, "NOT_ENOUGH_ITEMS", "slot ", slot, " of ", Quoted(inventory_id),
               " is empty");
}

absl::Status InventoryFull(absl::string_view inventory_id, absl::string_view item_id, int64_t room,
                           int64_t needed) {
  return Error(Code::kFailedPrecondition, "INVENTORY_FULL", Quoted(inventory_id), " has room for ", room,
               " of the ", needed, " ", item_id);
}

absl::Status StackFull(absl::string_view inventory_id, int slot, absl::string_view item_id, int64_t max_stack,
                       int64_t room, int64_t needed) {
  return Error(Code::kFailedPrecondition, "INVENTORY_FULL", "the stack in slot ", slot, " of ",
               Quoted(inventory_id), " is full at ", max_stack, " ", item_id, ", so it has room for ", room,
               " of the ", needed);
}

absl::Status AttributesFull(absl::string_view inventory_id, absl::string_view item_id, int64_t room,
                            int64_t needed, int64_t limit) {
  const absl::Status full = InventoryFull(inventory_id, item_id, room, needed);
  return {full.code(),
          absl::StrCat(full.message(), ": its stacks' attributes would pass the limit of ", limit, " bytes")};
}

absl::Status SlotOccupied(absl::string_view inventory_id, int slot, absl::string_view item_id,
                          absl::string_view so) {
  return Error(Code::kFailedPrecondition, "SLOT_OCCUPIED", "slot ", slot, " of ", Quoted(inventory_id),
               " holds ", item_id, ", so ", so);
}

absl::Status NoSuchSlot(absl::string_view inventory_id, int slot, int slot_count) {
  return Error(Code::kFailedPrecondition, "NO_SUCH_SLOT", Quoted(inventory_id), " has slots 1 to ",
               slot_count, ", and no slot ", slot);
}

// It names neither owner: the message is stored, and would outlast that owner's erasure.
absl::Status OwnerMismatch(absl::string_view inventory_id, absl::string_view field) {
  return Error(Code::kFailedPrecondition, "OWNER_MISMATCH", Quoted(inventory_id),
               " does not belong to the owner that ", field, " names");
}

absl::Status InventoryNotEmpty(absl::string_view inventory_id, absl::string_view first, int kinds) {
  return Error(Code::kFailedPrecondition, "INVENTORY_NOT_EMPTY", Quoted(inventory_id), " still holds ", first,
               kinds == 1 ? "" : absl::StrCat(" (one of ", kinds, " kinds of item)"),
               "; take all of it first, or set destroy_contents");
}

absl::Status DeletedBeforeArrival(absl::string_view inventory_id, absl::string_view item_id,
                                  int64_t quantity) {
  return Error(Code::kFailedPrecondition, "INVENTORY_NOT_EMPTY", "this transfer would leave ", quantity, " ",
               item_id, " in ", Quoted(inventory_id), ", which the transaction deletes");
}

absl::Status ConditionNotMet(absl::string_view item_id, absl::string_view problem) {
  return Error(Code::kFailedPrecondition, "CONDITION_NOT_MET", item_id, " ", problem);
}

absl::Status NotPlayerWritable(absl::string_view inventory_id) {
  return Error(Code::kPermissionDenied, "NOT_PLAYER_WRITABLE", "only a game server may change inventory ",
               Quoted(inventory_id));
}

absl::Status InventoryNotFound(absl::string_view inventory_id) {
  return Error(Code::kNotFound, "INVENTORY_NOT_FOUND", "this realm has no inventory ", Quoted(inventory_id));
}

absl::Status InventoryDeleted(absl::string_view inventory_id) {
  return Error(Code::kNotFound, "INVENTORY_DELETED", Quoted(inventory_id), " was deleted");
}

absl::Status InventoryExists(absl::string_view inventory_id, bool deleted) {
  return Error(Code::kAlreadyExists, "INVENTORY_EXISTS", Quoted(inventory_id),
               deleted ? " was deleted, and an id is never used again" : " already exists");
}

absl::Status ItemNotFound(absl::string_view item_id) {
  return Error(Code::kNotFound, "ITEM_NOT_FOUND", "the catalogue has no item ", Quoted(item_id));
}

absl::Status VersionMismatch(absl::string_view what, int64_t actual, int64_t expected) {
  return Error(Code::kAborted, "VERSION_MISMATCH", what, " is at version ", actual, ", not the expected ",
               expected);
}

absl::Status InventoryBusy(absl::string_view inventory_id) {
  return Error(Code::kUnavailable, "INVENTORY_BUSY", "another transaction has kept ", Quoted(inventory_id),
               " locked for too long; try again");
}

absl::Status UnknownCondition(absl::string_view item_id, absl::string_view name) {
  return Error(Code::kUnimplemented, "UNKNOWN_CONDITION", item_id, " names the custom condition ",
               Quoted(name), ", which is not compiled into this program");
}

absl::Status WouldPassLimit(absl::string_view what, uint64_t actual, uint64_t limit, absl::string_view unit) {
  return Error(Code::kResourceExhausted, "LIMIT_REACHED", what, " would have ", actual, " ", unit,
               "; the limit is ", limit);
}

absl::Status DuplicateItem(absl::string_view item_id, absl::string_view first_place) {
  return Error(Code::kInvalidArgument, "DUPLICATE_ITEM", Quoted(item_id), " is also at ", first_place,
               " (ids match without regard to case)");
}

absl::Status DuplicateIndex(int index, absl::string_view item_id, absl::string_view other_item_id) {
  return Error(Code::kInvalidArgument, "DUPLICATE_INDEX", Quoted(item_id), " and ", Quoted(other_item_id),
               " would both have the index ", index);
}

absl::Status BadItemFile(absl::string_view place, absl::string_view problem) {
  return Error(Code::kInvalidArgument, "BAD_ITEM_FILE", place, ": ", problem);
}

absl::Status ChangeDoesNotFit(int64_t version, absl::string_view problem) {
  return Error(Code::kDataLoss, "CHANGE_DOES_NOT_FIT", "version ", version, " ", problem);
}

absl::Status ItemBound(absl::string_view item_id, bool to_account) {
  return Error(Code::kFailedPrecondition, "ITEM_BOUND", item_id, " is bound, and cannot leave its ",
               to_account ? "account" : "owner");
}

absl::Status ItemExpired(absl::string_view item_id, absl::string_view at) {
  return Error(Code::kFailedPrecondition, "ITEM_EXPIRED", item_id, " expired at ", at);
}

absl::Status InstanceNotHeld(absl::string_view inventory_id, absl::string_view instance_id, bool in_mailbox) {
  return Error(Code::kFailedPrecondition, "NOT_ENOUGH_ITEMS", Quoted(inventory_id),
               " has no such item with the instance id ", Quoted(instance_id),
               in_mailbox ? " in its mailbox" : " in its slots");
}

absl::Status NotNumeric(absl::string_view key, absl::string_view value) {
  return Error(Code::kFailedPrecondition, "ATTRIBUTE_NOT_NUMERIC", "the attribute ", Quoted(key), " is ",
               Quoted(value), ", which is not a number");
}

absl::Status InEscrow(absl::string_view inventory_id) {
  return Error(Code::kFailedPrecondition, "INVENTORY_IN_ESCROW", Quoted(inventory_id),
               " holds the goods of an offer, and only the calls for offers change it");
}

absl::Status InventoryMoved(absl::string_view inventory_id, absl::string_view realm) {
  return Error(Code::kNotFound, "INVENTORY_DELETED", Quoted(inventory_id),
               " has moved with its owner to the realm ", Quoted(realm));
}

absl::Status RightMissing(absl::string_view inventory_id, absl::string_view right) {
  return Error(Code::kPermissionDenied, "RIGHT_MISSING", "this takes ", right, " in ", Quoted(inventory_id));
}

absl::Status NotForPlayers(absl::string_view what) {
  return Error(Code::kPermissionDenied, "NOT_FOR_PLAYERS", "only a game server may use ", what);
}

}  // namespace lairkeep::inventory
