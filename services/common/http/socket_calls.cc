#include "common/http/socket_calls.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "common/auth/errors.h"
#include "common/auth/limits.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/channel/endpoint.h"
#include "common/http/errors.h"
#include "common/http/limits.h"
#include "common/http/request.h"
#include "common/json/reader.h"
#include "common/json/writer.h"

namespace lairkeep::http {
namespace {

std::string ResponseText(int64_t id, const google::protobuf::Message& message) {
  std::string text = absl::StrCat(R"({"id":)", id, R"(,"response":)");
  json::AppendMessage(message, text);
  text += '}';
  return text;
}

}  // namespace

class SocketCalls::Call final : public Transport {
 public:
  Call(SocketCalls& calls, int64_t id)
      : calls_(calls), link_(calls.link_), id_(id), authorization_(calls.authorization_) {}

  absl::string_view Header(const char* name) const override {
    return absl::string_view(name) == kAuthorization ? authorization_ : absl::string_view();
  }
  std::string Peer() const override { return link_->peer; }
  absl::Time Deadline() const override { return absl::InfiniteFuture(); }
  std::optional<absl::Duration> Silence() const override {
    return absl::Milliseconds(link_->silence_ms.load());
  }
  void Observe(CallObserver& observer) override { calls_.calls_.at(id_).observer = &observer; }

  // Once posted, either of these may lead to this object's end.
  void Write(const google::protobuf::Message& message) override {
    const std::shared_ptr<Link> link = link_;
    asio::post(*link->context, [&calls = calls_, id = id_, &message] {
      calls.Queue({.message = &message, .id = id, .observer = calls.calls_.at(id).observer});
    });
  }

  void End(const absl::Status& status, const google::protobuf::Message* response) override {
    const std::shared_ptr<Link> link = link_;
    std::string text = response == nullptr ? "" : ResponseText(id_, *response);
    asio::post(*link->context, [&calls = calls_, id = id_, status, text = std::move(text)]() mutable {
      if (!text.empty()) calls.Queue({.text = std::move(text)});
      calls.EndWith(id, status, calls.calls_.extract(id).mapped().observer);
    });
  }

