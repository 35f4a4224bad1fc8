#include "inventory/rules/tags.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/base/text.h"
#include "inventory/rules/errors.h"

namespace lairkeep::inventory {
namespace {

using Tags = google::protobuf::RepeatedPtrField<std::string>;

bool Passes(const v1::Item& item, const Tags& accepted) {
  return accepted.empty() || std::any_of(accepted.begin(), accepted.end(),
                                         [&](const std::string& tag) { return HasTag(item, tag); });
}

const Tags& TagsFor(const v1::Inventory& inventory, int slot) {
  const v1::SlotTags* own = TagsOfSlot(inventory, slot);
  return own == nullptr ? inventory.accepted_tags() : own->accepted_tags();
}

absl::Status WrongTags(const v1::Item& item, absl::string_view place, const Tags& accepted) {
  return ConditionNotMet(item.item_id(),
                         absl::StrCat("has none of the tags that ", place, " accepts",
                                      accepted.empty() ? "" : ": ", absl::StrJoin(accepted, ", ")));
}

}  // namespace

bool HasTag(const v1::Item& item, absl::string_view tag) {
  return std::any_of(item.tags().begin(), item.tags().end(), [tag](const std::string& own) {
    return absl::StartsWithIgnoreCase(own, tag) && (own.size() == tag.size() || own[tag.size()] == '.');
  });
}

const v1::SlotTags* TagsOfSlot(const v1::Inventory& inventory, int slot) {
  const auto& all = inventory.slot_tags();
  const auto found = std::partition_point(all.begin(), all.end(),
                                          [slot](const v1::SlotTags& tags) { return tags.slot() < slot; });
  return found != all.end() && found->slot() == slot ? &*found : nullptr;
}

bool SlotAccepts(const v1::Inventory& inventory, int slot, const v1::Item& item) {
  return inventory.slot_tags().empty() || Passes(item, TagsFor(inventory, slot));
}

absl::Status CheckSlotAccepts(const v1::Inventory& inventory, int slot, const v1::Item& item) {
  if (slot == 0 || SlotAccepts(inventory, slot, item)) return absl::OkStatus();
  return WrongTags(item, absl::StrCat("slot ", slot, " of ", Quoted(inventory.inventory_id())),
                   TagsFor(inventory, slot));
}

bool Accepts(const v1::Inventory& inventory, const v1::Item& item) {
  for (const v1::SlotTags& tags : inventory.slot_tags()) {
    if (Passes(item, tags.accepted_tags())) return true;
  }
  return inventory.slot_tags_size() < inventory.slot_count() && Passes(item, inventory.accepted_tags());
}

absl::Status CheckAccepts(const v1::Inventory& inventory, const v1::Item& item) {
  return Accepts(inventory, item)
             ? absl::OkStatus()
             : WrongTags(item, Quoted(inventory.inventory_id()), inventory.accepted_tags());
}

}  // namespace lairkeep::inventory
