#include "combat/store/deliveries.h"

#include "combat/store/delivery_row.h"
#include "common/base/status.h"

#define LK_THESE_DELIVERIES " WHERE realm = $1::text AND id = ANY($2::text[])"
#define LK_THIS_ATTEMPT LK_THIS_DELIVERY " AND request_id = $3::text"

namespace lairkeep::combat::store {
namespace {

constexpr Statement kListDue{
    "(SELECT realm, id FROM combat.deliveries WHERE due_at <= now() ORDER BY due_at LIMIT $2::bigint) UNION ALL"
    " (SELECT realm, id FROM combat.deliveries WHERE due_at > now() + " LK_MILLIS("$1") " LIMIT $2::bigint)"
    " LIMIT $2::bigint"};
constexpr Statement kLockDue{
    "SELECT id FROM combat.deliveries" LK_THESE_DELIVERIES
    " AND due_at NOT BETWEEN now() AND now() + " LK_MILLIS("$3") " FOR UPDATE SKIP LOCKED"};
constexpr Statement kBeginAttempts{
    "UPDATE combat.deliveries SET attempts = attempts + 1, in_doubt = true,"
    " due_at = now() + " LK_MILLIS("$3") LK_THESE_DELIVERIES " RETURNING " LK_DELIVERY};
constexpr Statement kRemoveDelivered{"DELETE FROM combat.deliveries" LK_THESE_DELIVERIES};
constexpr Statement kRecordFailure{
    "UPDATE combat.deliveries SET request_id = $4::text, last_error = $5::text, in_doubt = $6::bigint = 0,"
    " sent_without_key_at = CASE WHEN $6::bigint = 0 THEN sent_without_key_at END,"
    " due_at = now() + " LK_MILLIS("$7") LK_THIS_ATTEMPT " RETURNING queued_at < " LK_TIME("$8")};
constexpr Statement kPark{"UPDATE combat.deliveries SET due_at = NULL" LK_THIS_DELIVERY};
constexpr Statement kCountUndelivered{
    "SELECT count(due_at), count(*) - count(due_at),"
    " floor(1000 * extract(epoch FROM min(queued_at) FILTER (WHERE due_at IS NOT NULL))) FROM "
    "combat.deliveries"};

}  // namespace

absl::StatusOr<std::map<std::string, std::vector<std::string>>> ListDue(postgres::Connection& connection,
                                                                        absl::Duration longest_pause,
                                                                        int64_t limit) {
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kListDue, {Millis(longest_pause), limit}));
  return IdsByRealm(rows);
}

absl::StatusOr<std::vector<QueuedDelivery>> BeginAttempts(postgres::Connection& connection,
                                                          const std::string& realm,
                                                          const std::vector<std::string>& ids,
                                                          absl::Duration longest_pause,
                                                          absl::Duration lease) {
  std::vector<QueuedDelivery> taken;
  LK_RETURN_IF_ERROR(connection.Transaction([&]() -> absl::Status {
    LK_ASSIGN_OR_RETURN(const Rows due,
                        connection.Run(kLockDue, {realm, TextArray(ids), Millis(longest_pause)}));
    LK_ASSIGN_OR_RETURN(const Rows rows,
                        connection.Run(kBeginAttempts, {realm, TextArray(due), Millis(lease)}));
    for (const Row row : rows) taken.push_back(ToDelivery(row));
    return absl::OkStatus();
  }));
  return taken;
}

absl::Status RemoveDelivered(postgres::Connection& connection, const std::string& realm,
                             const std::vector<std::string>& ids) {
  return connection.Write(kRemoveDelivered, {realm, TextArray(ids)}).status();
}

absl::StatusOr<bool> RecordFailure(postgres::Connection& connection, const std::string& realm,
                                   const v1::Delivery& delivery, const FailedAttempt& failure) {
  bool parked = false;
  LK_RETURN_IF_ERROR(connection.Transaction([&]() -> absl::Status {
    LK_ASSIGN_OR_RETURN(
        const Rows rows,
        connection.Run(kRecordFailure,
                       {realm, delivery.delivery_id(), delivery.inventory_request_id(),
                        failure.next_request_id, failure.error, int64_t{failure.refused},
                        Millis(failure.pause), Micros(connection.now() - failure.park_after)}));
    if (rows.empty()) return absl::OkStatus();
    parked = failure.park_after == absl::ZeroDuration() || (rows[0].Bool(0) && !connection.clock_jumped());
    return parked ? connection.Run(kPark, {realm, delivery.delivery_id()}).status() : absl::OkStatus();
  }));
  return parked;
}

absl::StatusOr<Undelivered> CountUndelivered(postgres::Connection& connection) {
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kCountUndelivered, {}));
  Undelivered undelivered{rows[0].Int(0), rows[0].Int(1)};
  if (undelivered.waiting > 0) undelivered.waiting_since = absl::FromUnixMillis(rows[0].Int(2));
  return undelivered;
}

}  // namespace lairkeep::combat::store
