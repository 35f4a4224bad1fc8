#include "common/http/http_call.h"

#include "absl/time/clock.h"
#include "common/http/request.h"
#include "common/json/reader.h"
#include "common/json/writer.h"

namespace lairkeep::http {
namespace {

Response ResponseWith(const google::protobuf::Message& message, Codec codec) {
  Response response;
  response.set(beast::http::field::content_type, codec == Codec::kJson ? kJsonType : kProtoType);
  if (codec == Codec::kJson) {
    json::AppendMessage(message, response.body());
  } else {
    message.AppendToString(&response.body());
  }
  return response;
}

}  // namespace

class HttpCall::Carrier final : public Transport {
 public:
  Carrier(HttpCall& call, std::shared_ptr<asio::io_context> context)
      : call_(call), context_(std::move(context)), deadline_(absl::Now() + call.route_.timeout) {}

  absl::string_view Header(const char* name) const override { return HeaderOf(call_.request_, name); }
  std::string Peer() const override { return call_.peer_; }
  absl::Time Deadline() const override { return deadline_; }
  void Observe(CallObserver& observer) override { call_.observer_ = &observer; }
  void Write(const google::protobuf::Message& /*message*/) override {}

  void OnAdmitted(const ServerCall& call) override {
    if (call.method->MayBeAppliedAgain(*call.request)) call_.hooks_.on_unrepeatable();
  }

  void End(const absl::Status& status, const google::protobuf::Message* message) override {
    Response response =
        message == nullptr ? ErrorResponse(status) : ResponseWith(*message, call_.route_.codec);
    asio::post(*context_, [&call = call_, response = std::move(response)]() mutable {
      call.has_ended_ = true;
      const auto on_end = call.hooks_.on_end;
      on_end(std::move(response));
    });
  }

 private:
  HttpCall& call_;
  const std::shared_ptr<asio::io_context> context_;
  const absl::Time deadline_;
};

HttpCall::HttpCall(IoThread& thread, const UnaryCall& route, Request& request, const std::string& peer,
                   Hooks hooks)
    : route_(route), request_(request), peer_(peer), hooks_(std::move(hooks)), context_(thread.context()) {
  pending_ = route.target->api->dispatcher->Begin(*route.target->route,
                                                  std::make_unique<Carrier>(*this, thread.context()));
  role_ = pending_->call->caller.role;
}

HttpCall::~HttpCall() {
  if (observer_ != nullptr) observer_->OnDone();
}

size_t HttpCall::max_body_bytes() const {
  return MaxTextBytes(role_, route_.target->route->method.max_bytes(), route_.codec);
}

void HttpCall::Dispatch(const absl::Status& read) {
  absl::StatusOr<std::string> wire = std::exchange(request_.body(), {});
  if (!read.ok()) {
    wire = std::string();
  } else if (route_.codec == Codec::kJson && !wire->empty()) {
    wire = json::ToWire(*wire, route_.target->route->method.request_type());
  }
  if (pending_->lacks_key() && read.ok() && wire.ok()) {
    const auto go_on = [this, context = context_, held = *wire] {
      asio::post(*context, [this, held] { Serve(absl::OkStatus(), held); });
    };
    if (route_.target->api->dispatcher->AwaitKeys(*pending_, wire->size(), go_on)) return;
  }
  Serve(read, std::move(wire));
}

void HttpCall::Serve(const absl::Status& read, absl::StatusOr<std::string> wire) {
  BufferedRequest bytes(std::move(wire));
  route_.target->api->dispatcher->Dispatch(*std::exchange(pending_, std::nullopt), read, bytes);
}

}  // namespace lairkeep::http
