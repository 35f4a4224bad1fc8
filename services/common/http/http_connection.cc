#include "common/http/http_connection.h"

#include <boost/asio/write.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <optional>

#include "absl/strings/match.h"

#include "common/auth/errors.h"
#include "common/base/errors.h"
#include "common/http/connection.h"
#include "common/http/errors.h"
#include "common/http/http_call.h"
#include "common/http/limits.h"
#include "common/http/web_socket.h"

namespace lairkeep::http {
namespace {

class HttpConnection final : public Connection {
 public:
  HttpConnection(IoThread& thread, Socket socket)
      : Connection(thread, std::move(socket)), opened_at_(now()) {}

  void Start() {
    Enlist();
    AwaitRequest(kPatienceWithHeaders);
  }

  void Drain() override {
    if (stage_ == Stage::kHeaders && !parser_->got_some()) Close();
  }

 private:
  enum class Stage { kHeaders, kBody, kCall, kReply, kLinger };

  Request& request() { return parser_->get(); }

  void Enter(Stage stage, absl::Duration patience) {
    stage_ = stage;
    deadline_ = now() + IoThread::kTick + patience;
  }

  void AwaitRequest(absl::Duration patience) {
    parser_.emplace();
    parser_->header_limit(kMaxHeaderBytes);
    parser_->body_limit(UINT64_MAX);
    Enter(Stage::kHeaders, patience);
    header_bytes_ = 0;
    OnHeaderBytes({}, 0);
  }

  // Beast's own reading applies the limit only to what it has not yet parsed, and so would store any number
  // of fields.
  void OnHeaderBytes(ErrorCode error, size_t bytes) {
    if (error || closed()) return Close();
    buffer_.commit(bytes);
    const size_t parsed = buffer_.size() == 0 ? 0 : parser_->put(buffer_.data(), error);
    buffer_.consume(parsed);
    header_bytes_ += parsed;
    const auto fields = static_cast<size_t>(std::distance(request().begin(), request().end()));
    if (fields > kMaxHeaderFields) return RefuseHeaders(kMaxHeaderFields, "or more fields");
    if (error == beast::http::error::header_limit || header_bytes_ > kMaxHeaderBytes)
      return RefuseHeaders(kMaxHeaderBytes, "or more bytes");
    if (error && error != beast::http::error::need_more)
      return Reply(ErrorResponse(MalformedHttp(error.message())));
    if (parser_->is_header_done()) return OnHeaders();
    socket_.async_read_some(
        buffer_.prepare(2 << 10),
        beast::bind_front_handler(&HttpConnection::OnHeaderBytes,
                                  std::static_pointer_cast<HttpConnection>(shared_from_this())));
  }

  void RefuseHeaders(size_t limit, absl::string_view unit) {
    request().clear();
    Reply(ErrorResponse(LimitExceeded("the request's header", limit + 1, limit, unit), 431));
  }

  void OnHeaders() {
    auto route = Route(port(), request(), socket_.peer());
    if (auto* response = std::get_if<Response>(&route)) return Reply(std::move(*response));
    if (const auto* call = std::get_if<UnaryCall>(&route)) return BeginCall(*call);
    ServeWebSocket(thread_, std::move(socket_), request());
    Close();
  }

  void BeginCall(const UnaryCall& route) {
    SetBusy(true);
    call_.emplace(thread_, route, request(), socket_.peer(),
                  HttpCall::Hooks{[this] { PreventResending(); },
                                  [this](Response response) { OnCallEnded(std::move(response)); }});
    timeout_at_ = now() + route.timeout;
    if (!call_->wants_body()) return Dispatch(absl::OkStatus());
    const uint64_t length = parser_->content_length().value_or(0);
    if (length > MaxBodyBytes()) return Dispatch(LimitExceeded("the body", length, MaxBodyBytes(), "bytes"));
    parser_->body_limit(MaxBodyBytes());
    parser_->eager(true);
    if (parser_->chunked() || length > kUncountedBytes) buffer_.reserve(kUncountedBytes);
    Enter(Stage::kBody, call_->patience());
    if (absl::EqualsIgnoreCase(HeaderOf(request(), "expect"), "100-continue")) SendContinue();
    OnBody({});
  }

  size_t MaxBodyBytes() const { return std::min(call_->max_body_bytes(), port().options.max_bytes); }
  bool HasKey() const { return call_ && call_->role() >= auth::Role::kServer; }

