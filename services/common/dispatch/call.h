// A call that a server is answering.
#pragma once

#include <google/protobuf/message.h>

#include <functional>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "common/auth/caller.h"
#include "common/dispatch/transport.h"
#include "common/postgres/workers.h"

namespace lairkeep {

class Method;

// The status as a caller gets it: short, and with contention shown as an outage.
absl::Status AsSent(const absl::Status& status);

// The Dispatcher and the Gate fill it in. Any thread; its methods only until the call ends.
struct ServerCall {
  // Ends a unary call, with `response` if the status is OK. Exactly once.
  void Finish(const absl::Status& status) const;

  // Counts and logs the call's end, and gives the status to send.
  absl::Status Conclude(const absl::Status& status) const;

  // The status as this caller gets it. A player is not told what the database said, which names its host.
  absl::Status Told(const absl::Status& status) const;

  // Logs how the call went, or the part of it that has this request id, if that is worth a line.
  void LogOutcome(const absl::Status& status, absl::string_view of_request_id) const;

  absl::string_view Header(const char* name) const { return transport->Header(name); }

  // Whether gRPC or a proxy says that it has sent this call before, which its caller may not know.
  bool IsAutomaticRetry() const;

  std::unique_ptr<Transport> transport;
  Method* method = nullptr;
  std::unique_ptr<google::protobuf::Message> request;
  std::unique_ptr<google::protobuf::Message> response;  // Null for a stream.

  auth::Caller caller;
  std::string realm;  // Checked, and never empty.
  // On SteadyNow()'s clock.
  absl::Time started;
  absl::Time deadline = absl::InfiniteFuture();
  bool always_log = false;
  bool in_batch = false;  // It has no call of its own in the transport.
};

using CallPtr = std::shared_ptr<const ServerCall>;

// On OK, `job` will run on a worker, and the call will end with its status. A call whose deadline passes in
// the queue is dropped.
absl::Status FinishOnWorker(const CallPtr& call, postgres::Workers& workers,
                            std::function<absl::Status(postgres::Connection&)> job);

}  // namespace lairkeep