 private:
  SocketCalls& calls_;
  const std::shared_ptr<Link> link_;
  const int64_t id_;
  const std::string authorization_;
};

SocketCalls::SocketCalls(IoThread& thread, std::string peer, std::function<void()> on_output)
    : port_(thread.port()),
      link_(new Link{thread.context(), std::move(peer)}),
      on_output_(std::move(on_output)),
      ping_interval_(absl::Minutes(1)) {
  Identify().IgnoreError();
}

size_t SocketCalls::kept_bytes() const {
  size_t bytes = 0;
  for (const std::string& text : kept_) bytes += text.size();
  return bytes;
}

void SocketCalls::Receive(absl::string_view text) {
  if (awaits_keys()) return kept_.push_back(std::string(text));
  ++strays_;
  json::Envelope envelope;
  absl::Status status = json::ReadEnvelope(text, envelope);
  if (status.ok() && envelope.credential) return SetCredential(*envelope.credential);
  const auto open = calls_.find(envelope.id);
  if (status.ok() && envelope.cancel) {
    // It may have ended meanwhile.
    if (open == calls_.end() || open->second.cancelled) return;
    --strays_;
    return Cancel(open->second);
  }
  // Under that id, an error would read as the end of the call that has it.
  if (open != calls_.end())
    return Complain(status.ok()
                        ? InvalidField("id", absl::StrCat(envelope.id, " is that of a call in progress"))
                        : status);
  if (status.ok()) status = Begin(envelope, text);
  if (!status.ok()) EndWith(envelope.id, status, nullptr);
}

// Calls are judged by the latest one, even if it is bad, so that none runs as a caller that the client has
// left behind.
void SocketCalls::SetCredential(const std::string& credential) {
  // Combat may pass it on in a header.
  const bool is_text = std::ranges::all_of(credential, absl::ascii_isprint);
  authorization_ = is_text ? "Bearer " + credential.substr(0, auth::kMaxCredentialBytes + 1) : "";
  absl::Status status = Identify();
  if (!is_text) status = auth::InvalidCredential("it must be printable ASCII");
  const auto go_on = [this, link = link_] { asio::post(*link->context, [this] { OnKeysFetched(); }); };
  // Services that share a port each fetch their own keys.
  for (const Api& api : port_.apis) {
    Gate& gate = api.dispatcher->gate();
    if (is_text && !lacked_key_ && auth::IsSigningKeyUnknown(gate.Identify(authorization_).status()) &&
        gate.AwaitKeys(authorization_, go_on))
      ++awaited_fetches_;
  }
  if (!awaits_keys()) Judge(status);
}

void SocketCalls::OnKeysFetched() {
  if (--awaited_fetches_ > 0) return;
  lacked_key_ = true;
  Judge(Identify());
  while (!kept_.empty() && !awaits_keys()) {
    const std::string text = std::move(kept_.front());
    kept_.pop_front();
    Receive(text);
  }
  on_output_();
}

void SocketCalls::Judge(const absl::Status& credential) {
  if (!credential.ok()) return Complain(credential);
  lacked_key_ = false;
  for (const auto& [id, call] : calls_) {
    if (call.gate != nullptr) call.gate->RenewStream(*call.transport, authorization_);
  }
}

absl::Status SocketCalls::Identify() {
  const absl::StatusOr<auth::Caller> caller = port_.apis.front().dispatcher->gate().Identify(authorization_);
  role_ = caller.ok() ? caller->role : auth::Role::kNobody;
  return caller.status();
}

bool SocketCalls::Recheck() {
  strays_ = 0;
  return Identify().ok() ||
         std::ranges::any_of(calls_, [](const auto& entry) { return entry.second.is_authorised; });
}

absl::Status SocketCalls::Begin(const json::Envelope& envelope, absl::string_view text) {
  LK_RETURN_IF_ERROR(refusal_);
  const Port::Target* target = port_.Find(envelope.method);
  if (target == nullptr) return UnknownMethod(envelope.method);
  if (calls_.size() >= kMaxCallsOnSocket) return Overloaded("calls on one socket", kMaxCallsOnSocket);
  Dispatcher& dispatcher = *target->api->dispatcher;
  const Method& method = target->route->method;
  auto transport = std::make_unique<Call>(*this, envelope.id);
  calls_[envelope.id] = {.transport = transport.get(),
                         .gate = method.streams() ? &dispatcher.gate() : nullptr};
  if (method.streams()) ping_interval_ = std::min(ping_interval_, target->api->ping_interval);

  const Dispatcher::PendingCall pending = dispatcher.Begin(*target->route, std::move(transport));
  calls_.at(envelope.id).is_authorised = pending.status.ok();
  if (pending.status.ok()) --strays_;
  const size_t most = MaxTextBytes(pending.call->caller.role, method.max_bytes(), Codec::kJson);
  const absl::Status read =
      text.size() > most ? LimitExceeded("the message", text.size(), most, "bytes") : absl::OkStatus();
  BufferedRequest bytes(pending.wants_request && read.ok() ? json::EnclosedToWire(text, method.request_type())
                                                           : std::string());
  dispatcher.Dispatch(pending, read, bytes);
  return absl::OkStatus();
}

void SocketCalls::Cancel(OpenCall& call) {
  if (!std::exchange(call.cancelled, true) && call.observer != nullptr) call.observer->OnCancelled();
}

void SocketCalls::CancelAll() {
  kept_.clear();
  for (auto& [id, call] : calls_) Cancel(call);
}

void SocketCalls::EndWith(int64_t id, const absl::Status& status, CallObserver* observer) {
  ++unsent_ends_;
  Queue({.text = absl::StrCat(R"({"id":)", id, R"(,"end":true)",
                              status.ok() ? "" : R"(,"error":)" + ErrorJson(status), "}"),
         .is_end = true,
         .observer = observer});
}

void SocketCalls::Queue(Output output) {
  unsent_bytes_ += output.text.size();
  output_.push_back(std::move(output));
  on_output_();
}

const std::string& SocketCalls::Next() {
  Output& next = output_.front();
  if (next.message != nullptr) {
    next.text = ResponseText(next.id, *next.message);
    unsent_bytes_ += next.text.size();
  }
  return next.text;
}

void SocketCalls::Sent(bool ok) {
  const Output sent = std::move(output_.front());
  output_.pop_front();
  unsent_bytes_ -= sent.text.size();
  if (sent.is_end) --unsent_ends_;
  if (sent.observer != nullptr) sent.is_end ? sent.observer->OnDone() : sent.observer->OnWritten(ok);
}

}  // namespace lairkeep::http
