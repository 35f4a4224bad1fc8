// The calls that only read.
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rpc/handlers.h"
#include "inventory/rpc/player_view.h"
#include "inventory/rpc/replies.h"
#include "inventory/store/reads.h"

namespace lairkeep::inventory {

absl::Status Handlers::GetInventory(const CallPtr& call, const v1::GetInventoryRequest& request,
                                    v1::GetInventoryResponse& response) {
  LK_RETURN_IF_ERROR(CheckId("inventory_id", request.inventory_id()));
  return FinishOnWorker(call, parts_.readers, [=, &request, &response](Connection& connection) {
    return ReadInventory(connection, {call->realm, request.inventory_id(), call->caller.player_id},
                         *response.mutable_inventory());
  });
}

absl::Status Handlers::ListInventories(const CallPtr& call, const v1::ListInventoriesRequest& request,
                                       v1::ListInventoriesResponse& response) {
  const std::string& player_id = call->caller.player_id;
  const std::string& owner_id = request.owner_id().empty() ? player_id : request.owner_id();
  LK_RETURN_IF_ERROR(CheckId("owner_id", owner_id));
  LK_ASSIGN_OR_RETURN(const Page page, ReadPage(request.page_size(), request.page_token()));
  return FinishOnWorker(call, parts_.readers, [=, &response](Connection& connection) {
    if (!player_id.empty() && owner_id != player_id) return absl::OkStatus();
    return ReadOwnersInventories(connection, call->realm, owner_id, page, response);
  });
}

absl::Status Handlers::ListChanges(const CallPtr& call, const v1::ListChangesRequest& request,
                                   v1::ListChangesResponse& response) {
  LK_RETURN_IF_ERROR(CheckId("inventory_id", request.inventory_id()));
  LK_RETURN_IF_ERROR(CheckRange("after_version", request.after_version(), 0));
  LK_ASSIGN_OR_RETURN(const Page page, ReadPage(request.page_size(), request.page_token()));
  LK_ASSIGN_OR_RETURN(const int64_t after, page.AfterNumber(request.after_version()));
  return FinishOnWorker(call, parts_.readers, [=, &request, &response](Connection& connection) {
    LK_RETURN_IF_ERROR(ReadChanges(connection, {call->realm, request.inventory_id(), call->caller.player_id},
                                   after, page.size, response));
    HideFrom(call->caller, response);
    FitPage(response);
    return absl::OkStatus();
  });
}

absl::Status Handlers::ListItems(const CallPtr& call, const v1::ListItemsRequest& request,
                                 v1::ListItemsResponse& response) {
  LK_ASSIGN_OR_RETURN(const Page page, ReadPage(request.page_size(), request.page_token()));
  if (request.item_ids_size() > kMaxPageSize)
    return LimitExceeded("item_ids", request.item_ids_size(), kMaxPageSize, "entries");
  for (const std::string& item_id : request.item_ids())
    LK_RETURN_IF_ERROR(CheckId("an entry of item_ids", item_id));
  return FinishOnWorker(call, parts_.readers, [=, &request, &response](Connection& connection) {
    LK_RETURN_IF_ERROR(ReadItems(connection, request, page, response));
    HideFrom(call->caller, response);
    return absl::OkStatus();
  });
}

void Handlers::AddReads(Dispatcher& dispatcher) {
  dispatcher.Add(this, &Handlers::GetInventory);
  dispatcher.Add(this, &Handlers::ListInventories);
  dispatcher.Add(this, &Handlers::ListChanges);
  dispatcher.Add(this, &Handlers::ListItems);
}

}  // namespace lairkeep::inventory
