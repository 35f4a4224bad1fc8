#include "inventory/rules/operations.h"

#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/limits.h"
#include "inventory/rules/placing.h"

namespace lairkeep::inventory {
namespace {

absl::Status RunAdd(const Act& act) {
  const auto& [rulebook, operation, item, draft, result] = act;
  const Attributes attributes = WithoutEmptyValues(operation.attributes());
  if (!operation.skip_conditions()) {
    LK_RETURN_IF_ERROR(CheckPickUp(
        {rulebook.catalog, draft.inventory(), *item, operation.quantity(), attributes, operation.context()},
        rulebook.custom_conditions));
  }
  LK_ASSIGN_OR_RETURN(const Arrival arrival,
                      Arrive(draft, operation, {*item, attributes, operation.quantity()}));
  if (arrival.remaining == operation.quantity()) return arrival.obstacle;
  result.set_added(arrival.added);
  result.set_mailed(arrival.mailed);
  result.set_remaining(arrival.remaining);
  draft.NoteFlow(v1::FLOW_KIND_ADDED, item->item_id(), arrival.added + arrival.mailed);
  return absl::OkStatus();
}

absl::Status RunRemove(const Act& act) {
  LK_ASSIGN_OR_RETURN(const std::vector<Parcel> parcels,
                      Choose(act.draft.inventory(), act.operation, act.item));
  TakeOut(act.draft, parcels);
  for (const Parcel& parcel : parcels) {
    act.NoteRemoved(parcel.amount, parcel.amount.quantity());
    act.draft.NoteFlow(v1::FLOW_KIND_REMOVED, parcel.amount.item_id(), parcel.amount.quantity());
  }
  return absl::OkStatus();
}

absl::Status RunMove(const Act& act) {
  Draft& draft = act.draft;
  LK_RETURN_IF_ERROR(CheckSlot(draft.inventory(), act.operation.to_slot()));
  LK_ASSIGN_OR_RETURN(const std::vector<Parcel> parcels, Choose(draft.inventory(), act.operation, act.item));
  if (parcels.empty()) return absl::OkStatus();
  const auto& [amount, from, held] = parcels[0];
  const int to = act.operation.to_slot() != 0 ? act.operation.to_slot() : FirstEmptySlot(draft.inventory());
  if (to == 0) return InventoryFull(draft.id(), amount.item_id(), 0, amount.quantity());

  const v1::ItemAmount there = AmountAt(draft.inventory(), to);
  const bool alike = IsLike(there, amount.item_id(), amount.attributes());
  if (!alike && parcels[0].is_whole_stack()) {
    draft.PutSlot(to, amount.item_id(), amount.attributes(), amount.quantity());
    draft.PutSlot(from, there.item_id(), there.attributes(), there.quantity());
    act.result.set_added(amount.quantity());
    return absl::OkStatus();
  }
  if (!alike && there.quantity() > 0) {
    return SlotOccupied(draft.id(), to, Printable(Describe(there.item_id(), there.attributes())),
                        "part of a stack cannot go there");
  }
  LK_ASSIGN_OR_RETURN(const v1::Item* item, act.ItemOf(amount));
  const Load load{*item, amount.attributes(), amount.quantity()};
  const int64_t moved = FillSlot(draft, to, load);
  if (moved == 0 || (moved < amount.quantity() && act.operation.overflow() != v1::OVERFLOW_LEAVE)) {
    return NoRoom(draft, to, load, moved);
  }
  draft.PutSlot(from, amount.item_id(), amount.attributes(), held - moved);
  act.result.set_added(moved);
  act.result.set_remaining(amount.quantity() - moved);
  return absl::OkStatus();
}

absl::Status RunSetAttributes(const Act& act) {
  LK_ASSIGN_OR_RETURN(const std::vector<Parcel> parcels,
                      Choose(act.draft.inventory(), act.operation, act.item));
  // Whole stacks come first and stay in their slots, so only the last parcel can need another.
  TakeOut(act.draft, parcels);
  for (const Parcel& parcel : parcels) {
    Attributes patched = WithoutEmptyValues(parcel.amount.attributes());
    for (const auto& [key, value] : act.operation.set_attributes()) {
      value.empty() ? static_cast<void>(patched.erase(key)) : static_cast<void>(patched[key] = value);
    }
    if (const size_t bytes = ByteCount(patched); bytes > kMaxAttributeBytes) {
      return WouldPassLimit("the stack's attributes", bytes, kMaxAttributeBytes, "bytes");
    }
    LK_ASSIGN_OR_RETURN(const v1::Item* item, act.ItemOf(parcel.amount));
    LK_RETURN_IF_ERROR(PutBack(act.draft, parcel, *item, patched, parcel.amount.quantity()));
    act.result.set_added(act.result.added() + parcel.amount.quantity());
  }
  return absl::OkStatus();
}

absl::Status RunResize(const Act& act) {
  const int slot_count = act.operation.slot_count();
  for (const v1::Stack& stack : act.draft.inventory().stacks()) {
    if (stack.slot() <= slot_count) continue;
    return SlotOccupied(act.draft.id(), stack.slot(), stack.item_id(),
                        absl::StrCat("it cannot shrink to ", slot_count, " slots"));
  }
  act.draft.Resize(slot_count);
  return absl::OkStatus();
}

absl::Status RunClaim(const Act& act) {
  absl::Status obstacle;
  const google::protobuf::RepeatedPtrField<v1::ItemAmount> waiting = act.draft.inventory().mailbox();
  for (const v1::ItemAmount& entry : waiting) {
    if (act.item != nullptr && entry.item_id() != act.item->item_id()) continue;
    LK_ASSIGN_OR_RETURN(const v1::Item* item, act.ItemOf(entry));
    const auto [allowed, objection] = Admit(act.draft.inventory(), *item, entry.quantity());
    const int64_t claimed = Fill(act.draft, {*item, entry.attributes(), allowed});
    if (claimed > 0) act.draft.AddMail(entry.item_id(), entry.attributes(), -claimed);
    if (claimed < entry.quantity() && obstacle.ok()) {
      obstacle = claimed == allowed
                     ? objection
                     : NoRoom(act.draft, 0, {*item, entry.attributes(), entry.quantity()}, claimed);
    }
    act.result.set_added(act.result.added() + claimed);
    act.result.set_remaining(act.result.remaining() + entry.quantity() - claimed);
  }
  const v1::Overflow overflow = act.operation.overflow();
  if (overflow == v1::OVERFLOW_MAILBOX) return absl::OkStatus();
  return overflow == v1::OVERFLOW_REFUSE || act.result.added() == 0 ? obstacle : absl::OkStatus();
}

}  // namespace

absl::StatusOr<const v1::Item*> Act::ItemOf(const v1::ItemAmount& amount) const {
  const v1::Item* found = item != nullptr ? item : rulebook.catalog.Find(amount.item_id());
  if (found == nullptr) return ItemNotFound(amount.item_id());
  return found;
}

void Act::NoteRemoved(const v1::ItemAmount& amount, int64_t quantity) const {
  if (quantity == 0) return;
  result.set_consumed(result.consumed() + quantity);
  for (v1::ItemAmount& removed : *result.mutable_removed()) {
    if (IsLike(removed, amount.item_id(), amount.attributes()))
      return removed.set_quantity(removed.quantity() + quantity);
  }
  *result.add_removed() = Amount(amount.item_id(), WithoutEmptyValues(amount.attributes()), quantity);
}

absl::Status RunOperation(const Act& act) {
  switch (act.operation.kind()) {
    case v1::OPERATION_KIND_ADD:
      return RunAdd(act);
    case v1::OPERATION_KIND_REMOVE:
      return RunRemove(act);
    case v1::OPERATION_KIND_MOVE:
      return RunMove(act);
    case v1::OPERATION_KIND_REQUIRE:
      return Choose(act.draft.inventory(), act.operation, act.item).status();
    case v1::OPERATION_KIND_SET_ATTRIBUTES:
      return RunSetAttributes(act);
    case v1::OPERATION_KIND_RESIZE:
      return RunResize(act);
    case v1::OPERATION_KIND_CLAIM:
      return RunClaim(act);
    case v1::OPERATION_KIND_DELETE:
      return RunDelete(act);
    default:
      return InvalidField("kind", "is not a kind of operation");
  }
}

}  // namespace lairkeep::inventory
