#pragma once

#include <atomic>
#include <string>

#include <memory>
#include "absl/functional/function_ref.h"
#include "combat/host/cost_meter.h"
#include "combat/host/scheduler.h"
#include "combat/host/tick_threads.h"

namespace lairkeep::combat::host {

// Runs a fight on a tick thread. While the fight is costly it has another thread, and its tasks follow it.
class ThreadScheduler final : public Scheduler {
 public:
  ThreadScheduler(TickThreads& threads, std::string encounter_id, bool manual);

  void Start(Visitor visitor) override;
  void Post(std::function<void()> task) override { PostBy(&TickThread::Post, std::move(task)); }
  void PostFirst(std::function<void()> task) override { PostBy(&TickThread::PostFirst, std::move(task)); }
  bool costly() const override { return cost_.costly(); }

 private:
  void PostBy(void (TickThread::*post)(std::function<void()>), std::function<void()> task);
  void Metered(absl::FunctionRef<void()> work);
  void JoinThread();
  void ChangeThread();

  TickThreads& threads_;
  const std::string encounter_id_;
  const bool manual_;
  std::atomic<TickThread*> thread_;  // Only that thread changes it, and then leaves the fight alone.
  Visitor visitor_;                  // Without its owner, which owns this.
  std::weak_ptr<void> owner_;
  CostMeter cost_;
  bool on_costly_thread_ = false;
};

}  // namespace lairkeep::combat::host
