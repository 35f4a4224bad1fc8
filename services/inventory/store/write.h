#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "inventory/rules/transaction.h"
#include "inventory/store/records.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {

// One valid transaction on its way to the database.
struct Write {
  std::string realm;
  std::string caller = kServerCaller;
  // If set, it sees only the inventories of this owner, and changes only those that are player-writable.
  std::string player_id;
  std::string request_id;
  std::string reason;
  std::string public_reason;
  std::string once_key;
  // If this is a repeat that says so: when the request was first sent, by its caller's clock.
  absl::Time first_sent = absl::InfiniteFuture();
  Operations operations;
  OperationLabel label = NoLabel;
  bool omit_inventories = false;
  // False for one of a BatchTransact.
  bool whole_call = true;
  // On SteadyNow()'s clock. A write still queued then is dropped.
  absl::Time deadline = absl::InfiniteFuture();
  // Called exactly once, on any thread, after the commit. It must not block.
  std::function<void(absl::StatusOr<v1::TransactResponse>)> done;

  // The store fills in the rest.
  InventoryIds inventory_ids;
  std::string outcome_key;  // Empty without a request id.
  int64_t fingerprint = 0;
  size_t weight = 1;
  absl::Time submitted;
  // Errors if its player has no allowance left for a change, or for a refusal. See PlayerStorage.
  absl::Status room_for_change;
  absl::Status room_for_refusal;
};

// All of one realm.
using Writes = std::vector<std::unique_ptr<Write>>;

}  // namespace lairkeep::inventory
