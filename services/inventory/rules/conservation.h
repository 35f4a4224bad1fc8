// Whether the books balance. The store asks before each commit, and the audit afterwards.
#pragma once

#include <optional>
#include <string>

#include "absl/types/span.h"
#include "lairkeep/inventory/v1/inventory.pb.h"

namespace lairkeep::inventory {

// What is wrong if, for some item, the slots and mailbox differ by more or less than the flows explain.
std::optional<std::string> FindUnexplainedItems(const v1::Change& change);

// What is wrong if that is so of any change of one request, if they send more or less than they receive, or
// if they double a unique item.
std::optional<std::string> FindUnconservedItems(absl::Span<const std::optional<v1::Change>> changes);

bool HasTransferWith(const v1::Change& change, const std::string& other_id);

// What is wrong if what one change sent to the other is not what that one received, either way.
std::optional<std::string> FindUnbalancedTransfer(const std::string& id, const v1::Change& change,
                                                  const std::string& other_id, const v1::Change& other);

}  // namespace lairkeep::inventory
