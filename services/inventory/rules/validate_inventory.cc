#include "inventory/rules/validate_inventory.h"

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rules/instants.h"
#include "inventory/rules/limits.h"
#include "inventory/rules/validate.h"

namespace lairkeep::inventory {
namespace {

template <typename Held>
absl::Status CheckHeld(const Held& held) {
  return FirstError(
      {CheckId("item_id", held.item_id()), CheckRange("quantity", held.quantity(), 1, kMaxQuantity),
       CheckMap("attributes", held.attributes(), kMaxAttributeBytes),
       CheckItemMarks(held.instance_id(), held.bound_to(), held.expires_at(), held.quantity())});
}

absl::Status CheckContents(const v1::Inventory& inventory) {
  absl::flat_hash_set<int> slots;
  for (int i = 0; i < inventory.stacks_size(); ++i) {
    const v1::Stack& stack = inventory.stacks(i);
    absl::Status status = CheckRange("slot", stack.slot(), 1,
                                     inventory.slot_count() == 0 ? kDefaultSlots : inventory.slot_count());
    if (!slots.insert(stack.slot()).second)
      status.Update(InvalidField("slot", absl::StrCat(stack.slot(), " is given twice")));
    status.Update(CheckHeld(stack));
    if (!status.ok()) return Locate(status, absl::StrCat("stacks[", i, "]"));
  }
  LK_RETURN_IF_ERROR(CheckCount("mailbox", inventory.mailbox_size(), kMaxMailboxEntries));
  for (int i = 0; i < inventory.mailbox_size(); ++i) {
    absl::Status status = CheckHeld(inventory.mailbox(i));
    if (inventory.mailbox(i).slot() != 0)
      status.Update(InvalidField("slot", "has no meaning in the mailbox"));
    if (!status.ok()) return Locate(status, absl::StrCat("mailbox[", i, "]"));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckAccount(const std::string& owner_id, const std::string& account_id) {
  if (account_id.empty()) return absl::OkStatus();
  return owner_id.empty() ? InvalidField("account_id", "has no meaning without an owner_id")
                          : CheckId("account_id", account_id);
}

absl::Status CheckAccess(const google::protobuf::RepeatedPtrField<v1::Member>& access) {
  LK_RETURN_IF_ERROR(CheckCount("access", access.size(), kMaxMembers));
  absl::flat_hash_set<absl::string_view> owners;
  for (const v1::Member& member : access) {
    LK_RETURN_IF_ERROR(Locate(CheckId("owner_id", member.owner_id()), "access"));
    if (!owners.insert(member.owner_id()).second)
      return InvalidField("access", "has " + Quoted(member.owner_id()) + " twice");
    for (const int right : member.rights()) {
      if (right == v1::RIGHT_UNSPECIFIED || !v1::Right_IsValid(right))
        return InvalidField("rights", absl::StrCat("has the unknown value ", right));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckLayout(const std::string& inventory_id, int slot_count,
                         const google::protobuf::RepeatedPtrField<v1::SlotTags>& slot_tags) {
  if (absl::StartsWith(inventory_id, kEscrowPrefix))
    return InvalidField("inventory_id",
                        absl::StrCat("cannot start with \"", kEscrowPrefix, "\", which is kept for offers"));
  LK_RETURN_IF_ERROR(CheckRange("slot_count", slot_count, 0, kMaxSlots));
  absl::flat_hash_set<int> slots;
  int count = 0;
  for (const v1::SlotTags& tags : slot_tags) {
    LK_RETURN_IF_ERROR(Locate(
        CheckRange("slot", tags.slot(), 1, slot_count == 0 ? kDefaultSlots : slot_count), "slot_tags"));
    if (!slots.insert(tags.slot()).second)
      return InvalidField("slot_tags", absl::StrCat("has slot ", tags.slot(), " twice"));
    if (tags.accepted_tags().empty())
      return InvalidField("slot_tags", absl::StrCat("gives slot ", tags.slot(), " no accepted_tags"));
    LK_RETURN_IF_ERROR(Locate(CheckTags("accepted_tags", tags.accepted_tags()), "slot_tags"));
    count += tags.accepted_tags_size();
  }
  return count <= kMaxSlotTags ? absl::OkStatus() : LimitExceeded("slot_tags", count, kMaxSlotTags, "tags");
}

absl::Status CheckItemMarks(const std::string& instance_id, const std::string& bound_to,
                            const std::string& expires_at, int64_t quantity) {
  LK_RETURN_IF_ERROR(CheckOptionalId("instance_id", instance_id));
  LK_RETURN_IF_ERROR(CheckOptionalId("bound_to", bound_to));
  if (!instance_id.empty() && quantity > 1)
    return InvalidField("quantity", "must be 1 for an item with an instance_id");
  return expires_at.empty() ? absl::OkStatus() : ParseInstant("expires_at", expires_at).status();
}

absl::Status ValidateInventory(const v1::Inventory& inventory) {
  if (inventory.deleted() || inventory.escrow() || !inventory.moved_to_realm().empty())
    return InvalidField("the inventory",
                        "is marked as deleted, moved or an escrow, and so cannot be created");
  return FirstError({CheckId("inventory_id", inventory.inventory_id()),
                     CheckLayout(inventory.inventory_id(), inventory.slot_count(), inventory.slot_tags()),
                     CheckTags("accepted_tags", inventory.accepted_tags()), CheckAccess(inventory.access()),
                     CheckContents(inventory)});
}

}  // namespace lairkeep::inventory
