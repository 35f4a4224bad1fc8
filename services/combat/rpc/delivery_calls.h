// The calls with which an operator settles a delivery that does not land. They run on a worker.
#pragma once

#include "combat/host/inventory_client.h"
#include "common/postgres/connection.h"
#include "lairkeep/combat/v1/combat_service.pb.h"

namespace lairkeep::combat::rpc {

absl::Status Change(postgres::Connection& connection, host::InventoryClient& inventory,
                    const v1::RetryDeliveryRequest& request, v1::RetryDeliveryResponse& response);
absl::Status Change(postgres::Connection& connection, host::InventoryClient& inventory,
                    const v1::RedirectDeliveryRequest& request, v1::RedirectDeliveryResponse& response);
absl::Status Change(postgres::Connection& connection, host::InventoryClient& inventory,
                    const v1::DiscardDeliveryRequest& request, v1::DiscardDeliveryResponse& response);

}  // namespace lairkeep::combat::rpc
