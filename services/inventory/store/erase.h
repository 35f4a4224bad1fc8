// Erasing an owner. All of its inventories are first closed to every call. They are then removed in small
// transactions, with their history and outcomes, and with what other inventories' histories say of them.
// Its rights and offers go before that, and its counters and its own row last.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "inventory/store/records.h"
#include "inventory/store/writer.h"

namespace lairkeep::inventory {

// Closes the owner's next inventories after the id `after`, and gives their ids in order: none once all are
// closed.
absl::StatusOr<std::vector<std::string>> CloseInventoriesOf(Connection& connection, const std::string& realm,
                                                            const std::string& owner_id,
                                                            const std::string& after);

// Removes one transaction's worth of the owner's closed inventories. True if more may be left.
absl::StatusOr<bool> RemoveClosedOf(Connection& connection, Writer& writer, const std::string& realm,
                                    const std::string& owner_id);

// The same for any one owner, so that an erasure that was cut short ends by itself.
absl::StatusOr<bool> RemoveAnyClosed(Connection& connection, Writer& writer);

// The owners of an account, with the account's own id last unless that is a character of another account.
absl::StatusOr<std::vector<std::string>> OwnersOfAccount(Connection& connection, const std::string& realm,
                                                         const std::string& account_id);

// For when its owners have been erased.
absl::Status EraseAccountRows(Connection& connection, const std::string& realm,
                              const std::string& account_id);

}  // namespace lairkeep::inventory
