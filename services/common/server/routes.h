#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "common/server/raw_service.h"
#include "common/server/request_limits.h"
#include "common/server/stream.h"

namespace lairkeep {

// A service's methods, each behind the gate. It stands in for the generated service class, which would read
// a request of any size before its caller is known. A method that is not added is UNIMPLEMENTED.
//
// A handler runs on gRPC's thread if the call is admitted, and must not block. It either returns an error,
// which ends the call, or returns OK and sees to it that the call ends. Its messages last as long as the call
// object.
class Routes final : public RawService {
 public:
  Routes(Gate& gate, RequestLimits limits) : gate_(gate), limits_(std::move(limits)) {}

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
    using Handler = grpc::internal::CallbackServerStreamingHandler<grpc::ByteBuffer, Message>;
    Register(Request::default_instance(),
             [=, this](const Arrival& arrival, const std::shared_ptr<ServerCall>& call,
                       const absl::Status& so_far, grpc_byte_buffer* raw) {
               Answer<Handler>(arrival, raw, [&](Context* /*context*/, const grpc::ByteBuffer* bytes) {
                 absl::Status status = gate_.Admit(so_far, *bytes, *call);
                 const auto& request = static_cast<const Request&>(*call->request);
                 const auto stream = Stream<Message>::Open(gate_, std::move(*call), closing(request), follow);
                 if (status.ok())
                   status = gate_.AddStream(stream->call(), [stream](const auto& why) { stream->End(why); });
                 if (status.ok()) status = (owner->*handler)(stream, request);
                 if (!status.ok()) stream->End(status);
                 return stream.get();
               });
             });
  }

  // The full gRPC name. At least one method must have been added.
  const std::string& service_name() const { return methods_.front().service(); }

 private:
  void AddUnary(const google::protobuf::Message& request, const google::protobuf::Message& response,
                std::function<absl::Status(const CallPtr&)> handler);
  // Has `answer` run for each call, once its request has been read or its headers have settled that it need
  // not be.
  using AnswerCall = std::function<void(const Arrival&, const std::shared_ptr<ServerCall>&,
                                        const absl::Status&, grpc_byte_buffer*)>;
  void Register(const google::protobuf::Message& request, AnswerCall answer);

  Gate& gate_;
  const RequestLimits limits_;
  std::deque<Method> methods_;
};

}  // namespace lairkeep
