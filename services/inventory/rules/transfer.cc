#include "common/base/status.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/instants.h"
#include "inventory/rules/operations.h"
#include "inventory/rules/placing.h"
#include "inventory/rules/tags.h"

namespace lairkeep::inventory {
namespace {

// The parcel takes the slot whole, and what was there goes to where the parcel came from.
absl::Status SwapIn(const OperationContext& context, const Parcel& parcel, const v1::Item& item,
                    const ItemIdentity& arriving, Draft& target) {
  const v1::Inventory& source = context.draft.inventory();
  LK_RETURN_IF_ERROR(CheckRight(context.rulebook.player, target.inventory(), v1::RIGHT_WITHDRAW));
  LK_RETURN_IF_ERROR(CheckRight(context.rulebook.player, source, v1::RIGHT_DEPOSIT));
  const int slot = context.operation.to_slot();
  const v1::ItemAmount& sent = parcel.amount;
  const v1::ItemAmount displaced = AmountAt(target.inventory(), slot);
  const v1::Item* displaced_item = context.rulebook.catalog.Find(displaced.item_id());
  if (displaced_item == nullptr) return ItemNotFound(displaced.item_id());

  if (HasExpired(displaced.expires_at(), context.rulebook.now))
    return ItemExpired(displaced.item_id(), displaced.expires_at());
  const Holder holder(target.inventory());
  if (!context.operation.override_binding())
    LK_RETURN_IF_ERROR(CheckBinding(*displaced_item, displaced, holder, source));
  LK_RETURN_IF_ERROR(CheckSlotAccepts(target.inventory(), slot, item));
  target.PutSlot(slot, displaced, 0);
  LK_RETURN_IF_ERROR(Admit(target.inventory(), item, sent.quantity()).objection);
  LK_RETURN_IF_ERROR(Admit(context.draft.inventory(), *displaced_item, displaced.quantity()).objection);
  target.PutSlot(slot, arriving, sent.quantity());
  LK_RETURN_IF_ERROR(PutBack(context.draft, parcel, *displaced_item,
                             InSlotsOf(source, *displaced_item, displaced, HandsOf(holder, source)),
                             displaced.quantity()));

  NoteTransfer(context.draft, target, sent.item_id(), sent.quantity());
  NoteTransfer(target, context.draft, displaced.item_id(), displaced.quantity());
  context.NoteRemoved(sent, sent.quantity());
  context.result.set_added(sent.quantity());
  return absl::OkStatus();
}

// A refusal tells of the whole transfer, not of the one parcel that met it.
absl::Status ForWholeTransfer(const absl::Status& obstacle, const OperationContext& context,
                              const v1::Item& item, const std::vector<Parcel>& parcels, const Draft& target,
                              int64_t held_before) {
  if (TokenOf(obstacle) != "INVENTORY_FULL" || parcels.size() == 1 || context.operation.to_slot() != 0)
    return obstacle;
  return NoRoom(target, 0, {item, parcels[0].amount, TotalOf(parcels)},
                CountHeld(target.inventory(), item.item_id()) - held_before);
}

bool Swaps(const v1::Operation& operation, const std::vector<Parcel>& parcels, const v1::Item& item,
           const ItemIdentity& arriving, const Draft& target) {
  const v1::Stack* there = StackAt(target.inventory(), operation.to_slot());
  const v1::ItemAmount& sent = parcels[0].amount;
  if (there == nullptr || parcels.size() > 1 || !parcels[0].is_whole_stack() || Stackable(*there, arriving)) {
    return false;
  }
  // A grant mails what the target keeps out, so that displaces nothing.
  const int64_t gain = sent.quantity() - (there->item_id() == item.item_id() ? there->quantity() : 0);
  return !operation.skip_conditions() || (Admit(target.inventory(), item, gain).objection.ok() &&
                                          SlotAccepts(target.inventory(), operation.to_slot(), item));
}

}  // namespace

absl::Status Deliver(const OperationContext& context, const Holder& holder,
                     const std::vector<Parcel>& parcels, Draft& target) {
  if (parcels.empty()) return absl::OkStatus();
  LK_ASSIGN_OR_RETURN(const v1::Item* item, context.ItemOf(parcels[0].amount));
  if (target.inventory().deleted())
    return DeletedBeforeArrival(target.id(), item->item_id(), TotalOf(parcels));
  const auto check_binding = [&](const Parcel& parcel, const Draft& to) {
    return context.operation.override_binding() ? absl::OkStatus()
                                                : CheckBinding(*item, parcel.amount, holder, to.inventory());
  };
  const Hands hands = HandsOf(holder, target.inventory());

  const int64_t held_before = CountHeld(target.inventory(), item->item_id());
  std::vector<int64_t> remaining;
  absl::Status obstacle;
  for (const Parcel& parcel : parcels) {
    const v1::ItemAmount& amount = parcel.amount;
    LK_RETURN_IF_ERROR(check_binding(parcel, target));
    LK_ASSIGN_OR_RETURN(const Attributes attributes, Patched(amount.attributes(), context.operation));
    const ItemIdentity patched = ItemIdentity(amount).With(attributes);
    if (const ItemIdentity arriving = InSlotsOf(target.inventory(), *item, patched, hands);
        Swaps(context.operation, parcels, *item, arriving, target))
      return SwapIn(context, parcel, *item, arriving, target);
    const absl::StatusOr<Arrival> arrival = Arrive(
        target, context.operation, {*item, patched, amount.quantity(), parcel.is_whole_stack()}, hands);
    if (!arrival.ok())
      return ForWholeTransfer(arrival.status(), context, *item, parcels, target, held_before);
    obstacle.Update(arrival->obstacle);
    remaining.push_back(arrival->remaining);
    context.NoteRemoved(amount, arrival->added + arrival->mailed);
    context.result.set_added(context.result.added() + arrival->added);
    context.result.set_mailed(context.result.mailed() + arrival->mailed);
    context.result.set_remaining(context.result.remaining() + arrival->remaining);
  }
  if (context.result.consumed() == 0)
    return ForWholeTransfer(obstacle, context, *item, parcels, target, held_before);
  NoteTransfer(context.draft, target, item->item_id(), context.result.consumed());
  for (size_t i = 0; i < parcels.size(); ++i) {
    // The source may have been given away meanwhile.
    if (remaining[i] > 0 && holder.owner_id != context.draft.inventory().owner_id())
      LK_RETURN_IF_ERROR(check_binding(parcels[i], context.draft));
    LK_RETURN_IF_ERROR(PutBack(context.draft, parcels[i], *item, parcels[i].amount, remaining[i]));
  }
  return absl::OkStatus();
}

}  // namespace lairkeep::inventory
