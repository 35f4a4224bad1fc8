#include "inventory/rules/draft.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rules/errors.h"

#include <google/protobuf/util/message_differencer.h>

#include <algorithm>

namespace lairkeep::inventory {
namespace {

// Entries keep their addresses.
void SwapContents(v1::Inventory& a, v1::Inventory& b) {
  a.mutable_stacks()->Swap(b.mutable_stacks());
  a.mutable_mailbox()->Swap(b.mutable_mailbox());
}

// Unless they differ only in what a change records apart.
void RecordSettings(v1::Inventory before, v1::Inventory after, v1::Change& change) {
  for (v1::Inventory* settings : {&before, &after}) {
    settings->clear_version();
    settings->clear_slot_count();
    settings->clear_deleted();
  }
  if (google::protobuf::util::MessageDifferencer::Equals(before, after)) return;
  *change.mutable_settings_before() = std::move(before);
  *change.mutable_settings_after() = std::move(after);
}

}  // namespace

absl::Status Draft::CheckLive() const {
  if (!exists()) return InventoryNotFound(id());
  if (!inventory_->deleted()) return absl::OkStatus();
  return inventory_->moved_to_realm().empty() ? InventoryDeleted(id())
                                              : InventoryMoved(id(), inventory_->moved_to_realm());
}

absl::Status Draft::CheckUsable(absl::string_view field, const std::string& owner_id) const {
  LK_RETURN_IF_ERROR(CheckLive());
  if (inventory_->escrow()) return InEscrow(id());
  return owner_id.empty() || inventory_->owner_id() == owner_id ? absl::OkStatus()
                                                                : OwnerMismatch(id(), field);
}

absl::Status Draft::CheckSize() const {
  if (slot_budget_.Fits()) return absl::OkStatus();
  return WouldPassLimit("the stacks of " + Quoted(id()), slot_budget_.used(), kMaxHeldAttributeBytes,
                        "bytes of attributes");
}

const std::string& Draft::NewInstanceId() {
  return new_instance_ids_.emplace_back(rulebook_->new_instance_id());
}

void Draft::ReportInstanceIds(v1::OperationResult& result) {
  for (std::string& id : new_instance_ids_) result.add_instance_ids(std::move(id));
  new_instance_ids_.clear();
}

v1::Inventory Draft::CopySettings() {
  v1::Inventory contents;
  SwapContents(*inventory_, contents);
  v1::Inventory settings = *inventory_;
  SwapContents(*inventory_, contents);
  return settings;
}

v1::Inventory& Draft::EditSettings() {
  if (!settings_before_) settings_before_ = CopySettings();
  return *inventory_;
}

void Draft::PutSlot(int slot, ItemIdentity identity, int64_t quantity) {
  if (HasEmptyValue(identity.attributes))
    return PutSlot(slot, identity.With(WithoutEmptyValues(identity.attributes)), quantity);
  if (!slots_before_.contains(slot)) slots_before_.emplace(slot, AmountAt(*inventory_, slot));
  if (const v1::Stack* old = StackAt(*inventory_, slot)) slot_budget_.Grow(-BudgetCost(*old));
  if (quantity > 0) slot_budget_.Grow(BudgetCost(identity));
  SetSlot(*inventory_, slot, identity, quantity);
}

void Draft::SetQuantity(const v1::Stack& stack, int64_t quantity) { PutSlot(stack.slot(), stack, quantity); }

void Draft::AddMail(ItemIdentity identity, int64_t quantity) {
  const int64_t waiting = CountMail(*inventory_, identity);
  mail_before_.try_emplace(identity.Key(), Amount(identity, waiting));
  if (waiting == 0) mail_budget_.Grow(BudgetCost(identity));
  if (waiting + quantity == 0) mail_budget_.Grow(-BudgetCost(identity));
  SetMail(*inventory_, identity, waiting + quantity);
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
    if (after.quantity() == before.quantity() && Identical(after, before)) continue;
    v1::SlotChange& entry = *change.add_slots();
    entry.set_slot(slot);
    if (before.quantity() > 0) *entry.mutable_before() = std::move(before);
    if (after.quantity() > 0) *entry.mutable_after() = std::move(after);
  }
  for (const auto& [key, before] : mail_before_) {
    const int64_t after = CountMail(*inventory_, before);
    if (after == before.quantity()) continue;
    v1::MailboxChange& entry = *change.add_mailbox();
    ItemIdentity(before).CopyTo(entry);
    entry.set_before(before.quantity());
    entry.set_after(after);
  }
  const v1::Inventory& before = settings_before_ ? *settings_before_ : *inventory_;
  const bool settings_changed =
      settings_before_ && !google::protobuf::util::MessageDifferencer::Equals(before, CopySettings());
  // Both ends of a transfer are recorded even if one ends as it began, so that the two balance.
  const bool transferred = std::any_of(
      flows_.begin(), flows_.end(), [](const v1::Flow& flow) { return !flow.other_inventory_id().empty(); });
  if (change.slots().empty() && change.mailbox().empty() && !settings_changed && !transferred)
    return std::nullopt;
  inventory_->set_version(inventory_->version() + 1);
  change.set_version(inventory_->version());
  change.set_deleted(inventory_->deleted() && !before.deleted());
  change.set_revived(before.deleted() && !inventory_->deleted());
  if (settings_changed && before.slot_count() != 0) RecordSettings(before, CopySettings(), change);
  if (crossing_) *change.mutable_crossing() = *std::move(crossing_);
  change.set_slot_count_before(before.slot_count());
  change.set_slot_count_after(inventory_->slot_count());
  *change.mutable_flows() = std::move(flows_);
  return change;
}

void Draft::Revert() {
  for (const auto& [slot, before] : slots_before_) {
    SetSlot(*inventory_, slot, before, before.quantity());
  }
  for (const auto& [key, before] : mail_before_) {
    SetMail(*inventory_, before, before.quantity());
  }
  if (!settings_before_) return;
  SwapContents(*inventory_, *settings_before_);
  inventory_->Swap(&*settings_before_);
}

}  // namespace lairkeep::inventory
