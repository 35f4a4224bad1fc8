#pragma once

#include <functional>
#include <memory>
#include <string>

#include "common/base/burst.h"
#include "common/dispatch/dispatcher.h"

namespace lairkeep {

// Makes the unary calls that one batch carries, each with the gate, handler, metrics and log line that it
// would have alone. It lives inside the batch's handler. The batch is a key's, and must not end meanwhile.
class BatchedCalls {
 public:
  // Runs once, on any thread, perhaps after the batch has ended. The reply is null after an error.
  using Done = std::function<void(const absl::Status&, const google::protobuf::Message*)>;

  BatchedCalls(Dispatcher& dispatcher, const ServerCall& batch);

  // A request that names no realm gets the batch's.
  void Start(Dispatcher::Route& route, std::unique_ptr<google::protobuf::Message> request, Done done);
  void Start(const std::string& method, const std::string& encoded_request, Done done);

 private:
  void Serve(Dispatcher::Route& route, std::unique_ptr<google::protobuf::Message> request,
             const absl::Status& parsed, Done done);

  Dispatcher& dispatcher_;
  const ServerCall& batch_;
  const std::shared_ptr<const std::string> peer_;
  const Burst burst_;
};

}  // namespace lairkeep
