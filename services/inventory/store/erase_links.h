// Taking an owner that is being erased out of what is not its own: access lists, offers, and other
// inventories' histories.
#pragma once

#include <string>

#include "inventory/store/writer.h"

namespace lairkeep::inventory {

// Takes a bounded number of its rights away, and removes or declines a bounded number of its offers. True if
// more may be left. Not in a transaction.
absl::StatusOr<bool> CutSomeLinks(Connection& connection, Writer& writer, const std::string& realm,
                                  const std::string& owner_id);

// In a transaction, clears the owner from a bounded part of the histories that name it. True if any of its
// links may be left.
absl::StatusOr<bool> ScrubSomeLinks(Connection& connection, const std::string& realm,
                                    const std::string& owner_id);

}  // namespace lairkeep::inventory
