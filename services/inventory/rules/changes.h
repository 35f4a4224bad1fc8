// Following a history, forwards or backwards. After an error the inventory is part-way and should be dropped.
#pragma once

#include "absl/status/status.h"
#include "inventory/rules/identity.h"
#include "lairkeep/inventory/v1/inventory.pb.h"

namespace lairkeep::inventory {

// The version that the change starts from; 0 if it creates the inventory.
inline int64_t VersionBefore(const v1::Change& change) {
  return change.version() - 1 - change.skipped_versions();
}

// Brings the inventory from the version before the change to the change's. The change that creates it does
// not carry its owner or its other settings.
absl::Status ApplyChange(const v1::Change& change, v1::Inventory& inventory);

// Calls `visit(identity, quantity, after)` for what each changed slot and mailbox entry held, and now holds.
template <typename Visit>
void ForEachEntry(const v1::Change& change, Visit visit) {
  for (const v1::SlotChange& slot : change.slots()) {
    if (slot.has_before()) visit(ItemIdentity(slot.before()), slot.before().quantity(), false);
    if (slot.has_after()) visit(ItemIdentity(slot.after()), slot.after().quantity(), true);
  }
  for (const v1::MailboxChange& entry : change.mailbox()) {
    if (entry.before() > 0) visit(ItemIdentity(entry), entry.before(), false);
    if (entry.after() > 0) visit(ItemIdentity(entry), entry.after(), true);
  }
}

// Whether a player who may view the inventory may also see this change of its history.
inline bool IsShownToPlayers(const v1::Change& change, const v1::Inventory& inventory) {
  return VersionBefore(change) >= inventory.history_from_version();
}

// The reverse of ApplyChange.
absl::Status UndoChange(const v1::Change& change, v1::Inventory& inventory);

}  // namespace lairkeep::inventory
