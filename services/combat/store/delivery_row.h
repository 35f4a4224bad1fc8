// Reading a row of combat.deliveries, for this folder's statements.
#pragma once

#include "combat/store/columns.h"
#include "combat/store/deliveries.h"

// Times come as numbers, because Citus allows no to_char() in RETURNING.
#define LK_DELIVERY                                                           \
  "id, delivery, attempts, last_error, due_at IS NULL, in_doubt, request_id," \
  " floor(extract(epoch FROM created_at AT TIME ZONE 'UTC')),"                \
  " floor(extract(epoch FROM sent_without_key_at AT TIME ZONE 'UTC'))"
#define LK_THIS_DELIVERY " WHERE realm = $1::text AND id = $2::text"

namespace lairkeep::combat::store {

// Of the columns LK_DELIVERY. One that cannot be read, or that no fight can have owed, comes as `damaged`.
QueuedDelivery ToDelivery(const Row& row);

// For the column `delivery`: without what the other columns hold.
std::string StoredPartOf(const v1::Delivery& delivery);

}  // namespace lairkeep::combat::store
