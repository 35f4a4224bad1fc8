#include "tools/load/driver.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "common/base/clock.h"
#include "common/channel/channel.h"

namespace lairkeep::load {

void Tally::Count(const absl::Status& status) {
  if (status.ok()) {
    ++done;
  } else if (absl::IsResourceExhausted(status)) {
    ++refused;
  } else {
    ++failed;
    first_failure.Update(status);
  }
}

void Tally::CountCall(bool measured, absl::Duration took, absl::FunctionRef<void()> count) {
  const int64_t done_before = done;
  const int64_t refused_before = refused;
  count();
  if (!measured) {
    done = done_before;
    refused = refused_before;
  } else if (done > done_before) {
    latency.Add(took);
  } else if (refused > refused_before) {
    refusal_latency.Add(took);
  }
}

std::string Tally::Summary() const {
  return absl::StrFormat("%.0f a second; latency p50 %.2f ms, p99 %.2f ms; %d done, %d refused, %d failed",
                         rate(), latency.Millis(50), latency.Millis(99), done, refused, failed);
}

uint64_t Caller::Random() {
  thread_local std::mt19937_64 random = [] {
    std::random_device device;
    std::seed_seq seed{device(), device(), device(), device()};
    return std::mt19937_64(seed);
  }();
  return random();
}

std::string Caller::NewRequestId() {
  return absl::StrCat(absl::Hex(Random(), absl::kZeroPad16), absl::Hex(Random(), absl::kZeroPad16));
}

class Driver {
 public:
  Driver(const Pace& pace, const std::function<std::unique_ptr<Caller>()>& new_caller)
      : pace_(pace), new_caller_(new_caller) {}

  Tally Run() {
    for (absl::Time now = SteadyNow(); now < end_ || idle_.size() < callers_.size(); now = SteadyNow()) {
      // A few at a time, so that replies are still read when the pace is more than this thread can keep.
      for (int i = 0; i < kBurst && now < end_ && now >= next_ && HasIdle(); ++i) StartCall(now);
      const bool may_start = now < end_ && HasIdle();
      const absl::Duration wait = may_start ? std::min(next_, end_) - now : absl::Seconds(1);
      for (bool first = true; TakeReply(first ? wait : absl::ZeroDuration()) && pace_.rate > 0;)
        first = false;
    }
    tally_.seconds = absl::ToDoubleSeconds(pace_.duration);
    return std::move(tally_);
  }

 private:
  static constexpr int kBurst = 64;
  static constexpr absl::Duration kCallTimeout = absl::Seconds(15);

  bool HasIdle() const { return !idle_.empty() || std::ssize(callers_) < pace_.callers; }

  void StartCall(absl::Time now) {
    if (idle_.empty()) idle_.push_back(callers_.emplace_back(new_caller_()).get());
    Caller& caller = *idle_.back();
    idle_.pop_back();
    if (pace_.rate > 0) next_ += absl::Seconds(1 / pace_.rate);
    if (now >= end_ - pace_.duration) ++tally_.calls_sent;
    caller.started_ = now;
    caller.context_.emplace().set_deadline(absl::ToChronoTime(absl::Now() + kCallTimeout));
    caller.Start(*caller.context_, queue_);
  }

  bool TakeReply(absl::Duration wait) {
    void* tag = nullptr;
    bool ok = false;
    const gpr_timespec deadline = wait > absl::ZeroDuration()
                                      ? gpr_time_from_micros(absl::ToInt64Microseconds(wait), GPR_TIMESPAN)
                                      : gpr_inf_past(GPR_CLOCK_MONOTONIC);
    if (queue_.AsyncNext(&tag, &ok, deadline) != grpc::CompletionQueue::GOT_EVENT) return false;
    Caller& caller = *idle_.emplace_back(static_cast<Caller*>(tag));
    const absl::Time now = SteadyNow();
    tally_.CountCall(now >= end_ - pace_.duration && now < end_, now - caller.started_, [&] {
      caller.status_.ok() ? caller.CountReply(tally_) : tally_.Count(FromGrpc(caller.status_));
    });
    return true;
  }

  const Pace pace_;
  const std::function<std::unique_ptr<Caller>()>& new_caller_;
  absl::Time next_ = SteadyNow();
  const absl::Time end_ = next_ + pace_.warm_up + pace_.duration;
  grpc::CompletionQueue queue_;
  std::vector<std::unique_ptr<Caller>> callers_;
  std::vector<Caller*> idle_;
  Tally tally_;
};

Tally Drive(const Pace& pace, const std::function<std::unique_ptr<Caller>()>& new_caller) {
  return Driver(pace, new_caller).Run();
}

}  // namespace lairkeep::load
