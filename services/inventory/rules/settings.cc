// The operations that create an inventory, give it away and delete it.
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "common/base/status.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/operations.h"
#include "inventory/rules/placing.h"
#include "inventory/rules/whole.h"

namespace lairkeep::inventory {

absl::Status RunCreate(const OperationContext& context, const std::string& account_id) {
  const v1::Operation& operation = context.operation;
  v1::Inventory model;
  model.set_owner_id(operation.owner_id());
  model.set_slot_count(operation.slot_count());
  *model.mutable_accepted_tags() = operation.accepted_tags();
  *model.mutable_slot_tags() = operation.slot_tags();
  model.set_player_writable(operation.player_writable());
  model.set_equipment(operation.equipment());
  *model.mutable_access() = operation.access();
  return Install(context.draft, model, account_id, /*crosses=*/false);
}

absl::Status RunSetOwner(const OperationContext& context, const std::string& account_id) {
  Draft& draft = context.draft;
  const v1::Inventory before = draft.inventory();
  v1::Inventory& settings = draft.EditSettings();
  settings.clear_access();
  if (before.owner_id() == context.operation.owner_id()) return absl::OkStatus();
  settings.set_owner_id(context.operation.owner_id());
  settings.set_account_id(account_id);
  settings.set_history_from_version(before.version() == 0 ? 0 : before.version() + 1);

  const Holder holder(before);
  const auto hand_over = [&](const auto& held, int slot) -> absl::Status {
    const v1::ItemAmount old = Amount(held, held.quantity());
    LK_ASSIGN_OR_RETURN(const v1::Item* item, context.ItemOf(old));
    if (!context.operation.override_binding()) LK_RETURN_IF_ERROR(CheckBinding(*item, old, holder, settings));
    if (slot != 0) {
      draft.PutSlot(slot, InSlotsOf(settings, *item, old, Hands::kNew), old.quantity());
      return absl::OkStatus();
    }
    const ItemIdentity now = InMailboxOf(settings, *item, old, Hands::kNew);
    if (Identical(now, old)) return absl::OkStatus();
    draft.AddMail(old, -old.quantity());
    return Mail(draft, {*item, now, old.quantity()});
  };
  for (const v1::Stack& stack : before.stacks()) LK_RETURN_IF_ERROR(hand_over(stack, stack.slot()));
  for (const v1::ItemAmount& entry : before.mailbox()) LK_RETURN_IF_ERROR(hand_over(entry, 0));
  return absl::OkStatus();
}

absl::Status RunDelete(const OperationContext& context) {
  // By kind, since searching the result for each of 2,000 entries would be slow.
  absl::flat_hash_map<std::string, v1::ItemAmount*> reported;
  const auto report = [&](const auto& held) {
    const Attributes attributes = WithoutEmptyValues(held.attributes());
    const ItemIdentity identity = ItemIdentity(held).With(attributes);
    v1::ItemAmount*& entry = reported[identity.Key()];
    if (entry == nullptr) {
      entry = context.result.add_removed();
      *entry = Amount(identity, 0);
    }
    entry->set_quantity(entry->quantity() + held.quantity());
    context.result.set_consumed(context.result.consumed() + held.quantity());
  };
  for (const v1::Stack& stack : context.draft.inventory().stacks()) report(stack);
  for (const v1::ItemAmount& entry : context.draft.inventory().mailbox()) report(entry);
  Vacate(context.draft, v1::FLOW_KIND_REMOVED);
  if (context.result.removed().empty() || context.operation.destroy_contents()) return absl::OkStatus();
  const v1::ItemAmount& first = context.result.removed(0);
  return InventoryNotEmpty(context.draft.id(), absl::StrCat(first.quantity(), " ", first.item_id()),
                           context.result.removed_size());
}

}  // namespace lairkeep::inventory
