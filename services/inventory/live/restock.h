// How a revert takes items out of an inventory, and puts them back. It heeds no condition, binding or expiry.
#pragma once

#include <cstdint>
#include <string>

#include "inventory/live/past_request.h"
#include "inventory/rules/draft.h"

namespace lairkeep::inventory {

// What held items must share with those that are wanted, besides the item and the instance.
struct Likeness {
  bool same_attributes = true;  // And the same expiry.
  bool same_binding = true;
};

// Takes up to `most` of the items, and gives what it took. It starts where `effect`, if any, put them.
Amounts TakeLike(Draft& draft, const v1::ItemAmount& wanted, int64_t most, Likeness likeness,
                 const PastEffect* effect);

// To where the effect took those with this key from, or else to other slots, or else to the mailbox.
absl::Status Restock(Draft& draft, const PastEffect& effect, const std::string& key,
                     const v1::ItemAmount& amount);

}  // namespace lairkeep::inventory
