#include "inventory/rules/changes.h"

#include "absl/strings/str_cat.h"
#include "inventory/rules/contents.h"
#include "inventory/rules/errors.h"

namespace lairkeep::inventory {
namespace {

std::string Shown(const v1::ItemAmount& amount) {
  if (amount.quantity() == 0) return "nothing";
  return absl::StrCat(amount.quantity(), " ", Describe(amount));
}

absl::Status Step(const v1::Change& change, bool forwards, v1::Inventory& inventory) {
  const auto misfit = [&](absl::string_view what, const auto& in_change, const auto& in_inventory) {
    return ChangeDoesNotFit(change.version(),
                            absl::StrCat(forwards ? "starts" : "ends", " with ", what, " at ", in_change,
                                         ", but the inventory has ", in_inventory));
  };
  const int64_t from_version = forwards ? VersionBefore(change) : change.version();
  if (inventory.version() != from_version) return misfit("the version", from_version, inventory.version());
  const int from_slots = forwards ? change.slot_count_before() : change.slot_count_after();
  if (inventory.slot_count() != from_slots)
    return misfit("the slot count", from_slots, inventory.slot_count());
  const bool from_deleted = forwards ? change.revived() : change.deleted();
  if (inventory.deleted() != from_deleted) return misfit("`deleted`", from_deleted, inventory.deleted());

  for (const v1::SlotChange& entry : change.slots()) {
    const v1::ItemAmount& from = forwards ? entry.before() : entry.after();
    const v1::ItemAmount& to = forwards ? entry.after() : entry.before();
    const v1::ItemAmount held = AmountAt(inventory, entry.slot());
    if (held.quantity() != from.quantity() || !Identical(held, from)) {
      return misfit(absl::StrCat("slot ", entry.slot()), Shown(from), Shown(held));
    }
    SetSlot(inventory, entry.slot(), to, to.quantity());
  }
  for (const v1::MailboxChange& entry : change.mailbox()) {
    const int64_t from = forwards ? entry.before() : entry.after();
    const int64_t waiting = CountMail(inventory, entry);
    if (waiting != from) return misfit(absl::StrCat("the mailbox's ", entry.item_id()), from, waiting);
    SetMail(inventory, entry, forwards ? entry.after() : entry.before());
  }
  if (change.has_settings_after()) {
    v1::Inventory settings = forwards ? change.settings_after() : change.settings_before();
    settings.mutable_stacks()->Swap(inventory.mutable_stacks());
    settings.mutable_mailbox()->Swap(inventory.mutable_mailbox());
    inventory = std::move(settings);
  }
  inventory.set_version(forwards ? change.version() : VersionBefore(change));
  inventory.set_slot_count(forwards ? change.slot_count_after() : change.slot_count_before());
  inventory.set_deleted(forwards ? change.deleted() : change.revived());
  return absl::OkStatus();
}

}  // namespace

absl::Status ApplyChange(const v1::Change& change, v1::Inventory& inventory) {
  return Step(change, true, inventory);
}

absl::Status UndoChange(const v1::Change& change, v1::Inventory& inventory) {
  return Step(change, false, inventory);
}

}  // namespace lairkeep::inventory
