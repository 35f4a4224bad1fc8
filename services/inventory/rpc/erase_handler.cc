// EraseOwner, which takes turns with the other calls of its worker.
#include "common/base/clock.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/telemetry/log.h"
#include "inventory/rpc/handlers.h"
#include "inventory/rpc/requests.h"
#include "inventory/store/erase.h"
#include "inventory/store/mover.h"

namespace lairkeep::inventory {
namespace {

class Erasure : public std::enable_shared_from_this<Erasure> {
 public:
  Erasure(CallPtr call, const v1::EraseOwnerRequest& request, v1::EraseOwnerResponse& response,
          const Handlers::Parts& parts)
      : call_(std::move(call)), request_(request), response_(response), parts_(parts) {}

  void Start(Connection& connection) {
    const absl::Status closed = SteadyNow() > call_->deadline ? DeadlinePassed() : CloseAll(connection);
    closed.ok() ? Remove(connection) : call_->Finish(closed);
  }

 private:
  // All of them in one turn, so that none takes writes for longer than it must.
  absl::Status CloseAll(Connection& connection) {
    owner_ids_ = {request_.owner_id()};
    if (!request_.account_id().empty()) {
      LK_ASSIGN_OR_RETURN(owner_ids_, OwnersOfAccount(connection, call_->realm, request_.account_id()));
      response_.mutable_owner_ids()->Add(owner_ids_.begin(), owner_ids_.end());
    }
    for (const std::string& owner_id : owner_ids_) {
      // Otherwise what is on its way would arrive after the erasure.
      LK_RETURN_IF_ERROR(FinishMovesOf(connection, parts_.writer, call_->realm, owner_id));
      LK_RETURN_IF_ERROR(Close(connection, owner_id));
    }
    return absl::OkStatus();
  }

  absl::Status Close(Connection& connection, const std::string& owner_id) {
    for (std::string after;;) {
      LK_ASSIGN_OR_RETURN(const auto ids, CloseInventoriesOf(connection, call_->realm, owner_id, after));
      if (ids.empty()) return absl::OkStatus();
      parts_.feed.Changed(call_->realm, {ids.begin(), ids.end()});
      response_.set_erased_inventories(response_.erased_inventories() + std::ssize(ids));
      after = ids.back();
    }
  }

  // True if more may be left.
  absl::StatusOr<bool> Step(Connection& connection) {
    if (done_ < owner_ids_.size()) {
      LK_ASSIGN_OR_RETURN(const bool more,
                          RemoveClosedOf(connection, parts_.writer, call_->realm, owner_ids_[done_]));
      if (more || ++done_ < owner_ids_.size()) return true;
    }
    if (!request_.account_id().empty())
      LK_RETURN_IF_ERROR(EraseAccountRows(connection, call_->realm, request_.account_id()));
    return false;
  }

  void Remove(Connection& connection) {
    absl::StatusOr<bool> more = true;
    while (more.value_or(false)) {
      more = Step(connection);
      if (!more.value_or(false)) break;
      const absl::Status queued =
          parts_.admin.Submit([self = shared_from_this()](Connection& next) { self->Remove(next); });
      if (queued.ok()) return;
      // While the queue is full it keeps the worker.
      if (!absl::IsResourceExhausted(queued)) more = queued;
    }
    // Without the owner's id, which is part of what was to be forgotten.
    if (more.ok()) {
      Log(LogLevel::kInfo, absl::StrCat("erased ", response_.erased_inventories(), " inventories"),
          {{"realm", call_->realm}, {"request_id", request_.request_id()}, {"reason", request_.reason()}});
    }
    call_->Finish(more.status());
  }

  const CallPtr call_;
  const v1::EraseOwnerRequest& request_;
  v1::EraseOwnerResponse& response_;
  const Handlers::Parts parts_;
  std::vector<std::string> owner_ids_;
  size_t done_ = 0;
};

}  // namespace

absl::Status Handlers::EraseOwner(const CallPtr& call, const v1::EraseOwnerRequest& request,
                                  v1::EraseOwnerResponse& response) {
  LK_RETURN_IF_ERROR(CheckOwnerOrAccount(request.owner_id(), request.account_id()));
  LK_RETURN_IF_ERROR(CheckRequestIdAndReason(request.request_id(), request.reason()));
  return parts_.admin.Submit([erasure = std::make_shared<Erasure>(call, request, response, parts_)](
                                 Connection& connection) { erasure->Start(connection); });
}

}  // namespace lairkeep::inventory
