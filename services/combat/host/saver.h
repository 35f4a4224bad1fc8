#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <thread>
#include <vector>

#include "combat/host/done.h"
#include "combat/store/saves.h"
#include "common/base/mutex.h"

namespace lairkeep::combat::host {

// Writes fights' saves on threads of its own, many in one transaction. A fight has at most one save here at a
// time, which bounds the queue.
class Saver {
 public:
  // `on_wanted` is told of each fight that an erasure waits for.
  Saver(const postgres::Database& database, absl::Duration lease,
        std::function<void(const store::Key&)> on_wanted);
  // Saves that are still queued are dropped.
  ~Saver();

  // Any thread. A save that is not `urgent` waits a moment for company. After an error it may or may not have
  // committed.
  void Submit(std::shared_ptr<const store::Save> save, bool urgent, Done<store::SaveResult> done);

 private:
  struct Job {
    std::shared_ptr<const store::Save> save;
    absl::Time start_by;
    Done<store::SaveResult> done;
  };

  // Jobs of one realm; none once it is time to stop.
  std::vector<Job> TakeBatch();
  void Write(postgres::Connection& connection, absl::Span<const Job> batch) const;

  const absl::Duration lease_;
  const std::function<void(const store::Key&)> on_wanted_;
  Mutex mutex_;
  Condition changed_;
  std::deque<Job> queue_ ABSL_GUARDED_BY(mutex_);  // In order of start_by.
  bool stopping_ ABSL_GUARDED_BY(mutex_) = false;
  std::vector<std::thread> threads_;
};

}  // namespace lairkeep::combat::host
