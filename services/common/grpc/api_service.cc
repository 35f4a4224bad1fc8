#include "common/grpc/api_service.h"

#include <memory>
#include <optional>
#include <utility>

#include "common/grpc/convert.h"

namespace lairkeep {
namespace {

using google::protobuf::Message;

class GrpcCall : public Transport {
 public:
  explicit GrpcCall(Context& context) : context_(context) {}

  absl::string_view Header(const char* name) const final { return HeaderOf(context_, name); }
  std::string Peer() const final { return context_.peer(); }
  absl::Time Deadline() const final {
    const auto deadline = context_.deadline();
    return deadline == decltype(deadline)::max() ? absl::InfiniteFuture() : absl::FromChrono(deadline);
  }

 protected:
  Context& context_;
};

class UnaryGrpcCall final : public GrpcCall {
 public:
  using GrpcCall::GrpcCall;
  using Handler = grpc::internal::CallbackUnaryHandler<grpc::ByteBuffer, grpc::ByteBuffer>;

  // Only the default reactor ends without a hop to another thread, so it serves unless there is an observer.
  void Prepare(grpc::ByteBuffer* reply) {
    reply_ = reply;
    reactor_ = context_.DefaultReactor();
  }
  grpc::ServerUnaryReactor* reactor() const { return reactor_; }

  void Observe(CallObserver& observer) override { reactor_ = new Observed(observer); }
  void Write(const Message& /*message*/) override {}
  void End(const absl::Status& status, const Message* response) override {
    bool owned = false;
    reactor_->Finish(response == nullptr
                         ? ToGrpc(status)
                         : grpc::SerializationTraits<Message>::Serialize(*response, reply_, &owned));
  }

 private:
  class Observed final : public grpc::ServerUnaryReactor {
   public:
    explicit Observed(CallObserver& observer) : observer_(observer) {}

    void OnDone() override {
      observer_.OnDone();
      delete this;
    }

   private:
    CallObserver& observer_;
  };

  grpc::ByteBuffer* reply_ = nullptr;
  grpc::ServerUnaryReactor* reactor_ = nullptr;
};

class StreamingGrpcCall final : public GrpcCall, private grpc::ServerWriteReactor<Message> {
 public:
  using GrpcCall::GrpcCall;
  using Handler = grpc::internal::CallbackServerStreamingHandler<grpc::ByteBuffer, Message>;

  void Prepare() {}
  grpc::ServerWriteReactor<Message>* reactor() { return this; }

  void Observe(CallObserver& observer) override { observer_ = &observer; }
  bool writes_protobuf() const override { return true; }
  void Write(const Message& message) override { StartWrite(&message); }
  void End(const absl::Status& status, const Message* /*response*/) override { Finish(ToGrpc(status)); }

 private:
  void OnWriteDone(bool ok) override { observer_->OnWritten(ok); }
  void OnCancel() override { observer_->OnCancelled(); }
  void OnDone() override { observer_->OnDone(); }

  CallObserver* observer_ = nullptr;
};

}  // namespace

// gRPC runs no reaction, and so frees nothing, until it has been given the reactor.
template <typename Call>
void ApiService::Serve(Dispatcher::Route& route, const Arrival& arrival) {
  auto owned = std::make_unique<Call>(*ContextOf(arrival));
  Call* const transport = owned.get();
  Dispatcher::PendingCall pending = dispatcher_.Begin(route, std::move(owned));
  const bool wants_request = pending.wants_request;
  const absl::Duration patience = pending.patience;
  const std::optional<Dispatcher::PendingCall> keyless =
      pending.lacks_key() ? std::optional(pending) : std::nullopt;
  auto answer = [this, transport, pending = std::move(pending)](const Arrival& same, const absl::Status& read,
                                                                grpc_byte_buffer* raw) {
    Answer<typename Call::Handler>(same, raw,
                                   [&](Context* /*context*/, const grpc::ByteBuffer* buffer, auto*... reply) {
                                     transport->Prepare(reply...);
                                     GrpcBytes bytes(*buffer);
                                     dispatcher_.Dispatch(pending, read, bytes);
                                     return transport->reactor();
                                   });
  };
  if (!wants_request) return answer(arrival, absl::OkStatus(), nullptr);
  if (!keyless) return ReadRequest(arrival, timer_, patience, std::move(answer));
  ReadRequest(arrival, timer_, patience,
              [this, answer, keyless = *keyless](const Arrival& same, const absl::Status& read,
                                                 grpc_byte_buffer* raw) {
                const auto go_on = [answer, same, read, raw] { answer(same, read, raw); };
                if (!read.ok() || !dispatcher_.AwaitKeys(keyless, grpc_byte_buffer_length(raw), go_on))
                  go_on();
              });
}

ApiService::ApiService(Dispatcher& dispatcher, StallTimer& timer) : dispatcher_(dispatcher), timer_(timer) {
  for (Dispatcher::Route& route : dispatcher.routes()) {
    AddPath(route.method.path().c_str(), [this, &route](const Arrival& arrival) {
      route.method.streams() ? Serve<StreamingGrpcCall>(route, arrival)
                             : Serve<UnaryGrpcCall>(route, arrival);
    });
  }
}

}  // namespace lairkeep
