#pragma once

#include <grpcpp/client_context.h>
#include <grpcpp/completion_queue.h>

#include <functional>
#include <map>
#include <memory>

#include "absl/time/time.h"

namespace lairkeep::client {

// Runs gRPC's completions and our timers on the thread that polls it. Nothing runs outside Poll().
class Loop {
 public:
  Loop() = default;
  // Cancels every operation, and drops the handlers and tasks without running them.
  ~Loop();

  grpc::CompletionQueue* queue() { return &queue_; }
  // The tag for one operation of a call. `handler` must keep `context` alive.
  void* Tag(grpc::ClientContext& context, std::function<void(bool ok)> handler);

  // Tasks that are due together run in the order given.
  void After(absl::Duration delay, std::function<void()> task);
  void Post(std::function<void()> task) { After(absl::ZeroDuration(), std::move(task)); }

  // `flush` sends what has been gathered. It runs whenever the loop has nothing else ready, and as it leaves.
  void SetFlush(std::function<void()> flush) { flush_ = std::move(flush); }
  int64_t polls() const { return polls_; }

  // Waits up to `wait` for something to do, then does what is ready. Inside a handler or task it does
  // nothing.
  void Poll(absl::Duration wait);
  bool polling() const { return polling_; }

 private:
  struct Operation {
    grpc::ClientContext& context;
    std::function<void(bool)> handler;
  };

  // Both say whether they ran anything.
  bool RunCompletion(absl::Duration wait);
  bool RunDueTasks();

  grpc::CompletionQueue queue_;
  std::map<void*, std::unique_ptr<Operation>> operations_;
  std::multimap<absl::Time, std::function<void()>> tasks_;
  std::function<void()> flush_ = [] {};
  int64_t polls_ = 0;
  bool polling_ = false;
};

}  // namespace lairkeep::client
