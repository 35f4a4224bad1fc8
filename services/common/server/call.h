// A call that a server is answering.
#pragma once

#include <google/protobuf/message.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/server_callback.h>

#include <functional>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "common/auth/caller.h"
#include "common/postgres/workers.h"

namespace lairkeep {

class Method;

using Context = grpc::CallbackServerContext;
using Reactor = grpc::ServerUnaryReactor;

// The status as a caller gets it.
grpc::Status ToGrpc(const absl::Status& status);

// Empty if there is none.
absl::string_view HeaderOf(const Context& context, const char* name);

// Routes and the Gate fill it in. Any thread; its methods only until the call ends, which frees the context.
struct ServerCall {
  // Ends a unary call, with `response` if the status is OK. Exactly once.
  void Finish(const absl::Status& status) const;

  // Counts and logs the call's end, and gives the status to send.
  grpc::Status Conclude(const absl::Status& status) const;

  // The status as this caller gets it. A player is not told what the database said, which names its host.
  grpc::Status Told(const absl::Status& status) const;

  // Logs how the call went, or the part of it that has this request id, if that is worth a line.
  void LogOutcome(const absl::Status& status, absl::string_view of_request_id) const;

  absl::string_view Header(const char* name) const { return HeaderOf(*context, name); }

  // Whether gRPC or a proxy says that it has sent this call before, which its caller may not know.
  bool IsAutomaticRetry() const;

  Context* context = nullptr;
  Method* method = nullptr;
  std::unique_ptr<google::protobuf::Message> request;
  // These three are null for a stream.
  std::unique_ptr<google::protobuf::Message> response;
  grpc::ByteBuffer* reply = nullptr;
  Reactor* reactor = nullptr;

  auth::Caller caller;
  std::string realm;  // Checked, and never empty.
  // On SteadyNow()'s clock.
  absl::Time started;
  absl::Time deadline = absl::InfiniteFuture();
  bool always_log = false;
};

using CallPtr = std::shared_ptr<const ServerCall>;

// On OK, `job` will run on a worker, and the call will end with its status. A call whose deadline passes in
// the queue is dropped.
absl::Status FinishOnWorker(const CallPtr& call, postgres::Workers& workers,
                            std::function<absl::Status(postgres::Connection&)> job);

}  // namespace lairkeep
