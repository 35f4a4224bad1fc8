#include "inventory/rules/draft.h"

#include <algorithm>

#include "inventory/rules/limits.h"

namespace lairkeep::inventory {

void Draft::Create(const v1::Operation& operation) {
  inventory_->set_owner_id(operation.owner_id());
  inventory_->set_slot_count(operation.slot_count() == 0 ? kDefaultSlots : operation.slot_count());
  *inventory_->mutable_accepted_tags() = operation.accepted_tags();
  inventory_->set_player_writable(operation.player_writable());
}

void Draft::PutSlot(int slot, const std::string& item_id, const Attributes& attributes, int64_t quantity) {
  if (HasEmptyValue(attributes)) return PutSlot(slot, item_id, WithoutEmptyValues(attributes), quantity);
  if (!slots_before_.contains(slot)) slots_before_.emplace(slot, AmountAt(*inventory_, slot));
  if (const v1::Stack* old = StackAt(*inventory_, slot)) slot_budget_.Grow(-BudgetCost(old->attributes()));
  if (quantity > 0) slot_budget_.Grow(BudgetCost(attributes));
  SetSlot(*inventory_, slot, item_id, attributes, quantity);
}

void Draft::SetQuantity(const v1::Stack& stack, int64_t quantity) {
  PutSlot(stack.slot(), stack.item_id(), stack.attributes(), quantity);
}

void Draft::AddMail(const std::string& item_id, const Attributes& attributes, int64_t quantity) {
  const int64_t waiting = CountMail(*inventory_, item_id, attributes);
  mail_before_.try_emplace(KindKey(item_id, attributes), Amount(item_id, attributes, waiting));
  if (waiting == 0) mail_budget_.Grow(BudgetCost(attributes));
  if (waiting + quantity == 0) mail_budget_.Grow(-BudgetCost(attributes));
  SetMail(*inventory_, item_id, attributes, waiting + quantity);
}

void Draft::NoteFlow(v1::FlowKind kind, const std::string& item_id, int64_t quantity,
                     const std::string& other_id) {
  if (quantity == 0) return;
  for (v1::Flow& flow : flows_) {
    const bool alike =
        flow.kind() == kind && flow.item_id() == item_id && flow.other_inventory_id() == other_id;
    if (alike && flow.quantity() <= INT64_MAX - quantity)
      return flow.set_quantity(flow.quantity() + quantity);
  }
  v1::Flow& flow = *flows_.Add();
  flow.set_kind(kind);
  flow.set_item_id(item_id);
  flow.set_quantity(quantity);
  flow.set_other_inventory_id(other_id);
}

std::optional<v1::Change> Draft::Commit() {
  v1::Change change;
  for (auto& [slot, before] : slots_before_) {
    v1::ItemAmount after = AmountAt(*inventory_, slot);
    if (after.quantity() == before.quantity() && IsKind(after, before.item_id(), before.attributes()))
      continue;
    v1::SlotChange& entry = *change.add_slots();
    entry.set_slot(slot);
    if (before.quantity() > 0) *entry.mutable_before() = std::move(before);
    if (after.quantity() > 0) *entry.mutable_after() = std::move(after);
  }
  for (const auto& [key, before] : mail_before_) {
    const int64_t after = CountMail(*inventory_, before.item_id(), before.attributes());
    if (after == before.quantity()) continue;
    v1::MailboxChange& entry = *change.add_mailbox();
    entry.set_item_id(before.item_id());
    *entry.mutable_attributes() = before.attributes();
    entry.set_before(before.quantity());
    entry.set_after(after);
  }
  change.set_deleted(inventory_->deleted() && !was_deleted_);
  // Both ends of a transfer are recorded even if one ends as it began, so that the two balance.
  const bool transferred = std::any_of(
      flows_.begin(), flows_.end(), [](const v1::Flow& flow) { return !flow.other_inventory_id().empty(); });
  if (change.slots().empty() && change.mailbox().empty() && !change.deleted() && !transferred &&
      inventory_->slot_count() == slot_count_before_) {
    return std::nullopt;
  }
  inventory_->set_version(inventory_->version() + 1);
  change.set_version(inventory_->version());
  change.set_slot_count_before(slot_count_before_);
  change.set_slot_count_after(inventory_->slot_count());
  *change.mutable_flows() = std::move(flows_);
  return change;
}

void Draft::Revert() {
  for (const auto& [slot, before] : slots_before_) {
    SetSlot(*inventory_, slot, before.item_id(), before.attributes(), before.quantity());
  }
  for (const auto& [key, before] : mail_before_) {
    SetMail(*inventory_, before.item_id(), before.attributes(), before.quantity());
  }
  if (slot_count_before_ == 0) Create(v1::Operation::default_instance());
  inventory_->set_slot_count(slot_count_before_);
  inventory_->set_deleted(was_deleted_);
}

}  // namespace lairkeep::inventory
