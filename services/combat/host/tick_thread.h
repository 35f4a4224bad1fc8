#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <thread>
#include <vector>

#include <memory>
#include "absl/time/time.h"
#include "combat/host/scheduler.h"
#include "combat/sim/limits.h"
#include "common/base/mutex.h"
#include "common/telemetry/metrics.h"

namespace lairkeep::combat::host {

// A thread that owns fights, so that they need no locks. It visits each one thirty times a second, in groups
// spread over the tick, and runs posted tasks in between. When it cannot do both, each gets half its time.
class TickThread {
 public:
  // `beat` counts ticks of real time, and skips when the thread falls behind. False ends the visits.
  struct Visitor {
    std::function<bool(int64_t beat)> visit;
    std::shared_ptr<void> owner;
    Footprint footprint;
  };

  struct Options {
    metrics::Histogram* lateness = nullptr;
    bool yields = false;  // When processors are short, other threads come first.
  };

  explicit TickThread(Options options);
  ~TickThread() { Stop(); }

  // Any thread. Tasks run in order. Their number is bounded by the quotas of those who post them.
  void Post(std::function<void()> task);
  // Ahead of those tasks.
  void PostFirst(std::function<void()> task);
  void Add(Visitor visitor);

  size_t visitors() const { return visitors_; }
  // How late its visits or tasks are, averaged over about a second. One stall hardly moves it.
  absl::Duration lag() const { return absl::Nanoseconds(visitors_ == 0 ? 0 : lag_nanos_.load()); }

  // On its own thread: how long it has worked from `began` until `now`, leaving out a wait for a processor.
  absl::Duration Worked(absl::Time began, absl::Time now);

  // Waits for the thread to end, and drops the visitors and tasks. Later tasks are dropped too.
  void Stop();

 private:
  static constexpr int64_t kGroups = 8;
  static constexpr absl::Duration kTurnLength =
      absl::Nanoseconds(1'000'000'000 / (kTicksPerSecond * kGroups));

  void Run();
  // Visits the groups of the turns from `turn` to `due`.
  void VisitGroups(absl::Time start, int64_t turn, int64_t due);
  void VisitGroup(std::vector<Visitor>& group, int64_t beat);
  void RunTasks(absl::Time until);
  // Waits for tasks or for `until`. False once stopped.
  bool Await(absl::Time until);
  // Null if there is none.
  std::function<void()> TakeTask();

  const Options options_;
  Mutex mutex_;
  Condition changed_;
  std::deque<std::function<void()>> first_tasks_ ABSL_GUARDED_BY(mutex_);
  std::deque<std::function<void()>> tasks_ ABSL_GUARDED_BY(mutex_);
  bool stopped_ ABSL_GUARDED_BY(mutex_) = false;

  std::array<std::vector<Visitor>, kGroups> groups_;
  std::atomic<size_t> visitors_ = 0;
  std::atomic<int64_t> lag_nanos_ = 0;
  absl::Time backlog_since_ = absl::InfiniteFuture();  // When a turn first ended with tasks still waiting.
  absl::Duration processor_time_;                      // Of this thread, when last read.
  std::thread thread_;
};

}  // namespace lairkeep::combat::host
