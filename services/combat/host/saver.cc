#include "combat/host/saver.h"

#include <algorithm>

#include "combat/host/limits.h"
#include "common/base/clock.h"

namespace lairkeep::combat::host {
namespace {

// While one waits for a large batch or for the disk, the other takes what is urgent.
constexpr int kSaverThreads = 2;
// Just over a tick, so that the fights that come due together are all in.
constexpr absl::Duration kWaitForCompany = absl::Milliseconds(40);

}  // namespace

Saver::Saver(const postgres::Database& database, absl::Duration lease,
             std::function<void(const store::Key&)> on_wanted)
    : lease_(lease), on_wanted_(std::move(on_wanted)) {
  for (int i = 0; i < kSaverThreads; ++i) {
    threads_.emplace_back([this, database] {
      postgres::Connection connection(database);
      for (auto batch = TakeBatch(); !batch.empty(); batch = TakeBatch()) {
        Write(connection, batch);
        batch.clear();
      }
    });
  }
}

Saver::~Saver() {
  {
    MutexLock lock(mutex_);
    stopping_ = true;
    changed_.NotifyAll();
  }
  for (std::thread& thread : threads_) thread.join();
}

void Saver::Submit(std::shared_ptr<const store::Save> save, bool urgent, Done<store::SaveResult> done) {
  const absl::Time start_by = SteadyNow() + (urgent ? absl::ZeroDuration() : kWaitForCompany);
  MutexLock lock(mutex_);
  const auto place = std::partition_point(queue_.begin(), queue_.end(),
                                          [&](const Job& job) { return job.start_by <= start_by; });
  if (place == queue_.begin()) changed_.NotifyOne();
  queue_.insert(place, {std::move(save), start_by, std::move(done)});
}

std::vector<Saver::Job> Saver::TakeBatch() {
  MutexLock lock(mutex_);
  while (!stopping_ && (queue_.empty() || queue_.front().start_by > SteadyNow())) {
    queue_.empty() ? changed_.Wait(mutex_) : changed_.WaitFor(mutex_, queue_.front().start_by - SteadyNow());
  }
  std::vector<Job> batch;
  if (stopping_) return batch;
  const std::string realm = queue_.front().save->key.realm;
  size_t bytes = 0;
  std::deque<Job> rest;
  for (Job& job : queue_) {
    if (job.save->key.realm == realm && batch.size() < kMaxSavesPerBatch && bytes < kMaxBatchBytes) {
      bytes += job.save->bytes();
      batch.push_back(std::move(job));
    } else {
      rest.push_back(std::move(job));
    }
  }
  queue_.swap(rest);
  if (!queue_.empty()) changed_.NotifyOne();
  return batch;
}

void Saver::Write(postgres::Connection& connection, absl::Span<const Job> batch) const {
  std::vector<const store::Save*> saves;
  for (const Job& job : batch) saves.push_back(job.save.get());
  const auto results = store::WriteSaves(connection, lease_, saves);
  if (absl::IsInternal(results.status()) && batch.size() > 1) {
    // The database turned a statement down. One fight's save must not stop its neighbours for good.
    for (size_t i = 0; i < batch.size(); ++i) Write(connection, batch.subspan(i, 1));
    return;
  }
  for (size_t i = 0; i < batch.size(); ++i) {
    results.ok() ? batch[i].done((*results)[i]) : batch[i].done(results.status());
    if (results.ok() && (*results)[i] == store::SaveResult::kWanted) on_wanted_(batch[i].save->key);
  }
}

}  // namespace lairkeep::combat::host
