// The calls with which staff run a live game.

#include "common/auth/errors.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"

#include "inventory/live/follow.h"
#include "inventory/live/freezing.h"
#include "inventory/live/revert.h"
#include "inventory/live/search.h"
#include "inventory/live/supply.h"
#include "inventory/rpc/handlers.h"
#include "inventory/rpc/requests.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/limits.h"

namespace lairkeep::inventory {
namespace {

constexpr int kDefaultSupplyDays = 30;

template <typename Request>
absl::StatusOr<WriteMaker> WritesFor(const CallPtr& call, const Request& request) {
  if (call->method->LacksReason(request)) return InvalidField("reason", "is required");
  LK_RETURN_IF_ERROR(FirstError({CheckText("reason", request.reason(), kMaxReasonBytes),
                                 CheckText("public_reason", request.public_reason(), kMaxReasonBytes)}));
  return [call, &request](std::unique_ptr<Command> command) {
    auto write = std::make_unique<Write>();
    Address(*call, *write);
    write->reason = request.reason();
    write->public_reason = request.public_reason();
    write->command = std::move(command);
    write->omit_inventories = true;
    write->whole_call = false;
    return write;
  };
}

absl::Status FinishRevert(const CallPtr& call, const Handlers::Parts& parts, postgres::Workers& workers,
                          std::function<absl::Status(const RevertContext&)> job) {
  return FinishOnWorker(
      call, workers, [call, parts, job = std::move(job)](Connection& connection) -> absl::Status {
        LK_ASSIGN_OR_RETURN(const auto catalog, parts.catalog.Refresh(connection));
        return job({connection, call->realm, {*catalog, parts.custom_conditions}, call->deadline});
      });
}

}  // namespace

absl::Status Handlers::ListRealmChanges(const CallPtr& call, const v1::ListRealmChangesRequest& request,
                                        v1::ListRealmChangesResponse& response) {
  if (request.from_now() && !request.cursor().empty())
    return InvalidField("from_now", "has no meaning with a cursor");
  LK_ASSIGN_OR_RETURN(const Page page, ReadPage(request.page_size(), ""));
  return FinishOnWorker(call, parts_.searchers, [=, &request, &response](Connection& connection) {
    return FollowRealm(connection, call->realm, request, page.size, response);
  });
}

absl::Status Handlers::SearchChanges(const CallPtr& call, const v1::SearchChangesRequest& request,
                                     v1::SearchChangesResponse& response) {
  LK_ASSIGN_OR_RETURN(const Filter filter, Filter::From(request.filter()));
  LK_ASSIGN_OR_RETURN(const Page page, ReadPage(request.page_size(), request.page_token()));
  return FinishOnWorker(call, parts_.searchers, [=, &request, &response](Connection& connection) {
    return Search(connection, call->realm, filter, request.include_refused(), page, response);
  });
}

absl::Status Handlers::GetSupply(const CallPtr& call, const v1::GetSupplyRequest& request,
                                 v1::GetSupplyResponse& response) {
  LK_RETURN_IF_ERROR(FirstError(
      {CheckId("item_id", request.item_id()), CheckRange("days", request.days(), 0, kSupplyDaysKept)}));
  return FinishOnWorker(
      call, parts_.searchers, [=, this, &request, &response](Connection& connection) -> absl::Status {
        LK_ASSIGN_OR_RETURN(const auto catalog, parts_.catalog.Refresh(connection));
        if (catalog->Find(request.item_id()) == nullptr) return ItemNotFound(request.item_id());
        return ReadSupply(connection, call->realm, request.item_id(),
                          request.days() == 0 ? kDefaultSupplyDays : request.days(), response);
      });
}

absl::Status Handlers::RevertChanges(const CallPtr& call, const v1::RevertChangesRequest& request,
                                     v1::RevertChangesResponse& response) {
  LK_ASSIGN_OR_RETURN(const WriteMaker make_write, WritesFor(call, request));
  if (request.dry_run()) {
    if (!request.plan_id().empty())
      return InvalidField("plan_id", "has no meaning in a dry run, which takes a filter");
    LK_ASSIGN_OR_RETURN(const Filter filter, Filter::From(request.filter()));
    if (filter.fields().ByteSizeLong() == 0)
      return InvalidField("filter", "must have at least one field, or it would revert everything");
    LK_ASSIGN_OR_RETURN(const Page page, ReadPage(0, request.page_token()));
    return FinishRevert(call, parts_, parts_.searchers,
                        [=, &request, &response](const RevertContext& context) {
                          return PlanRevert(context, filter, request.without_refund(), page, response);
                        });
  }
  if (request.plan_id().empty()) return InvalidField("plan_id", "is required; a dry_run gives one");
  if (!call->caller.IsStaff()) return auth::NotAllowed("RevertChanges, except for a dry run", call->caller);
  if (request.filter().ByteSizeLong() != 0 || request.without_refund() || !request.page_token().empty())
    return InvalidField("filter, without_refund and page_token",
                        "are only for a dry run; the plan_id carries them");
  return FinishRevert(call, parts_, parts_.admin,
                      [=, this, &request, &response](const RevertContext& context) {
                        return ApplyRevert(context, request.plan_id(), parts_.writer, make_write, response);
                      });
}

absl::Status Handlers::FreezeOwner(const CallPtr& call, const v1::FreezeOwnerRequest& request,
                                   v1::FreezeOwnerResponse& response) {
  LK_RETURN_IF_ERROR(CheckOwnerOrAccount(request.owner_id(), request.account_id()));
  if (request.unfreeze() && !call->caller.IsStaff())
    return auth::NotAllowed("FreezeOwner to unfreeze", call->caller);
  LK_ASSIGN_OR_RETURN(const WriteMaker make_write, WritesFor(call, request));
  return FinishOnWorker(call, parts_.movers, [=, this, &request, &response](Connection& connection) {
    return Freeze(connection, parts_.writer, make_write, call->realm, request, response);
  });
}

absl::Status Handlers::ListOwners(const CallPtr& call, const v1::ListOwnersRequest& request,
                                  v1::ListOwnersResponse& response) {
  LK_RETURN_IF_ERROR(FirstError(
      {CheckOptionalId("prefix", request.prefix()), CheckOptionalId("account_id", request.account_id())}));
  LK_ASSIGN_OR_RETURN(const Page page, ReadPage(request.page_size(), request.page_token()));
  return FinishOnWorker(call, parts_.readers, [=, &request, &response](Connection& connection) {
    return ReadOwners(connection, call->realm, request, page, response);
  });
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the dispatcher takes members.
absl::Status Handlers::GetCaller(const CallPtr& call, const v1::GetCallerRequest& /*request*/,
                                 v1::GetCallerResponse& response) {
  const auth::Caller& caller = call->caller;
  response.set_kind(caller.role == auth::Role::kAdmin ? v1::KEY_KIND_ADMIN : v1::KEY_KIND_SERVER);
  if (caller.scope != auth::Scope::kWhole)
    response.set_kind(caller.scope == auth::Scope::kSupport ? v1::KEY_KIND_SUPPORT : v1::KEY_KIND_READ_ONLY);
  response.set_key_name(caller.key_name);
  call->Finish(absl::OkStatus());
  return absl::OkStatus();
}

void Handlers::AddLiveCalls(Dispatcher& dispatcher) {
  dispatcher.Add(this, &Handlers::ListRealmChanges);
  dispatcher.Add(this, &Handlers::SearchChanges);
  dispatcher.Add(this, &Handlers::GetSupply);
  dispatcher.Add(this, &Handlers::RevertChanges);
  dispatcher.Add(this, &Handlers::FreezeOwner);
  dispatcher.Add(this, &Handlers::ListOwners);
  dispatcher.Add(this, &Handlers::GetCaller);
}

}  // namespace lairkeep::inventory
