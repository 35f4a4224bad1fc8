#include "combat/host/tick_thread.h"

#include <sys/resource.h>

#include <algorithm>
#include <ctime>
#include <utility>

#include "combat/sim/prefetch.h"
#include "common/base/burst.h"
#include "common/base/clock.h"

namespace lairkeep::combat::host {
namespace {

// Reading a thread's processor time is a system call, which work this short is not worth.
constexpr absl::Duration kBriefWork = absl::Milliseconds(1);
// A full thread takes 240 samples a second.
constexpr int64_t kLagSamples = 256;
constexpr absl::Duration kLongestLagSample = absl::Milliseconds(100);
constexpr int kYieldingNiceness = 5;

absl::Duration ProcessorTimeOfThread() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return absl::DurationFromTimespec(time);
}

}  // namespace

TickThread::TickThread(Options options) : options_(options), thread_([this] { Run(); }) {}

void TickThread::Post(std::function<void()> task) {
  {
    MutexLock lock(mutex_);
    if (stopped_) return;
    tasks_.push_back(std::move(task));
  }
  Burst::Defer(this, [this] { changed_.NotifyOne(); });
}

void TickThread::PostFirst(std::function<void()> task) {
  MutexLock lock(mutex_);
  if (stopped_) return;
  first_tasks_.push_back(std::move(task));
  changed_.NotifyOne();
}

void TickThread::Add(Visitor visitor) {
  ++visitors_;
  PostFirst([this, visitor = std::move(visitor)] {
    const auto smaller = [](const auto& a, const auto& b) { return a.size() < b.size(); };
    std::min_element(groups_.begin(), groups_.end(), smaller)->push_back(visitor);
  });
}

void TickThread::Stop() {
  {
    MutexLock lock(mutex_);
    stopped_ = true;
    changed_.NotifyOne();
  }
  if (thread_.joinable()) thread_.join();
  groups_ = {};
  while (TakeTask()) {
  }
}

bool TickThread::Await(absl::Time until) {
  MutexLock lock(mutex_);
  while (first_tasks_.empty() && tasks_.empty() && !stopped_ && SteadyNow() < until) {
    changed_.WaitFor(mutex_, std::min(until - SteadyNow(), absl::Hours(1)));
  }
  return !stopped_;
}

std::function<void()> TickThread::TakeTask() {
  MutexLock lock(mutex_);
  auto& queue = first_tasks_.empty() ? tasks_ : first_tasks_;
  if (queue.empty()) return nullptr;
  std::function<void()> task = std::move(queue.front());
  queue.pop_front();
  return task;
}

absl::Duration TickThread::Worked(absl::Time began, absl::Time now) {
  if (now - began < kBriefWork) return now - began;
  const absl::Duration before = std::exchange(processor_time_, ProcessorTimeOfThread());
  return std::min(now - began, processor_time_ - before);
}

void TickThread::VisitGroup(std::vector<Visitor>& group, int64_t beat) {
  const Burst burst;
  size_t next = 0;
  visitors_ -= std::erase_if(group, [&](const Visitor& visitor) {
    if (++next < group.size()) {
      for (const std::span<const std::byte> memory : group[next].footprint) sim::PrefetchAll(memory);
    }
    return !visitor.visit(beat);
  });
}

void TickThread::VisitGroups(absl::Time start, int64_t turn, int64_t due) {
  processor_time_ = ProcessorTimeOfThread();
  // Each group is visited at most once here, however many turns it has missed.
  const int64_t missed = std::max<int64_t>(0, due - kGroups + 1 - turn);
  for (turn += missed; turn <= due; ++turn) {
    std::vector<Visitor>& group = groups_[turn % kGroups];
    if (group.empty()) continue;
    VisitGroup(group, turn / kGroups);
    const absl::Time now = SteadyNow();
    const absl::Duration late = now - (start + (turn - missed) * kTurnLength);
    if (options_.lateness != nullptr) options_.lateness->Observe(absl::ToDoubleSeconds(late));
    const absl::Duration sample = std::min(std::max(late, now - backlog_since_), kLongestLagSample);
    lag_nanos_ += (absl::ToInt64Nanoseconds(sample) - lag_nanos_) / kLagSamples;
  }
}

void TickThread::Run() {
  // On Linux this is for the calling thread alone.
  if (options_.yields) setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + kYieldingNiceness);
  const absl::Time start = SteadyNow();
  int64_t turn = 0;
  for (bool idle = true; Await(idle ? absl::InfiniteFuture() : start + turn * kTurnLength);
       idle = visitors_ == 0) {
    const absl::Time began = SteadyNow();
    const int64_t due = (began - start) / kTurnLength;
    if (idle) lag_nanos_ = 0;
    if (turn <= due) VisitGroups(start, std::exchange(turn, due + 1), due);
    const absl::Time until = std::max(start + turn * kTurnLength, SteadyNow() + (SteadyNow() - began));
    RunTasks(until);
  }
}

void TickThread::RunTasks(absl::Time until) {
  const Burst burst;
  while (const std::function<void()> task = TakeTask()) {
    task();
    if (const absl::Time now = SteadyNow(); now >= until) {
      MutexLock lock(mutex_);
      backlog_since_ = tasks_.empty() ? absl::InfiniteFuture() : std::min(backlog_since_, now);
      return;
    }
  }
  backlog_since_ = absl::InfiniteFuture();
}

}  // namespace lairkeep::combat::host
