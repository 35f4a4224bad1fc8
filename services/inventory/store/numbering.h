// From a realm's outbox to its feed. Only committed rows can be seen, and one transaction at a time numbers
// them, so the feed has no gap however commits interleave.
#pragma once

#include <string>

#include "inventory/store/records.h"

namespace lairkeep::inventory {

// What to do if another transaction holds the realm's feed.
enum class IfHeld { kLeave, kWait };

// In a guarded transaction, which then holds the feed: gives positions to the oldest of the outbox, indexes
// them, and adds them to the supply. True if it left some that it saw.
absl::StatusOr<bool> NumberSome(Connection& connection, const std::string& realm, IfHeld if_held);

// The same in a transaction of its own.
absl::StatusOr<bool> NumberRealm(Connection& connection, const std::string& realm, IfHeld if_held);

// Once for each realm that has something to number. True if more is left. Replicas may run it at once.
absl::StatusOr<bool> NumberRealms(Connection& connection);

}  // namespace lairkeep::inventory
