#include "combat/host/delivery_worker.h"

#include <algorithm>

#include "combat/host/errors.h"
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

}  // namespace

std::string DescribeDelivery(const std::string& realm, const v1::Delivery& delivery) {
  std::string text =
      absl::StrCat("delivery ", Printable(delivery.delivery_id()), " of realm ", Quoted(realm));
  if (delivery.damaged()) return text;
  absl::StrAppend(&text, " (");
  if (!delivery.loot().exchange_id().empty())
    absl::StrAppend(&text, "the exchange ", Quoted(delivery.loot().exchange_id()), ", ");
  for (const v1::LootItem& item : delivery.loot().items())
    absl::StrAppend(&text, item.quantity(), " ", Printable(item.item_id()), ", ");
  return absl::StrCat(text, "from encounter ", Quoted(delivery.encounter_id()), " to inventory ",
                      Quoted(delivery.loot().inventory_id()), ")");
}

DeliveryWorker::DeliveryWorker(const postgres::Database& database, const Settings& settings,
                               InventoryClient& inventory)
    : settings_(settings),
      longest_pause_(2 * std::max(settings.lease, kLongestRefusalPause * settings.save_interval)),
      inventory_(inventory),
      connection_(database),
      rounds_(settings.save_interval, [this] { DeliverDue(); }) {}

void DeliveryWorker::DeliverDue() {
  while (!stopping_) {
    const auto due = store::ListDue(connection_, longest_pause_, kMaxDeliveriesPerBatch);
    if (!due.ok()) return;
    size_t listed = 0;
    size_t found = 0;
    for (const auto& [realm, ids] : *due) {
      if (stopping_) return;
      listed += ids.size();
      const absl::StatusOr<size_t> tried = Deliver(realm, ids);
      if (absl::IsInternal(tried.status())) LogError(tried.status().message());
      found += tried.value_or(0);
    }
    if (found == 0 || listed < kMaxDeliveriesPerBatch) return;
  }
}

absl::StatusOr<size_t> DeliveryWorker::Deliver(const std::string& realm,
                                               const std::vector<std::string>& ids) {
  LK_ASSIGN_OR_RETURN(auto taken,
                      store::BeginAttempts(connection_, realm, ids, longest_pause_, settings_.lease));
  std::vector<std::string> landed;
  const auto settle = [&](const v1::Delivery& delivery, const absl::Status& result) {
    if (!result.ok()) return Postpone(realm, delivery, result);
    landed.push_back(delivery.delivery_id());
    return absl::OkStatus();
  };
  std::vector<store::QueuedDelivery> to_send;
  for (store::QueuedDelivery& queued : taken) {
    const absl::StatusOr<bool> paid =
        queued.delivery.damaged() ? DeliveryDamaged() : PaidByRelease1(realm, queued.delivery);
    if (paid.value_or(true)) {
      LK_RETURN_IF_ERROR(settle(queued.delivery, paid.status()));
    } else {
      to_send.push_back(std::move(queued));
    }
  }
  if (!to_send.empty()) {
    const std::vector<absl::Status> results = inventory_.Grant(realm, to_send);
    for (size_t i = 0; i < to_send.size(); ++i) LK_RETURN_IF_ERROR(settle(to_send[i].delivery, results[i]));
  }
  if (!landed.empty()) LK_RETURN_IF_ERROR(store::RemoveDelivered(connection_, realm, landed));
  return taken.size();
}

// Release 1 used no once_key, and a restore can bring back a fight of its time to be won again.
absl::StatusOr<bool> DeliveryWorker::PaidByRelease1(const std::string& realm, const v1::Delivery& delivery) {
  if (delivery.kind() != v1::DELIVERY_KIND_LOOT || delivery.rules_version() > 1) return false;
  return inventory_.HistoryShows(realm, delivery);
}

absl::Status DeliveryWorker::Postpone(const std::string& realm, const v1::Delivery& delivery,
                                      const absl::Status& result) {
  const bool outage = absl::IsUnavailable(result);
  const bool hopeless = delivery.damaged() || IsForgotten(result);
  if (!outage && !hopeless && delivery.attempts() == 1)
    LogWarning(absl::StrCat(DescribeDelivery(realm, delivery), " was refused: ", result.message()));
  const int64_t doubled = int64_t{1} << std::clamp<int64_t>(delivery.attempts() - 1, 0, 30);
  const store::FailedAttempt failure{
      .error = Printable(result.message()),
      .refused = !outage && !hopeless && TokenOf(result) != "REQUEST_ERASED",
      .next_request_id = absl::IsFailedPrecondition(result) ? OrderedId() : delivery.inventory_request_id(),
      .pause =
          settings_.save_interval * std::min(doubled, outage ? kLongestOutagePause : kLongestRefusalPause),
      .park_after = hopeless ? absl::ZeroDuration() : settings_.park_after};
  const absl::StatusOr<bool> parked = store::RecordFailure(connection_, realm, delivery, failure);
  if (absl::IsUnavailable(parked.status())) return parked.status();
  if (!parked.ok())
    LogError(absl::StrCat(DescribeDelivery(realm, delivery), ": ", parked.status().message()));
  if (parked.value_or(false))
    LogError(absl::StrCat(DescribeDelivery(realm, delivery), " is parked: ", failure.error));
  return absl::OkStatus();
}

}  // namespace lairkeep::combat::host
