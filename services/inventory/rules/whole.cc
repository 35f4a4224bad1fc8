#include "inventory/rules/whole.h"

#include <algorithm>

#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/instants.h"
#include "inventory/rules/placing.h"

namespace lairkeep::inventory {
namespace {

void RemoveWhere(Draft& draft, v1::FlowKind why, absl::FunctionRef<bool(const ItemIdentity&)> goes) {
  const v1::Inventory before = draft.inventory();
  for (const v1::Stack& stack : before.stacks()) {
    if (!goes(stack)) continue;
    draft.PutSlot(stack.slot(), stack, 0);
    draft.NoteFlow(why, stack.item_id(), stack.quantity());
  }
  for (const v1::ItemAmount& entry : before.mailbox()) {
    if (!goes(entry)) continue;
    draft.AddMail(entry, -entry.quantity());
    draft.NoteFlow(why, entry.item_id(), entry.quantity());
  }
}

// As the catalogue spells it, and with an id if it is a unique item that has none.
absl::StatusOr<v1::ItemAmount> AsImported(Draft& draft, const ItemIdentity& given, int64_t quantity) {
  const v1::Item* item = draft.rulebook().catalog.Find(given.item_id);
  if (item == nullptr) return ItemNotFound(given.item_id);
  v1::ItemAmount amount = Amount(given.With(WithoutEmptyValues(given.attributes)), quantity);
  amount.set_item_id(item->item_id());
  if (!given.expires_at.empty()) amount.set_expires_at(FormatInstant(InstantOrNever(given.expires_at)));
  if (!item->rules().unique() && !given.instance_id.empty())
    return InvalidField("instance_id",
                        absl::StrCat("has no meaning for ", item->item_id(), ", which is not unique"));
  if (item->rules().unique() && given.instance_id.empty() && quantity == 1)
    amount.set_instance_id(draft.NewInstanceId());
  return amount;
}

}  // namespace

void Furnish(Draft& draft, const v1::Inventory& model) {
  v1::Inventory& settings = draft.EditSettings();
  settings.set_owner_id(model.owner_id());
  settings.set_slot_count(model.slot_count() == 0 ? kDefaultSlots : model.slot_count());
  *settings.mutable_accepted_tags() = model.accepted_tags();
  *settings.mutable_slot_tags() = model.slot_tags();
  std::sort(settings.mutable_slot_tags()->pointer_begin(), settings.mutable_slot_tags()->pointer_end(),
            [](const v1::SlotTags* a, const v1::SlotTags* b) { return a->slot() < b->slot(); });
  settings.set_player_writable(model.player_writable());
  settings.set_equipment(model.equipment());
  SetAccess(model.access(), settings);
}

void Vacate(Draft& draft, v1::FlowKind why) {
  RemoveWhere(draft, why, [](const ItemIdentity&) { return true; });
  draft.EditSettings().set_deleted(true);
  draft.EditSettings().clear_access();
}

absl::Status Install(Draft& draft, const v1::Inventory& model, const std::string& account_id, bool crosses) {
  const v1::Inventory& there = draft.inventory();
  const bool comes_back = crosses && !there.moved_to_realm().empty() && there.owner_id() == model.owner_id();
  if (draft.exists() && !comes_back) return InventoryExists(draft.id(), there.deleted());
  Furnish(draft, model);
  v1::Inventory& settings = draft.EditSettings();
  settings.set_account_id(account_id);
  settings.clear_deleted();
  settings.clear_moved_to_realm();

  const auto install = [&](const auto& held, int slot) -> absl::Status {
    LK_ASSIGN_OR_RETURN(const v1::ItemAmount amount,
                        crosses ? Amount(held, held.quantity()) : AsImported(draft, held, held.quantity()));
    slot == 0 ? draft.AddMail(amount, amount.quantity()) : draft.PutSlot(slot, amount, amount.quantity());
    draft.NoteFlow(crosses ? v1::FLOW_KIND_MOVED_IN : v1::FLOW_KIND_ADDED, amount.item_id(),
                   amount.quantity());
    const int64_t waiting = slot == 0 ? CountMail(there, amount) : 0;
    return waiting <= kMaxQuantity ? absl::OkStatus()
                                   : WouldPassLimit("the mailbox of " + Quoted(draft.id()), waiting,
                                                    kMaxQuantity, amount.item_id());
  };
  for (const v1::Stack& stack : model.stacks()) LK_RETURN_IF_ERROR(install(stack, stack.slot()));
  for (const v1::ItemAmount& entry : model.mailbox()) LK_RETURN_IF_ERROR(install(entry, 0));
  if (crosses) return absl::OkStatus();
  if (!draft.mail_budget().Fits())
    return WouldPassLimit("the mailbox of " + Quoted(draft.id()), draft.mail_budget().used(),
                          kMaxHeldAttributeBytes, "bytes of attributes");
  return draft.CheckSize();
}

void RemoveExpired(Draft& draft) {
  RemoveWhere(draft, v1::FLOW_KIND_EXPIRED, [&draft](const ItemIdentity& held) {
    return HasExpired(held.expires_at, draft.rulebook().now);
  });
}

}  // namespace lairkeep::inventory
