#include "inventory/rules/fingerprint.h"

#include "absl/strings/str_cat.h"
#include "common/base/text.h"

namespace lairkeep::inventory {
namespace {

// A field at its default adds nothing, so that a new field leaves old fingerprints as they are.
void Note(std::string& out, int field, absl::string_view text) {
  if (!text.empty()) absl::StrAppend(&out, field, ":", text.size(), ":", text);
}

void Note(std::string& out, int field, int64_t number) {
  if (number != 0) absl::StrAppend(&out, field, "=", number, ";");
}

void Note(std::string& out, int field, const Attributes& map) {
  if (!map.empty()) Note(out, field, KindKey("", map));
}

void Note(std::string& out, int field, const google::protobuf::Map<std::string, int64_t>& map) {
  if (map.empty()) return;
  Attributes as_text;
  for (const auto& [key, number] : map) as_text[key] = absl::StrCat(number);
  Note(out, field, as_text);
}

}  // namespace

int64_t Fingerprint(const Operations& operations) {
  using Fields = v1::Operation;
  std::string out;
  out.reserve(128);
  for (const v1::Operation& operation : operations) {
    Note(out, Fields::kKindFieldNumber, operation.kind());
    Note(out, Fields::kInventoryIdFieldNumber, operation.inventory_id());
    Note(out, Fields::kItemIdFieldNumber, ItemKey(operation.item_id()));
    Note(out, Fields::kQuantityFieldNumber, operation.quantity());
    Note(out, Fields::kSlotFieldNumber, operation.slot());
    Note(out, Fields::kAttributesFieldNumber, operation.attributes());
    Note(out, Fields::kAnyAttributesFieldNumber, operation.any_attributes());
    Note(out, Fields::kUpToFieldNumber, operation.up_to());
    Note(out, Fields::kToInventoryIdFieldNumber, operation.to_inventory_id());
    Note(out, Fields::kToSlotFieldNumber, operation.to_slot());
    Note(out, Fields::kOverflowFieldNumber,
         operation.overflow() == v1::OVERFLOW_REFUSE ? 0 : operation.overflow());
    Note(out, Fields::kSetAttributesFieldNumber, operation.set_attributes());
    Note(out, Fields::kSkipConditionsFieldNumber, operation.skip_conditions());
    Note(out, Fields::kFromMailboxFieldNumber, operation.from_mailbox());
    Note(out, Fields::kOwnerIdFieldNumber, operation.owner_id());
    Note(out, Fields::kSlotCountFieldNumber, operation.slot_count());
    for (const std::string& tag : operation.accepted_tags()) Note(out, Fields::kAcceptedTagsFieldNumber, tag);
    Note(out, Fields::kPlayerWritableFieldNumber, operation.player_writable());
    Note(out, Fields::kInstanceIdFieldNumber, operation.instance_id());
    Note(out, Fields::kExpiresAtFieldNumber, operation.expires_at());
    Note(out, Fields::kBoundToFieldNumber, operation.bound_to());
    Note(out, Fields::kAsGivenFieldNumber, operation.as_given());
    Note(out, Fields::kOverrideBindingFieldNumber, operation.override_binding());
    Note(out, Fields::kAdjustAttributesFieldNumber, operation.adjust_attributes());
    Note(out, Fields::kFloorFieldNumber, operation.floor());
    Note(out, Fields::kAccountIdFieldNumber, operation.account_id());
    for (const v1::SlotTags& tags : operation.slot_tags())
      Note(out, Fields::kSlotTagsFieldNumber, tags.SerializeAsString());
    Note(out, Fields::kEquipmentFieldNumber, operation.equipment());
    for (const v1::Member& member : operation.access())
      Note(out, Fields::kAccessFieldNumber, member.SerializeAsString());
  }
  return static_cast<int64_t>(StableHash(out));
}

}  // namespace lairkeep::inventory
