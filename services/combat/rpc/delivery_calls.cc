#include "combat/rpc/delivery_calls.h"

#include "absl/functional/function_ref.h"
#include "absl/strings/match.h"
#include "combat/host/delivery_worker.h"
#include "combat/host/errors.h"
#include "combat/host/limits.h"
#include "combat/rpc/requests.h"
#include "combat/store/delivery_admin.h"
#include "common/base/random_id.h"
#include "common/telemetry/log.h"

namespace lairkeep::combat::rpc {
namespace {

// Runs `change` in a transaction that has locked the delivery.
template <typename Request>
absl::Status WithDelivery(postgres::Connection& connection, const Request& request,
                          absl::FunctionRef<absl::Status(const store::Key&, store::QueuedDelivery&)> change) {
  LK_RETURN_IF_ERROR(CheckId("delivery_id", request.delivery_id()));
  const store::Key key{RealmOrDefault(request.realm()), request.delivery_id()};
  return connection.Transaction([&]() -> absl::Status {
    LK_ASSIGN_OR_RETURN(auto queued, store::LockDelivery(connection, key));
    return queued ? change(key, *queued) : host::DeliveryNotFound(key);
  });
}

absl::Status InDoubt(const v1::Delivery& delivery) {
  return host::DeliveryInDoubt(delivery.loot().inventory_id(), delivery.inventory_request_id());
}

// It gets a new request id, so only its once_key can tell that it has landed before.
absl::Status CheckRedirectable(const store::QueuedDelivery& queued) {
  if (queued.delivery.damaged()) return host::DeliveryDamaged();
  return queued.sent_without_key_at ? InDoubt(queued.delivery) : absl::OkStatus();
}

template <typename Request>
void LogChange(const Request& request, const v1::Delivery& before, absl::string_view what) {
  Log(LogLevel::kWarning, absl::StrCat(host::DescribeDelivery(RealmOrDefault(request.realm()), before), what),
      {{"request_id", request.request_id()}, {"reason", request.reason()}});
}

}  // namespace

absl::Status Change(postgres::Connection& connection, host::InventoryClient& /*inventory*/,
                    const v1::RetryDeliveryRequest& request, v1::RetryDeliveryResponse& response) {
  LK_RETURN_IF_ERROR(CheckText("reason", request.reason(), host::kMaxLoggedReasonBytes));
  bool forced = false;
  LK_RETURN_IF_ERROR(WithDelivery(
      connection, request, [&](const store::Key& key, store::QueuedDelivery& queued) -> absl::Status {
        const std::string& error = queued.delivery.last_error();
        forced = request.force() && queued.sent_without_key_at;
        if (queued.sent_without_key_at && !forced && absl::StartsWith(error, "REQUEST_TOO_OLD:"))
          return InDoubt(queued.delivery);
        LK_ASSIGN_OR_RETURN(*response.mutable_delivery(), store::Requeue(connection, key, forced));
        return absl::OkStatus();
      }));
  if (forced || !request.reason().empty()) {
    Log(LogLevel::kWarning,
        host::DescribeDelivery(RealmOrDefault(request.realm()), response.delivery()) +
            (forced ? " was forced" : " was retried"),
        {{"reason", request.reason()}});
  }
  return absl::OkStatus();
}

absl::Status Change(postgres::Connection& connection, host::InventoryClient& inventory,
                    const v1::RedirectDeliveryRequest& request, v1::RedirectDeliveryResponse& response) {
  LK_RETURN_IF_ERROR(FirstError({CheckLogged(request), CheckId("inventory_id", request.inventory_id()),
                                 CheckOptionalId("owner_id", request.owner_id())}));
  v1::Delivery before;
  LK_RETURN_IF_ERROR(WithDelivery(connection, request, [&](const store::Key&, store::QueuedDelivery& queued) {
    before = queued.delivery;
    return CheckRedirectable(queued);
  }));
  const std::string& owner_id = request.owner_id().empty() ? before.loot().player_id() : request.owner_id();
  LK_RETURN_IF_ERROR(inventory.CheckOwner(RealmOrDefault(request.realm()), owner_id, request.inventory_id()));
  LK_RETURN_IF_ERROR(WithDelivery(
      connection, request, [&](const store::Key& key, store::QueuedDelivery& queued) -> absl::Status {
        LK_RETURN_IF_ERROR(CheckRedirectable(queued));
        v1::Delivery& delivery = queued.delivery;
        delivery.mutable_loot()->set_inventory_id(request.inventory_id());
        delivery.mutable_loot()->clear_wallet_inventory_id();
        delivery.set_owner_id(owner_id == delivery.loot().player_id() ? "" : owner_id);
        delivery.set_inventory_request_id(OrderedId());
        LK_RETURN_IF_ERROR(store::Readdress(connection, key.realm, delivery));
        LK_ASSIGN_OR_RETURN(*response.mutable_delivery(),
                            store::Requeue(connection, key, /*forget_doubt=*/false));
        return absl::OkStatus();
      }));
  LogChange(request, before, " was redirected to inventory " + Quoted(request.inventory_id()));
  return absl::OkStatus();
}

absl::Status Change(postgres::Connection& connection, host::InventoryClient& /*inventory*/,
                    const v1::DiscardDeliveryRequest& request, v1::DiscardDeliveryResponse& response) {
  LK_RETURN_IF_ERROR(CheckLogged(request));
  LK_RETURN_IF_ERROR(
      WithDelivery(connection, request, [&](const store::Key& key, store::QueuedDelivery& queued) {
        *response.mutable_delivery() = queued.delivery;
        return store::RemoveDelivery(connection, key);
      }));
  LogChange(request, response.delivery(), " was discarded");
  return absl::OkStatus();
}

}  // namespace lairkeep::combat::rpc
