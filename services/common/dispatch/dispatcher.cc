#include "common/dispatch/dispatcher.h"

#include "common/auth/limits.h"
#include "common/base/status.h"
#include "common/channel/endpoint.h"

namespace lairkeep {
namespace {

// Counts against a player until its reply has been read, since until then the reply takes memory.
class PlayerCall final : public CallObserver {
 public:
  PlayerCall(Gate& gate, auth::Caller player) : gate_(gate), player_(std::move(player)) {}

  void OnDone() override {
    gate_.RemovePlayerCall(player_);
    delete this;
  }

 private:
  Gate& gate_;
  const auth::Caller player_;
};

// A refused call is not read, but for three kinds. A stream's closing message says where to resume. A write
// whose token ran out between two attempts must be told if its outcome is unknown. A token's key may yet be
// fetched.
bool IsReadThoughRefused(const ServerCall& call, const absl::Status& refusal) {
  return call.method->streams() || (TokenOf(refusal) == "TOKEN_EXPIRED" && call.IsAutomaticRetry()) ||
         auth::IsSigningKeyUnknown(refusal);
}

}  // namespace

void Dispatcher::AddUnary(const google::protobuf::Message& request, const google::protobuf::Message& response,
                          std::function<absl::Status(const CallPtr&)> handler) {
  auto serve = [this, &response, handler = std::move(handler)](const std::shared_ptr<ServerCall>& call,
                                                               absl::Status status) {
    if (status.ok() && call->caller.role == auth::Role::kPlayer) {
      status = gate_.AddPlayerCall(call->caller);
      if (status.ok()) call->transport->Observe(*new PlayerCall(gate_, call->caller));
    }
    if (status.ok()) {
      call->response.reset(response.New());
      status = handler(call);
    }
    if (!status.ok()) call->Finish(status);
  };
  AddRoute(request, std::move(serve));
}

void Dispatcher::AddRoute(const google::protobuf::Message& request, Serve serve) {
  Route& route = routes_.emplace_back(request, limits_, std::move(serve));
  by_name_.emplace(route.method.name(), &route);
}

Dispatcher::Route* Dispatcher::Find(absl::string_view name) {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

Dispatcher::PendingCall Dispatcher::Begin(Route& route, std::unique_ptr<Transport> transport) {
  auto call =
      std::make_shared<ServerCall>(ServerCall{.transport = std::move(transport), .method = &route.method});
  absl::Status status = gate_.Authorize(*call);
  const bool wants_request = status.ok() || IsReadThoughRefused(*call, status);
  const absl::Duration patience = Gate::PatienceWith(call->caller);
  return {&route, std::move(call), std::move(status), wants_request, patience};
}

bool Dispatcher::AwaitKeys(const PendingCall& pending, size_t request_bytes, std::function<void()> then) {
  return request_bytes <= auth::kMaxPlayerRequestBytes &&
         gate_.AwaitKeys(std::string(pending.call->Header(kAuthorization)), std::move(then));
}

void Dispatcher::Dispatch(const PendingCall& pending, const absl::Status& read, RequestBytes& bytes) {
  const bool may_pass = pending.status.ok() || pending.lacks_key();
  absl::Status status = gate_.Admit(may_pass && !read.ok() ? read : pending.status, bytes, *pending.call);
  if (status.ok()) pending.call->transport->OnAdmitted(*pending.call);
  pending.route->serve(pending.call, std::move(status));
}

}  // namespace lairkeep
