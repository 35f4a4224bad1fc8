#include "common/dispatch/batched_calls.h"

#include <utility>

#include "common/api/batch_limits.h"
#include "common/base/errors.h"
#include "common/base/text.h"

namespace lairkeep {
namespace {

using google::protobuf::Message;

class BatchedTransport final : public Transport {
 public:
  BatchedTransport(Gate& gate, const Transport& batch, std::shared_ptr<const std::string> peer,
                   BatchedCalls::Done done)
      : gate_(gate), batch_(batch), peer_(std::move(peer)), done_(std::move(done)) {
    gate_.AddBatchedCall();
  }

  absl::string_view Header(const char* name) const override { return batch_.Header(name); }
  absl::Time Deadline() const override { return batch_.Deadline(); }
  std::string Peer() const override { return *peer_; }
  // Only streams and players' calls use these two.
  void Observe(CallObserver& /*observer*/) override {}
  void Write(const Message& /*message*/) override {}
  void End(const absl::Status& status, const Message* response) override {
    done_(status, response);
    gate_.RemoveBatchedCall();
  }

 private:
  Gate& gate_;
  const Transport& batch_;
  const std::shared_ptr<const std::string> peer_;
  const BatchedCalls::Done done_;
};

}  // namespace

BatchedCalls::BatchedCalls(Dispatcher& dispatcher, const ServerCall& batch)
    : dispatcher_(dispatcher), batch_(batch), peer_(std::make_shared<std::string>(batch.transport->Peer())) {}

void BatchedCalls::Start(Dispatcher::Route& route, std::unique_ptr<Message> request, Done done) {
  Serve(route, std::move(request), absl::OkStatus(), std::move(done));
}

void BatchedCalls::Start(const std::string& method, const std::string& encoded_request, Done done) {
  Dispatcher::Route* route = dispatcher_.Find(method);
  if (route == nullptr || route->method.streams()) {
    return done(
        AsSent(InvalidField("method", absl::StrCat("is ", Quoted(method), ", which is no unary method of ",
                                                   dispatcher_.service_name()))),
        nullptr);
  }
  std::unique_ptr<Message> request = route->method.NewRequest();
  absl::Status parsed;
  if (encoded_request.size() > api::kMaxBatchedRequestBytes) {
    parsed =
        LimitExceeded("a request in a batch", encoded_request.size(), api::kMaxBatchedRequestBytes, "bytes");
  } else if (!request->ParseFromString(encoded_request)) {
    parsed = MalformedRequest();
  }
  Serve(*route, std::move(request), parsed, std::move(done));
}

void BatchedCalls::Serve(Dispatcher::Route& route, std::unique_ptr<Message> request,
                         const absl::Status& parsed, Done done) {
  const std::string& realm = batch_.method->RealmOf(*batch_.request);
  if (!realm.empty() && route.method.RealmOf(*request).empty()) route.method.SetRealm(*request, realm);
  const auto call = std::make_shared<ServerCall>(ServerCall{
      .transport =
          std::make_unique<BatchedTransport>(dispatcher_.gate(), *batch_.transport, peer_, std::move(done)),
      .method = &route.method,
      .request = std::move(request),
      .caller = batch_.caller,
      .started = batch_.started,
      .deadline = batch_.deadline,
      .always_log = batch_.always_log,
      .in_batch = true});
  route.serve(call, Gate::AdmitBatched(parsed, *call));
}

}  // namespace lairkeep
