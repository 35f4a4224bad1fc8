#include "common/http/web_socket.h"

#include <boost/beast/websocket/stream.hpp>
#include <optional>

#include "common/auth/errors.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/http/connection.h"
#include "common/http/errors.h"
#include "common/http/limits.h"
#include "common/http/request.h"
#include "common/http/socket_calls.h"

namespace lairkeep::http {
namespace {

namespace websocket = beast::websocket;

class WebSocket final : public Connection {
 public:
  WebSocket(IoThread& thread, Socket socket)
      : Connection(thread, std::move(socket)),
        calls_(thread, socket_.peer(), [this] { Advance(); }),
        checked_at_(now()),
        trusted_at_(now()) {}

  void Start(const Request& request) {
    Enlist();
    stream_.auto_fragment(false);
    // This class has its own limits, and says which was passed.
    stream_.read_message_max(0);
    stream_.set_option(websocket::stream_base::decorator(
        [](websocket::response_type& response) { response.set(beast::http::field::server, "Lairkeep"); }));
    stream_.async_accept(request, Then(&WebSocket::OnAccepted));
    if (thread_.draining()) Drain();
  }

  void Drain() override { Leave(websocket::close_code::going_away, ShuttingDown()); }

 private:
  void OnAccepted(ErrorCode error) {
    accepted_ = true;
    error ? Close() : Advance();
  }

  // Starts whatever can be started. Every step ends here.
  void Advance() {
    while (closed() && !writing_ && calls_.has_output()) calls_.Sent(false);
    if (!closed() && accepted_ && !close_by_) {
      if (!writing_ && calls_.has_output()) {
        writing_ = true;
        stream_.async_write(asio::buffer(calls_.Next()), Then(&WebSocket::OnWritten));
      }
      if (!reading_ && !expelled_at_ && calls_.unsent_ends() < kMaxUnsentEnds &&
          calls_.kept_messages() < kMaxKeptMessages)
        Read();
      if (farewell_ && calls_.empty()) {
        close_by_ = now() + kLinger;
        stream_.async_close(*farewell_, Then(&WebSocket::OnClosed));
      }
    }
    Hold(text_.size() + calls_.kept_bytes() + calls_.unsent_bytes(), calls_.role() >= auth::Role::kServer);
    SetBusy(!calls_.empty());
  }

  void OnWritten(ErrorCode error) {
    writing_ = false;
    calls_.Sent(!error);
    if (error) Close();
    Advance();
  }

  // An idle socket keeps only a little room to read into.
  void Read() {
    reading_ = true;
    const size_t had = text_.size();
    text_.resize(had + std::clamp<size_t>(had, 512, 64 << 10));
    stream_.async_read_some(
        asio::buffer(text_) + had,
        [self = std::static_pointer_cast<WebSocket>(shared_from_this()), had](ErrorCode error, size_t bytes) {
          self->text_.resize(had + bytes);
          self->OnRead(error);
        });
  }

  void OnRead(ErrorCode error) {
    if (error) Close();
    if (!closed() && !expelled_at_ && !close_by_) TakeText();
    reading_ = false;
    Advance();
  }

  void TakeText() {
    const size_t most =
        std::min(MaxTextBytes(calls_.role(), kMaxJsonBytes, Codec::kJson), port().options.max_bytes / 2);
    if (text_.size() > most)
      return Expel(websocket::close_code::too_big,
                   LimitExceeded("the message", text_.size(), most, "or more bytes"));
    if (!stream_.is_message_done()) {
      message_began_ = message_began_.value_or(now());
      return;
    }
    message_began_.reset();
    calls_.Receive(std::exchange(text_, {}));
    if (calls_.role() < auth::Role::kServer && calls_.strays() > kMaxStraysEachSecond)
      Expel(websocket::close_code::policy_error,
            auth::RateLimited(kMaxStraysEachSecond, "credentials and faulty messages a second"));
  }

  // Closes once the calls in progress have ended.
  void Leave(websocket::close_code code, const absl::Status& reason) {
    if (farewell_) return;
    // A closing frame has little room.
    const absl::string_view token = TokenOf(reason);
    farewell_.emplace(code, beast::string_view(token.data(), token.size()));
    calls_.RefuseCalls(reason);
    Advance();
  }

  // Says why, ends the watches, and reads no more.
  void Expel(websocket::close_code code, const absl::Status& reason) {
    if (expelled_at_) return;
    expelled_at_ = now();
    calls_.Complain(reason);
    calls_.CancelAll();
    Leave(code, reason);
  }

  void OnClosed(ErrorCode /*error*/) { Close(); }
  void OnClosing() override { calls_.CancelAll(); }

  void OnTick() override {
    calls_.NoteSilence(silence());
    if (close_by_) return now() > *close_by_ ? Close() : void();
    if (silence() > calls_.ping_interval() + kPatienceWithPings) return Drop("slow");
    if (expelled_at_ && now() - *expelled_at_ > kPatienceWithStalls) return Drop("slow");
    if (!accepted_) return;
    // One ping for each silence.
    if (silence() < calls_.ping_interval()) {
      pinged_ = false;
    } else if (!pinging_ && !std::exchange(pinged_, true)) {
      pinging_ = true;
      stream_.async_ping({}, Then(&WebSocket::OnPinged));
    }

    if (now() >= checked_at_ + absl::Seconds(1)) {
      checked_at_ = now();
      if (calls_.Recheck()) trusted_at_ = now();
    }
    if (now() - trusted_at_ > kPatienceWithHeaders && !calls_.awaits_keys())
      return Expel(websocket::close_code::policy_error, SocketLacksCredential());
    const absl::Duration patience =
        Gate::PatienceWith({.role = std::max(calls_.role(), auth::Role::kPlayer)});
    if (message_began_ && (now() - *message_began_ > patience || silence() > kPatienceWithStalls))
      Expel(websocket::close_code::policy_error,
            auth::RequestTooSlow(std::min(patience, kPatienceWithStalls)));
  }

  void OnPinged(ErrorCode /*error*/) { pinging_ = false; }

  websocket::stream<Socket&, /*deflateSupported=*/false> stream_{socket_};
  SocketCalls calls_;
  std::string text_;  // What has come of the next message.
  std::optional<absl::Duration> message_began_;
  absl::Duration checked_at_, trusted_at_;
  bool accepted_ = false;
  bool reading_ = false;
  bool writing_ = false;
  bool pinging_ = false;
  bool pinged_ = false;
  std::optional<absl::Duration> expelled_at_;
  std::optional<websocket::close_reason> farewell_;
  std::optional<absl::Duration> close_by_;
};

}  // namespace

void ServeWebSocket(IoThread& thread, Socket socket, const Request& request) {
  std::make_shared<WebSocket>(thread, std::move(socket))->Start(request);
}

}  // namespace lairkeep::http
