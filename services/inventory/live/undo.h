// Undoing one request, on drafts. It touches no database, so a dry run and the real one share it.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "inventory/live/past_request.h"
#include "inventory/rules/drafts.h"
#include "inventory/store/owners.h"

namespace lairkeep::inventory {

struct UndoContext {
  // First one for each of the request's effects, and then any others of their owners', where items may have
  // been put away.
  Drafts& drafts;
  // Whether to take back what is left even if the request had costs.
  bool without_refund;
  // As in Workbench.
  absl::FunctionRef<bool(const std::string& inventory_id, int64_t micros)> dates_from;
  absl::FunctionRef<absl::StatusOr<bool>(const std::string& instance_id)> is_live;
  // Told that the owner gains an inventory. Gives that inventory's account_id.
  absl::FunctionRef<absl::StatusOr<std::string>(const std::string& owner_id)> enrol;
};

// For `enrol`: a refusal if the owner has left the realm.
absl::Status CheckOwnerIsHere(const Owner& owner);

// The drafts must be reverted after an error, and if the verdict is that it is blocked. The report says what
// is missing, but not where that went.
absl::StatusOr<v1::RevertedRequest> Undo(const PastRequest& request, const UndoContext& context);

}  // namespace lairkeep::inventory
