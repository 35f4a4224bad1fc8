#include "client/batch_call.h"

#include <memory>
#include <utility>

#include "absl/strings/strip.h"
#include "lairkeep/combat/v1/combat_service.pb.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::client {
namespace {

template <typename Request, typename Response>
class BatchCall : public std::enable_shared_from_this<BatchCall<Request, Response>> {
 public:
  BatchCall(Link& link, std::vector<Attempt> attempts) : link_(link), attempts_(std::move(attempts)) {}

  void Start() {
    Request request;
    for (const Attempt& attempt : attempts_) {
      auto& call = *request.add_calls();
      const absl::string_view method = absl::StripSuffix(attempt.request->GetDescriptor()->name(), "Request");
      call.set_method(method.data(), method.size());
      attempt.request->SerializeToString(call.mutable_request());
    }
    Link::Prepare(context_, attempts_.front().credential, attempts_.front().timeout);
    // The headers then go with the request, which so needs no turn of the loop to leave.
    context_.set_initial_metadata_corked(true);
    stream_ = link_.stub().PrepareCall(&context_, MethodPath(request), link_.loop().queue());
    stream_->StartCall(nullptr);
    stream_->WriteLast(request, {}, Then(&BatchCall::Read));
  }

 private:
  void* Then(void (BatchCall::*next)()) {
    return link_.loop().Tag(context_, [this, self = this->shared_from_this(), next](bool ok) {
      if (ok) return (this->*next)();
      stream_->Finish(&status_, link_.loop().Tag(context_, [self](bool) { self->OnEnd(); }));
    });
  }

  void Read() { stream_->Read(&message_, Then(&BatchCall::OnMessage)); }

  // The game's on_unauthenticated may throw, so each attempt ends in a task of its own.
  void End(Attempt& attempt, absl::Status status) {
    link_.loop().Post(
        [done = std::exchange(attempt.done, nullptr), status = std::move(status)] { done(status); });
  }

  void OnMessage() {
    for (const auto& reply : message_.replies()) {
      const auto index = static_cast<size_t>(reply.index());
      if (index >= attempts_.size() || !attempts_[index].done) continue;
      Attempt& attempt = attempts_[index];
      if (reply.code() != 0 || attempt.response->ParseFromString(reply.response()))
        End(attempt, {static_cast<absl::StatusCode>(reply.code()), reply.error()});
    }
    Read();
  }

  // The service ends the stream with an error of its own only before it has made any call. gRPC's refusal of
  // a reply says nothing of the other calls.
  void OnEnd() {
    const bool in_doubt = status_.ok() || status_.error_code() == grpc::StatusCode::RESOURCE_EXHAUSTED;
    const absl::Status status =
        in_doubt ? absl::UnavailableError("its batch ended without its reply") : FromGrpc(status_);
    for (Attempt& attempt : attempts_) {
      if (attempt.done) End(attempt, status);
    }
  }

  Link& link_;
  std::vector<Attempt> attempts_;
  grpc::ClientContext context_;
  // It lives in the context's memory, so it must go first.
  std::unique_ptr<grpc::ClientAsyncReaderWriter<google::protobuf::Message, google::protobuf::Message>>
      stream_;
  Response message_;
  grpc::Status status_;
};

template <typename Request, typename Response>
void StartBatchOf(Link& link, std::vector<Attempt> attempts) {
  std::make_shared<BatchCall<Request, Response>>(link, std::move(attempts))->Start();
}

}  // namespace

void StartBatchCall(Link& link, std::vector<Attempt> attempts) {
  const auto start = IsForCombat(*attempts.front().request)
                         ? StartBatchOf<combat::v1::BatchCallRequest, combat::v1::BatchCallResponse>
                         : StartBatchOf<inventory::v1::BatchCallRequest, inventory::v1::BatchCallResponse>;
  start(link, std::move(attempts));
}

}  // namespace lairkeep::client
