#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "common/auth/errors.h"
#include "common/dispatch/request_limits.h"
#include "common/dispatch/stream.h"

namespace lairkeep {

// A service's methods, each behind the gate, for any transport. A call comes in two steps, Begin() and
// Dispatch(), so that a transport need not take in a request before its caller is known. Any thread, once the
// handlers have been added.
//
// A handler runs on the transport's thread if the call is admitted, and must not block. It either returns an
// error, which ends the call, or returns OK and sees to it that the call ends. Its messages last as long as
// the call object.
class Dispatcher {
 public:
  // Gets the call and how it has fared at the gate, and ends it if that is an error.
  using Serve = std::function<void(const std::shared_ptr<ServerCall>&, absl::Status)>;

  struct Route {
    Route(const google::protobuf::Message& request, const RequestLimits& limits, Serve serve)
        : method(request, limits), serve(std::move(serve)) {}

    Method method;
    const Serve serve;
  };

  // A call that has been judged by its headers.
  struct PendingCall {
    bool lacks_key() const { return auth::IsSigningKeyUnknown(status); }

    Route* route;
    std::shared_ptr<ServerCall> call;
    absl::Status status;
    // Whether the transport should read the request, and how long it may wait for it.
    bool wants_request;
    absl::Duration patience;
  };

  Dispatcher(Gate& gate, RequestLimits limits) : gate_(gate), limits_(std::move(limits)) {}

  // The method is the one that takes this request.
  template <typename Owner, typename Request, typename Response>
  void Add(Owner* owner, absl::Status (Owner::*handler)(const CallPtr&, const Request&, Response&)) {
    AddUnary(Request::default_instance(), Response::default_instance(),
             [owner, handler](const CallPtr& call) {
               return (owner->*handler)(call, static_cast<const Request&>(*call->request),
                                        static_cast<Response&>(*call->response));
             });
  }

  // `closing` gives the last message of a stream that is ended before anything is sent.
  template <typename Owner, typename Request, typename Message>
  void Add(Owner* owner,
           absl::Status (Owner::*handler)(const std::shared_ptr<Stream<Message>>&, const Request&),
           Message (*closing)(const Request&), typename Stream<Message>::Follow follow) {
    const auto serve = [=, this](const std::shared_ptr<ServerCall>& call, absl::Status status) {
      const auto& request = static_cast<const Request&>(*call->request);
      const auto stream = Stream<Message>::Open(gate_, std::move(*call), closing(request), follow);
      if (status.ok())
        status = gate_.AddStream(stream->call(), [stream](const auto& why) { stream->End(why); });
      if (status.ok()) status = (owner->*handler)(stream, request);
      if (!status.ok()) stream->End(status);
    };
    AddRoute(Request::default_instance(), serve);
  }

  void AddRoute(const google::protobuf::Message& request, Serve serve);
  // By the method's short name. Null if there is none.
  Route* Find(absl::string_view name);

  Gate& gate() { return gate_; }
  std::deque<Route>& routes() { return routes_; }
  // The full name. At least one method must have been added.
  const std::string& service_name() const { return routes_.front().method.service(); }

  // Every call that is begun must be dispatched.
  PendingCall Begin(Route& route, std::unique_ptr<Transport> transport);
  // For a call that lacks_key(), once its request has been read: whether to put Dispatch() off until `then`
  // runs, on another thread.
  bool AwaitKeys(const PendingCall& pending, size_t request_bytes, std::function<void()> then);
  // `read` says how reading the request went. If it failed or was not wanted, `bytes` is empty.
  void Dispatch(const PendingCall& pending, const absl::Status& read, RequestBytes& bytes);

 private:
  void AddUnary(const google::protobuf::Message& request, const google::protobuf::Message& response,
                std::function<absl::Status(const CallPtr&)> handler);

  Gate& gate_;
  const RequestLimits limits_;
  std::deque<Route> routes_;
  absl::flat_hash_map<absl::string_view, Route*> by_name_;
};

}  // namespace lairkeep
