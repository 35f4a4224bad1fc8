#include "client/loop.h"

#include <algorithm>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "common/base/clock.h"

namespace lairkeep::client {
namespace {

// So that a flood of messages cannot hold up a frame for ever.
constexpr int kMaxCompletionsPerPoll = 10'000;
// gRPC serves one ready socket each time that it is asked, and not all of them complete anything.
constexpr int kEmptyLooksPerPoll = 4;
// So that it cannot hold up the calls that its callbacks make either.
constexpr int kCompletionsPerFlush = 64;

gpr_timespec DeadlineIn(absl::Duration wait) {
  // A deadline of "now" would be rounded up to the next millisecond.
  if (wait <= absl::ZeroDuration()) return gpr_inf_past(GPR_CLOCK_MONOTONIC);
  const int64_t micros = absl::ToInt64Microseconds(std::min(wait, absl::Hours(1)));
  return gpr_time_add(gpr_now(GPR_CLOCK_MONOTONIC), gpr_time_from_micros(micros, GPR_TIMESPAN));
}

}  // namespace

Loop::~Loop() {
  for (const auto& [tag, operation] : operations_) operation->context.TryCancel();
  void* tag = nullptr;
  bool ok = false;
  for (size_t left = operations_.size(); left > 0; --left) queue_.Next(&tag, &ok);
  operations_.clear();
  tasks_.clear();
  queue_.Shutdown();
  while (queue_.Next(&tag, &ok)) {
  }
}

void* Loop::Tag(grpc::ClientContext& context, std::function<void(bool)> handler) {
  auto operation = std::make_unique<Operation>(Operation{context, std::move(handler)});
  void* tag = operation.get();
  operations_.emplace(tag, std::move(operation));
  return tag;
}

void Loop::After(absl::Duration delay, std::function<void()> task) {
  tasks_.emplace(SteadyNow() + delay, std::move(task));
}

void Loop::Poll(absl::Duration wait) {
  if (std::exchange(polling_, true)) return;
  // The game's callbacks may throw.
  const absl::Cleanup done = [this] { polling_ = false; };
  ++polls_;
  if (RunDueTasks()) wait = absl::ZeroDuration();
  flush_();
  if (!tasks_.empty()) wait = std::min(wait, tasks_.begin()->first - SteadyNow());
  for (int handled = 0, empty = 0; handled < kMaxCompletionsPerPoll && empty < kEmptyLooksPerPoll;) {
    const bool ran = RunCompletion(std::exchange(wait, absl::ZeroDuration()));
    ++(ran ? handled : empty);
    RunDueTasks();
    if (!ran || handled % kCompletionsPerFlush == 0) flush_();
  }
  flush_();
}

bool Loop::RunCompletion(absl::Duration wait) {
  void* tag = nullptr;
  bool ok = false;
  if (queue_.AsyncNext(&tag, &ok, DeadlineIn(wait)) != grpc::CompletionQueue::GOT_EVENT) return false;
  operations_.extract(tag).mapped()->handler(ok);
  return true;
}

bool Loop::RunDueTasks() {
  bool ran = false;
  for (const absl::Time now = SteadyNow(); !tasks_.empty() && tasks_.begin()->first <= now; ran = true)
    tasks_.extract(tasks_.begin()).mapped()();
  return ran;
}

}  // namespace lairkeep::client
