// The outbox, as an operator works on it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "combat/store/deliveries.h"
#include "combat/store/key.h"

namespace lairkeep::combat::store {

absl::StatusOr<std::vector<v1::Delivery>> ListDeliveries(postgres::Connection& connection,
                                                         const std::string& realm, bool only_parked,
                                                         const std::string& after, int limit);

// The rest need a transaction, in which this one comes first: it locks the row.
absl::StatusOr<std::optional<QueuedDelivery>> LockDelivery(postgres::Connection& connection, const Key& key);

// Makes it due now, with its attempts and its age at zero. `forget_doubt` says that release 1 did not pay it.
absl::StatusOr<v1::Delivery> Requeue(postgres::Connection& connection, const Key& key, bool forget_doubt);

// Stores its `loot`, `owner_id` and `inventory_request_id`, and forgets its last error.
absl::Status Readdress(postgres::Connection& connection, const std::string& realm,
                       const v1::Delivery& delivery);

absl::Status RemoveDelivery(postgres::Connection& connection, const Key& key);

}  // namespace lairkeep::combat::store
