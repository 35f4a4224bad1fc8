#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "common/http/io_thread.h"
#include "common/http/routing.h"

namespace lairkeep::http {

// One unary call over HTTP, from its headers until its reply has been sent. Its thread only. It must be
// dispatched, and it and its request must last until `on_end` has run.
class HttpCall {
 public:
  struct Hooks {
    // Inside Dispatch(), or after it: the request is about to be applied, and would be again if it came
    // again.
    std::function<void()> on_unrepeatable;
    // Never inside Dispatch(). It may destroy the call.
    std::function<void(Response)> on_end;
  };

  // Judges the caller by the request's headers.
  HttpCall(IoThread& thread, const UnaryCall& route, Request& request, const std::string& peer, Hooks hooks);
  // The reply has been sent, or never will be.
  ~HttpCall();

  auth::Role role() const { return role_; }
  bool has_ended() const { return has_ended_; }
  // These three only before Dispatch().
  bool wants_body() const { return pending_->wants_request; }
  size_t max_body_bytes() const;
  absl::Duration patience() const { return std::min(pending_->patience, route_.timeout); }

  // Takes the request's body, unless `read` is an error.
  void Dispatch(const absl::Status& read);

 private:
  class Carrier;

  void Serve(const absl::Status& read, absl::StatusOr<std::string> wire);

  const UnaryCall route_;
  Request& request_;
  const std::string& peer_;
  const Hooks hooks_;
  const std::shared_ptr<asio::io_context> context_;
  std::optional<Dispatcher::PendingCall> pending_;
  auth::Role role_ = auth::Role::kNobody;
  CallObserver* observer_ = nullptr;
  bool has_ended_ = false;
};

}  // namespace lairkeep::http
