// Putting items into slots and the mailbox.
#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "inventory/rules/binding.h"
#include "inventory/rules/choosing.h"
#include "inventory/rules/draft.h"

namespace lairkeep::inventory {

// Items on their way into slots.
struct Load {
  const v1::Item& item;
  ItemIdentity identity;
  int64_t quantity;
  // They were all of one stack. Such a load is never split to fit a lowered max_stack: what like stacks do
  // not take goes into one slot.
  bool whole_stack = false;
};

// Tops up like stacks in slot order, then opens the lowest empty slots that accept it, while the attributes
// fit. Gives how many fitted. Its time follows the number of slots, never the quantity. It checks no
// condition.
int64_t Fill(Draft& draft, const Load& load);

// The lowest empty slot above `after` that accepts the item, or 0.
int NextSlotFor(const v1::Inventory& inventory, const v1::Item& item, int after);

// As Fill for one slot, which must exist.
int64_t FillSlot(Draft& draft, int slot, const Load& load);

// Why only `room` of the load fitted, just after FillSlot, or after Fill with a `slot` of 0.
absl::Status NoRoom(const Draft& draft, int slot, const Load& load, int64_t room);

struct Arrival {
  int64_t added = 0;
  int64_t mailed = 0;
  int64_t remaining = 0;
  // Why some remain; OK if none do.
  absl::Status obstacle;
};

// Lets items in as far as the accepted tags, max_held and room allow, by the operation's `to_slot`,
// `overflow` and `skip_conditions`. Fails unless the operation lets the rest remain. The caller refuses if
// nothing at all arrived.
absl::StatusOr<Arrival> Arrive(Draft& draft, const v1::Operation& operation, const Load& load, Hands hands);

// Adds the load to the mailbox, where each unique item that has no id gets one. After an error, which says
// that the mailbox is past a limit, the load is there all the same unless it has too many unique items.
absl::Status Mail(Draft& draft, const Load& load);

// Returns items to where `origin` came from or, if that is now taken, wherever they fit. It checks no
// condition.
absl::Status PutBack(Draft& draft, const Parcel& origin, const v1::Item& item, ItemIdentity identity,
                     int64_t quantity);

}  // namespace lairkeep::inventory
