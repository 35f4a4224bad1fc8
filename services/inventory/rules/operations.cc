#include "inventory/rules/operations.h"

#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/instants.h"
#include "inventory/rules/limits.h"
#include "inventory/rules/placing.h"
#include "inventory/rules/tags.h"

namespace lairkeep::inventory {
namespace {

// Empty for never.
absl::StatusOr<std::string> ExpiryOfAdded(const OperationContext& context) {
  const v1::Operation& operation = context.operation;
  if (operation.expires_at().empty()) {
    const int64_t lifetime = operation.as_given() ? 0 : context.item->rules().lifetime_seconds();
    return lifetime == 0 ? "" : FormatInstant(SecondsAfter(context.rulebook.now, lifetime));
  }
  std::string given = FormatInstant(InstantOrNever(operation.expires_at()));
  if (!operation.as_given() && HasExpired(given, context.rulebook.now))
    return ItemExpired(context.item->item_id(), given);
  return given;
}

absl::Status RunAdd(const OperationContext& context) {
  const auto& [rulebook, operation, item, draft, result] = context;
  const Attributes attributes = WithoutEmptyValues(operation.attributes());
  if (!operation.skip_conditions()) {
    LK_RETURN_IF_ERROR(CheckPickUp({rulebook.catalog, draft.inventory(), *item, operation.quantity(),
                                    attributes, operation.context(), rulebook.now},
                                   rulebook.custom_conditions));
  }
  if (!operation.instance_id().empty() && !item->rules().unique())
    return InvalidField("instance_id",
                        absl::StrCat("has no meaning for ", item->item_id(), ", which is not unique"));
  LK_ASSIGN_OR_RETURN(const std::string expires_at, ExpiryOfAdded(context));
  const ItemIdentity identity(item->item_id(), attributes, operation.instance_id(), operation.bound_to(),
                              expires_at);
  LK_ASSIGN_OR_RETURN(const Arrival arrival, Arrive(draft, operation, {*item, identity, operation.quantity()},
                                                    operation.as_given() ? Hands::kAsGiven : Hands::kNew));
  if (arrival.remaining == operation.quantity()) return arrival.obstacle;
  result.set_added(arrival.added);
  result.set_mailed(arrival.mailed);
  result.set_remaining(arrival.remaining);
  draft.NoteFlow(v1::FLOW_KIND_ADDED, item->item_id(), arrival.added + arrival.mailed);
  return absl::OkStatus();
}

absl::Status RunRemove(const OperationContext& context) {
  LK_ASSIGN_OR_RETURN(const std::vector<Parcel> parcels,
                      Choose(context.draft, context.operation, context.item));
  TakeOut(context.draft, parcels);
  for (const Parcel& parcel : parcels) {
    context.NoteRemoved(parcel.amount, parcel.amount.quantity());
    context.draft.NoteFlow(v1::FLOW_KIND_REMOVED, parcel.amount.item_id(), parcel.amount.quantity());
  }
  return absl::OkStatus();
}

absl::Status RunMove(const OperationContext& context) {
  Draft& draft = context.draft;
  LK_RETURN_IF_ERROR(CheckSlot(draft.inventory(), context.operation.to_slot()));
  LK_ASSIGN_OR_RETURN(const std::vector<Parcel> parcels, Choose(draft, context.operation, context.item));
  if (parcels.empty()) return absl::OkStatus();
  const auto& [amount, from, held] = parcels[0];
  LK_ASSIGN_OR_RETURN(const v1::Item* item, context.ItemOf(amount));
  const int to = context.operation.to_slot() != 0 ? context.operation.to_slot()
                                                  : NextSlotFor(draft.inventory(), *item, 0);
  if (to == 0) return InventoryFull(draft.id(), amount.item_id(), 0, amount.quantity());

  // Only an instance can be in the slot that it is sent to.
  if (to == from) return absl::OkStatus();
  LK_RETURN_IF_ERROR(CheckSlotAccepts(draft.inventory(), to, *item));
  const v1::ItemAmount there = AmountAt(draft.inventory(), to);
  const bool alike = Stackable(there, amount);
  if (!alike && parcels[0].is_whole_stack()) {
    if (const v1::Item* displaced = context.rulebook.catalog.Find(there.item_id()))
      LK_RETURN_IF_ERROR(CheckSlotAccepts(draft.inventory(), from, *displaced));
    draft.PutSlot(to, amount, amount.quantity());
    draft.PutSlot(from, there, there.quantity());
    context.result.set_added(amount.quantity());
    return absl::OkStatus();
  }
  if (!alike && there.quantity() > 0) {
    return SlotOccupied(draft.id(), to, Printable(Describe(there)), "part of a stack cannot go there");
  }
  const Load load{*item, amount, amount.quantity()};
  const int64_t moved = FillSlot(draft, to, load);
  if (moved == 0 || (moved < amount.quantity() && context.operation.overflow() != v1::OVERFLOW_LEAVE)) {
    return NoRoom(draft, to, load, moved);
  }
  draft.PutSlot(from, amount, held - moved);
  context.result.set_added(moved);
  context.result.set_remaining(amount.quantity() - moved);
  return absl::OkStatus();
}

absl::Status RunResize(const OperationContext& context) {
  const int slot_count = context.operation.slot_count();
  for (const v1::Stack& stack : context.draft.inventory().stacks()) {
    if (stack.slot() <= slot_count) continue;
    return SlotOccupied(context.draft.id(), stack.slot(), stack.item_id(),
                        absl::StrCat("it cannot shrink to ", slot_count, " slots"));
  }
  // A slot that goes takes its tags along.
  v1::Inventory& settings = context.draft.EditSettings();
  settings.set_slot_count(slot_count);
  while (!settings.slot_tags().empty() && settings.slot_tags().rbegin()->slot() > slot_count)
    settings.mutable_slot_tags()->RemoveLast();
  return absl::OkStatus();
}

absl::Status RunClaim(const OperationContext& context) {
  absl::Status obstacle;
  const google::protobuf::RepeatedPtrField<v1::ItemAmount> waiting = context.draft.inventory().mailbox();
  for (const v1::ItemAmount& entry : waiting) {
    if (context.item != nullptr && entry.item_id() != context.item->item_id()) continue;
    if (HasExpired(entry.expires_at(), context.rulebook.now)) continue;
    LK_ASSIGN_OR_RETURN(const v1::Item* item, context.ItemOf(entry));
    const auto [allowed, objection] = Admit(context.draft.inventory(), *item, entry.quantity());
    const int64_t claimed = Fill(
        context.draft, {*item, InSlotsOf(context.draft.inventory(), *item, entry, Hands::kSame), allowed});
    if (claimed > 0) context.draft.AddMail(entry, -claimed);
    if (claimed < entry.quantity() && obstacle.ok()) {
      obstacle = claimed == allowed ? objection
                                    : NoRoom(context.draft, 0, {*item, entry, entry.quantity()}, claimed);
    }
    context.result.set_added(context.result.added() + claimed);
    context.result.set_remaining(context.result.remaining() + entry.quantity() - claimed);
  }
  const v1::Overflow overflow = context.operation.overflow();
  if (overflow == v1::OVERFLOW_MAILBOX) return absl::OkStatus();
  return overflow == v1::OVERFLOW_REFUSE || context.result.added() == 0 ? obstacle : absl::OkStatus();
}

}  // namespace

absl::StatusOr<const v1::Item*> OperationContext::ItemOf(const v1::ItemAmount& amount) const {
  const v1::Item* found = item != nullptr ? item : rulebook.catalog.Find(amount.item_id());
  if (found == nullptr) return ItemNotFound(amount.item_id());
  return found;
}

void OperationContext::NoteRemoved(const v1::ItemAmount& amount, int64_t quantity) const {
  if (quantity == 0) return;
  result.set_consumed(result.consumed() + quantity);
  AddAmount(*result.mutable_removed(), amount, quantity);
}

absl::Status RunOperation(const OperationContext& context) {
  switch (context.operation.kind()) {
    case v1::OPERATION_KIND_ADD:
      return RunAdd(context);
    case v1::OPERATION_KIND_REMOVE:
      return RunRemove(context);
    case v1::OPERATION_KIND_MOVE:
      return RunMove(context);
    case v1::OPERATION_KIND_REQUIRE:
      return Choose(context.draft, context.operation, context.item).status();
    case v1::OPERATION_KIND_SET_ATTRIBUTES:
    case v1::OPERATION_KIND_ADJUST_ATTRIBUTES:
      return RunPatch(context);
    case v1::OPERATION_KIND_SORT:
      return RunSort(context);
    case v1::OPERATION_KIND_SET_ACCESS:
      SetAccess(context.operation.access(), context.draft.EditSettings());
      return absl::OkStatus();
    case v1::OPERATION_KIND_RESIZE:
      return RunResize(context);
    case v1::OPERATION_KIND_CLAIM:
      return RunClaim(context);
    case v1::OPERATION_KIND_DELETE:
      return RunDelete(context);
    default:
      return InvalidField("kind", "is not a kind of operation");
  }
}

}  // namespace lairkeep::inventory