  void OnBody(ErrorCode error) {
    if (closed()) return Dispatch(absl::CancelledError());
    if (!error && parser_->is_done()) return Dispatch(absl::OkStatus());
    if (too_slow_) return Dispatch(auth::RequestTooSlow(std::min(call_->patience(), kPatienceWithStalls)));
    if (error == beast::http::error::body_limit)
      return Dispatch(LimitExceeded("the body", MaxBodyBytes() + 1, MaxBodyBytes(), "or more bytes"));
    if (error) return Dispatch(MalformedHttp(error.message()));
    Hold(request().body().size(), HasKey());
    beast::http::async_read_some(socket_, buffer_, *parser_, Then(&HttpConnection::OnBody));
  }

  void Dispatch(const absl::Status& read) {
    Enter(Stage::kCall, timeout_at_ - now());
    call_->Dispatch(read);
    Hold(0, false);
  }

  // Browsers and libcurl send a request again, unasked, if a connection that they had kept dies before any
  // reply has come. A replica that died just after its commit would then have the write applied twice.
  void PreventResending() {
    const bool was_kept = served_ || !HeaderOf(request(), "origin").empty();
    if (was_kept && stage_ == Stage::kCall && TakesInterimReplies(request())) SendContinue();
  }

  void SendContinue() {
    static constexpr absl::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";
    if (std::exchange(writing_, true)) return;
    asio::async_write(socket_, asio::buffer(kContinue.data(), kContinue.size()),
                      Then(&HttpConnection::OnContinueSent));
  }

  void OnContinueSent(ErrorCode /*error*/) {
    writing_ = false;
    if (response_) WriteResponse();
  }

  void OnCallEnded(Response response) {
    if (stage_ == Stage::kCall) Reply(std::move(response));
    ReleaseCall();
  }

  void Reply(Response response) {
    const absl::Duration max_age = port().shared.max_connection_age;
    const bool is_old = max_age > absl::ZeroDuration() && now() - opened_at_ > max_age;
    FinishResponse(port(), request(), response);
    response.version(request().version() == 10 ? 10 : 11);
    response.keep_alive(parser_->is_done() && request().keep_alive() && (!call_ || call_->has_ended()) &&
                        !too_slow_ && !is_old && !thread_.draining());
    Hold(response.body().size(), HasKey());
    response_ = std::move(response);
    Enter(Stage::kReply, absl::InfiniteDuration());
    if (!writing_) WriteResponse();
  }

  void WriteResponse() { beast::http::async_write(socket_, *response_, Then(&HttpConnection::OnReplied)); }

  void OnReplied(ErrorCode error) {
    const bool keep = std::exchange(response_, std::nullopt)->keep_alive() && !thread_.draining();
    served_ = true;
    Hold(0, false);
    ReleaseCall();
    if (error || closed()) return Close();
    if (buffer_.capacity() >= kUncountedBytes) buffer_.shrink_to_fit();
    if (keep) return AwaitRequest(kMaxIdle);
    Enter(Stage::kLinger, kLinger);
    socket_.EndWriting();
    buffer_.clear();
    OnDiscarded({});
  }

  // A stranger's refusal does not keep its connection from being closed to make room.
  void ReleaseCall() {
    if (call_ && (!call_->has_ended() || (response_ && call_->role() != auth::Role::kNobody))) return;
    call_.reset();
    SetBusy(false);
  }

  void OnDiscarded(ErrorCode error) {
    error || closed() ? Close()
                      : socket_.async_read_some(buffer_.prepare(4 << 10), Then(&HttpConnection::OnDiscarded));
  }

  void OnTick() override {
    const bool has_begun = stage_ == Stage::kHeaders && parser_->got_some();
    if (has_begun) deadline_ = std::min(deadline_, now() + kPatienceWithHeaders);
    if (now() < deadline_ && (stage_ != Stage::kBody || silence() <= kPatienceWithStalls)) return;
    if (stage_ == Stage::kCall) return Reply(ErrorResponse(TimedOut()));
    if (stage_ != Stage::kBody) return has_begun ? Drop("slow") : Close();
    too_slow_ = true;
    socket_.Cancel();
  }

  const absl::Duration opened_at_;
  beast::flat_buffer buffer_{2 * kMaxHeaderBytes};
  std::optional<beast::http::request_parser<beast::http::string_body>> parser_;
  size_t header_bytes_ = 0;
  Stage stage_ = Stage::kHeaders;
  absl::Duration deadline_;
  bool served_ = false;
  bool too_slow_ = false;
  bool writing_ = false;  // A "100 Continue".
  std::optional<Response> response_;

  std::optional<HttpCall> call_;
  absl::Duration timeout_at_;
};

}  // namespace

void ServeHttp(IoThread& thread, Socket socket) {
  std::make_shared<HttpConnection>(thread, std::move(socket))->Start();
}

}  // namespace lairkeep::http
