// The calls that only an administrator makes. EraseOwner has a file of its own.
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rpc/handlers.h"
#include "inventory/rpc/requests.h"
#include "inventory/store/put_content.h"

namespace lairkeep::inventory {

namespace {

template <typename Request>
absl::Status CheckPut(const ServerCall& call, const Request& request, absl::string_view what) {
  LK_RETURN_IF_ERROR(CheckRequestIdAndReason(request.request_id(), request.reason()));
  LK_RETURN_IF_ERROR(CheckRange("expected_version", request.expected_version(), 0));
  if (call.realm == RealmOrDefault("")) return absl::OkStatus();
  return InvalidField(
      "realm",
      absl::StrCat("is ", Quoted(call.realm), ", but all realms share ", what,
                   ", so this would change every one of them; leave it empty, or use another deployment"));
}

}  // namespace

absl::Status Handlers::PutItems(const CallPtr& call, const v1::PutItemsRequest& request,
                                v1::PutItemsResponse& response) {
  LK_RETURN_IF_ERROR(CheckPut(*call, request, "the catalogue"));
  return FinishOnWorker(
      call, parts_.admin, [=, this, &request, &response](Connection& connection) -> absl::Status {
        LK_ASSIGN_OR_RETURN(response,
                            StoreItems(connection, parts_.catalog, parts_.custom_conditions, request));
        return absl::OkStatus();
      });
}

absl::Status Handlers::PutEconomy(const CallPtr& call, const v1::PutEconomyRequest& request,
                                  v1::PutEconomyResponse& response) {
  LK_RETURN_IF_ERROR(CheckPut(*call, request, "the economy"));
  if (request.text().empty()) return InvalidField("text", "is required");
  return FinishOnWorker(call, parts_.admin,
                        [this, &request, &response](Connection& connection) -> absl::Status {
                          LK_ASSIGN_OR_RETURN(response, StoreEconomy(connection, parts_.catalog, request));
                          return absl::OkStatus();
                        });
}

void Handlers::AddAdminCalls(Dispatcher& dispatcher) {
  dispatcher.Add(this, &Handlers::PutEconomy);
  dispatcher.Add(this, &Handlers::PutItems);
  dispatcher.Add(this, &Handlers::EraseOwner);
}

}  // namespace lairkeep::inventory
