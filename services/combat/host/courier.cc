#include "combat/host/courier.h"

#include <algorithm>

#include "combat/host/limits.h"
#include "combat/store/deliveries.h"
#include "common/base/random_id.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/telemetry/log.h"

namespace lairkeep::combat::host {
namespace {

// The longest pauses, in save intervals. An outage may end at any moment; a refusal waits for a person.
constexpr int64_t kLongestOutagePause = 4;
constexpr int64_t kLongestRefusalPause = 256;

std::string NameOf(const std::string& realm, const v1::Delivery& delivery) {
  return absl::StrCat("delivery ", delivery.delivery_id(), " of realm ", Quoted(realm), " to inventory ",
                      Quoted(delivery.loot().inventory_id()));
}

}  // namespace

Courier::Courier(const postgres::Database& database, const Settings& settings, InventoryClient& inventory)
    : settings_(settings),
      inventory_(inventory),
      connection_(database),
      rounds_(settings.save_interval, [this] { DeliverDue(); }) {}

void Courier::DeliverDue() {
  for (size_t found = kMaxDeliveriesPerBatch; found == kMaxDeliveriesPerBatch && !stopping_;) {
    const auto due = store::ListDue(connection_, kMaxDeliveriesPerBatch);
    if (!due.ok()) return;
    found = 0;
    for (const auto& [realm, ids] : *due) {
      if (stopping_) return;
      const absl::Status status = Deliver(realm, ids);
      if (absl::IsInternal(status)) LogError(status.message());
      if (status.ok()) found += ids.size();
    }
  }
}

absl::Status Courier::Deliver(const std::string& realm, const std::vector<std::string>& ids) {
  LK_ASSIGN_OR_RETURN(const auto parked, store::ParkOverdue(connection_, realm, ids, settings_.park_after));
  for (const v1::Delivery& delivery : parked) {
    LogError(absl::StrCat(NameOf(realm, delivery), " is parked: ", delivery.last_error()));
  }
  LK_ASSIGN_OR_RETURN(const auto deliveries, store::BeginAttempts(connection_, realm, ids, settings_.lease));
  if (deliveries.empty()) return absl::OkStatus();
  const std::vector<absl::Status> results = inventory_.Grant(realm, deliveries);
  std::vector<std::string> landed;
  for (size_t i = 0; i < deliveries.size(); ++i) {
    if (results[i].ok()) {
      landed.push_back(deliveries[i].delivery_id());
    } else {
      LK_RETURN_IF_ERROR(Postpone(realm, deliveries[i], results[i]));
    }
  }
  return landed.empty() ? absl::OkStatus() : store::RemoveDelivered(connection_, realm, landed);
}

absl::Status Courier::Postpone(const std::string& realm, const v1::Delivery& delivery,
                               const absl::Status& result) {
  const bool refused = !absl::IsUnavailable(result);
  if (refused && delivery.attempts() == 1) {
    LogWarning(absl::StrCat(NameOf(realm, delivery), " was refused: ", result.message()));
  }
  const int64_t doubled = int64_t{1} << std::clamp<int64_t>(delivery.attempts() - 1, 0, 30);
  return store::RecordFailure(
      connection_, realm, delivery,
      {.error = Printable(result.message()),
       .refused = refused,
       .next_request_id = absl::IsFailedPrecondition(result) ? OrderedId() : delivery.inventory_request_id(),
       .pause = settings_.save_interval *
                std::min(doubled, refused ? kLongestRefusalPause : kLongestOutagePause)});
}

}  // namespace lairkeep::combat::host
