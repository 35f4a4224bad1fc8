#include "combat/host/thread_scheduler.h"

#include "absl/strings/str_cat.h"
#include "common/base/clock.h"
#include "common/base/text.h"
#include "common/telemetry/log.h"

namespace lairkeep::combat::host {

ThreadScheduler::ThreadScheduler(TickThreads& threads, std::string encounter_id, bool manual)
    : threads_(threads),
      encounter_id_(std::move(encounter_id)),
      manual_(manual),
      thread_(&threads.ForClock(manual)) {}

void ThreadScheduler::Start(Visitor visitor) {
  const std::shared_ptr<void> owner = std::move(visitor.owner);
  owner_ = owner;
  visitor_ = std::move(visitor);
  visitor_.footprint.back() = MemoryOf(*this);
  JoinThread();
}

void ThreadScheduler::JoinThread() {
  const auto visit = [this](int64_t beat) {
    bool goes_on = false;
    Metered([&] { goes_on = visitor_.visit(beat); });
    if (!goes_on || cost_.costly() == on_costly_thread_) return goes_on;
    ChangeThread();
    return false;
  };
  thread_.load()->Add({visit, owner_.lock(), visitor_.footprint});
}

void ThreadScheduler::PostBy(void (TickThread::*post)(std::function<void()>), std::function<void()> task) {
  TickThread* const thread = thread_;
  (thread->*post)([this, thread, post, task = std::move(task)]() mutable {
    thread_ == thread ? Metered(task) : PostBy(post, std::move(task));
  });
}

void ThreadScheduler::Metered(absl::FunctionRef<void()> work) {
  const absl::Time began = SteadyNow();
  work();
  const absl::Time now = SteadyNow();
  cost_.Add(thread_.load()->Worked(began, now), now);
}

void ThreadScheduler::ChangeThread() {
  on_costly_thread_ = cost_.costly();
  // For a manual fight, that is any long step.
  if (on_costly_thread_ && !manual_ && MayLogAnother(LogLevel::kWarning))
    LogWarning(absl::StrCat("encounter ", Quoted(encounter_id_),
                            " takes so much time that it moves to another thread"));
  visitor_.on_new_beats();
  thread_ = on_costly_thread_ ? &threads_.ForCostlyFight() : &threads_.ForClock(manual_);
  JoinThread();
}

}  // namespace lairkeep::combat::host
