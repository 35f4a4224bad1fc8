#include "common/server/routes.h"

#include "common/base/status.h"

namespace lairkeep {
namespace {

// Counts against a player until its reply has been read, since until then the reply takes memory.
class PlayerReactor final : public Reactor {
 public:
  PlayerReactor(Gate& gate, auth::Caller player) : gate_(gate), player_(std::move(player)) {}

  void OnDone() override {
    gate_.RemovePlayerCall(player_);
    delete this;
  }

 private:
  Gate& gate_;
  const auth::Caller player_;
};

// A refused call is not read, but for two kinds. A stream's closing message says where to resume. A write
// whose token ran out between two attempts must be told if its outcome is unknown.
bool IsReadThoughRefused(const ServerCall& call, const absl::Status& refusal) {
  return call.method->streams() || (TokenOf(refusal) == "TOKEN_EXPIRED" && call.IsAutomaticRetry());
}

}  // namespace

void Routes::AddUnary(const google::protobuf::Message& request, const google::protobuf::Message& response,
                      std::function<absl::Status(const CallPtr&)> handler) {
  using Handler = grpc::internal::CallbackUnaryHandler<grpc::ByteBuffer, grpc::ByteBuffer>;
  Register(request, [this, &response, handler = std::move(handler)](
                        const Arrival& arrival, const std::shared_ptr<ServerCall>& call,
                        const absl::Status& so_far, grpc_byte_buffer* raw) {
    Answer<Handler>(
        arrival, raw, [&](Context* context, const grpc::ByteBuffer* bytes, grpc::ByteBuffer* reply) {
          call->reply = reply;
          absl::Status status = gate_.Admit(so_far, *bytes, *call);
          const bool player = call->caller.role == auth::Role::kPlayer;
          if (status.ok() && player) status = gate_.AddPlayerCall(call->caller);
          // Only the default reactor ends without a hop to another thread.
          call->reactor =
              status.ok() && player ? new PlayerReactor(gate_, call->caller) : context->DefaultReactor();
          if (status.ok()) {
            call->response.reset(response.New());
            status = handler(call);
          }
          if (!status.ok()) call->Finish(status);
          return call->reactor;
        });
  });
}

void Routes::Register(const google::protobuf::Message& request, AnswerCall answer) {
  Method& method = methods_.emplace_back(request, limits_);
  AddPath(method.path().c_str(), [this, &method, answer = std::move(answer)](const Arrival& arrival) {
    auto call = std::make_shared<ServerCall>(ServerCall{.context = ContextOf(arrival), .method = &method});
    const absl::Status status = gate_.Authorize(*call);
    if (!status.ok() && !IsReadThoughRefused(*call, status)) return answer(arrival, call, status, nullptr);
    const absl::Duration patience = Gate::PatienceWith(call->caller);
    ReadRequest(arrival, gate_.timer(), patience,
                [&answer, call = std::move(call), status](const Arrival& same, const absl::Status& read,
                                                          grpc_byte_buffer* raw) {
                  answer(same, call, status.ok() ? read : status, raw);
                });
  });
}

}  // namespace lairkeep
