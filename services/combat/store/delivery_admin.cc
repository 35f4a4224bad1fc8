#include "combat/store/delivery_admin.h"

#include "combat/store/delivery_row.h"
#include "common/base/status.h"

namespace lairkeep::combat::store {
namespace {

constexpr Statement kListDeliveries{"SELECT " LK_DELIVERY
                                    " FROM combat.deliveries WHERE realm = $1::text AND id > $2::text"
                                    " AND ($3::bigint = 0 OR due_at IS NULL) ORDER BY id LIMIT $4::bigint"};
constexpr Statement kLockDelivery{"SELECT " LK_DELIVERY " FROM combat.deliveries" LK_THIS_DELIVERY
                                  " FOR UPDATE"};
constexpr Statement kRequeue{"UPDATE combat.deliveries SET attempts = 0, queued_at = " LK_TIME(
    "$3") ", due_at = now(),"
          " sent_without_key_at = CASE WHEN $4::bigint = 0 THEN sent_without_key_at END" LK_THIS_DELIVERY
          " RETURNING " LK_DELIVERY};
constexpr Statement kReaddress{
    "UPDATE combat.deliveries SET delivery = $3::bytea, request_id = $4::text, last_error = "
    "''" LK_THIS_DELIVERY};
constexpr Statement kRemoveDelivery{"DELETE FROM combat.deliveries" LK_THIS_DELIVERY};

}  // namespace

absl::StatusOr<std::vector<v1::Delivery>> ListDeliveries(postgres::Connection& connection,
                                                         const std::string& realm, bool only_parked,
                                                         const std::string& after, int limit) {
  LK_ASSIGN_OR_RETURN(const Rows rows,
                      connection.Run(kListDeliveries, {realm, after, int64_t{only_parked}, limit}));
  std::vector<v1::Delivery> deliveries;
  for (const Row row : rows) deliveries.push_back(ToDelivery(row).delivery);
  return deliveries;
}

absl::StatusOr<std::optional<QueuedDelivery>> LockDelivery(postgres::Connection& connection, const Key& key) {
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kLockDelivery, {key.realm, key.id}));
  if (rows.empty()) return std::nullopt;
  return ToDelivery(rows[0]);
}

absl::StatusOr<v1::Delivery> Requeue(postgres::Connection& connection, const Key& key, bool forget_doubt) {
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kRequeue, {key.realm, key.id, Micros(connection.now()),
                                                                 int64_t{forget_doubt}}));
  return ToDelivery(rows[0]).delivery;
}

absl::Status Readdress(postgres::Connection& connection, const std::string& realm,
                       const v1::Delivery& delivery) {
  return connection
      .Run(kReaddress,
           {realm, delivery.delivery_id(), StoredPartOf(delivery), delivery.inventory_request_id()})
      .status();
}

absl::Status RemoveDelivery(postgres::Connection& connection, const Key& key) {
  return connection.Run(kRemoveDelivery, {key.realm, key.id}).status();
}

}  // namespace lairkeep::combat::store
