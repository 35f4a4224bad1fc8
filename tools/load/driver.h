// Keeps unary calls going from one thread, and counts what comes of them.
#pragma once

#include <grpcpp/client_context.h>
#include <grpcpp/completion_queue.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/time/time.h"
#include "tools/load/samples.h"

namespace lairkeep::load {

struct Pace {
  // The most calls in progress.
  int callers = 256;
  // Calls a second. At 0, each caller calls again as soon as it is answered.
  double rate = 0;
  // Load that is not counted, before `duration`.
  absl::Duration warm_up = absl::Milliseconds(300);
  absl::Duration duration = absl::Seconds(10);
};

// Counts operations: one call may carry many.
struct Tally {
  void Count(const absl::Status& status);
  template <typename Result>
  void CountResult(const Result& result) {
    Count({static_cast<absl::StatusCode>(result.code()), result.error()});
  }
  // `count` counts one call's operations. Only its failures stand unless it is `measured`.
  void CountCall(bool measured, absl::Duration took, absl::FunctionRef<void()> count);
  double PerSecond(int64_t count) const { return static_cast<double>(count) / seconds; }
  double rate() const { return PerSecond(done); }
  // One line for a person.
  std::string Summary() const;

  int64_t calls_sent = 0;
  int64_t done = 0;
  int64_t refused = 0;  // As overload.
  int64_t failed = 0;
  absl::Status first_failure;
  double seconds = 1;
  Samples latency;          // Of calls that got something done.
  Samples refusal_latency;  // Of those that were wholly refused.
};

// One call at a time.
class Caller {
 public:
  virtual ~Caller() = default;

  // Starts a call and passes it to Await.
  virtual void Start(grpc::ClientContext& context, grpc::CompletionQueue& queue) = 0;
  // Counts a call that ended with OK.
  virtual void CountReply(Tally& tally) { ++tally.done; }

 protected:
  template <typename Reader, typename Response>
  void Await(const Reader& reader, Response& response) {
    reader->Finish(&response, &status_, this);
  }

  // 32 hexadecimal digits. Random ones cost the database's index more than ordered ones would.
  static std::string NewRequestId();
  static uint64_t Random();

 private:
  friend class Driver;

  std::optional<grpc::ClientContext> context_;
  grpc::Status status_;
  absl::Time started_;
};

// Returns once the time is up and every call has ended. Calls have a deadline, so that is soon after.
Tally Drive(const Pace& pace, const std::function<std::unique_ptr<Caller>()>& new_caller);

}  // namespace lairkeep::load
