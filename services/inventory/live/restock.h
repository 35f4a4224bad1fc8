// How a revert takes items out of an inventory, and puts them back. It heeds no condition, binding or expiry.
#pragma once

#include <cstdint>
#include <string>

#include "inventory/live/past_request.h"
#include "inventory/rules/draft.h"

namespace lairkeep::inventory {

// Takes up to `most` of the items, even if they have been bound since, and gives what it took. An instance
// may have other attributes by now, unless `exact`. It starts where `effect`, if any, put them.
Amounts TakeLike(Draft& draft, const v1::ItemAmount& wanted, int64_t most, bool exact,
                 const PastEffect* effect);

// To where the effect took those with this key from, or else to other slots, or else to the mailbox.
absl::Status Restock(Draft& draft, const PastEffect& effect, const std::string& key,
                     const v1::ItemAmount& amount);

}  // namespace lairkeep::inventory
