#include "inventory/store/writer.h"

#include <algorithm>
#include <future>
#include <iterator>

#include "absl/hash/hash.h"
#include "absl/time/clock.h"
#include "common/base/burst.h"
#include "common/base/clock.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "inventory/rules/errors.h"
#include "inventory/store/batch_sql.h"
#include "inventory/store/errors.h"

#include "inventory/store/store_sql.h"

namespace lairkeep::inventory {
namespace {

constexpr absl::Duration kAssumeLockedFor = absl::Milliseconds(400);
// A lost race is settled by one more try; a batch that fails more often is split.
constexpr int kRetries = 2;
constexpr int kMaxReruns = 16;

// Moves the writes that `chosen` picks out of `writes`. Both keep their order.
Writes Extract(Writes& writes, absl::FunctionRef<bool(const Write&)> chosen) {
  Writes taken;
  for (auto& write : writes) {
    if (chosen(*write)) taken.push_back(std::move(write));
  }
  std::erase(writes, nullptr);
  return taken;
}

Writes ExtractFirstRealm(Writes& writes) {
  const std::string& realm = writes.front()->realm;
  return Extract(writes, [&realm](const Write& write) { return write.realm == realm; });
}

void Fail(const Writes& writes, const absl::Status& status) {
  for (const auto& write : writes) write->done(status);
}

// What chooses its worker, and is named if it has to wait too long.
absl::string_view FirstLock(const Write& write) {
  return write.named > 0 ? write.locks.inventory_ids[0] : write.locks.rows[0].key;
}

void PushAll(Writes writes, WriteQueue& queue) {
  for (auto& write : writes) queue.Push(std::move(write));
}

}  // namespace

Writer::Writer(const postgres::Database& database, WriterOptions options, CatalogCache& catalog,
               OnCommit on_commit)
    : options_(std::move(options)),
      catalog_(catalog),
      on_commit_(std::move(on_commit)),
      player_storage_(options_.player_bytes_a_day),
      unlocked_(catalog, options_.custom_conditions, options_.cache_bytes),
      room_{.max_weight = options_.max_queued, .queue_count = static_cast<size_t>(options_.workers)},
      blocked_room_{.max_weight = options_.max_queued / options_.workers,
                    .contents = "writes that wait for a lock"} {
  for (int i = 0; i < options_.workers; ++i) {
    WriteQueue& queue = queues_.emplace_back(room_);
    workers_.emplace_back([this, database, &queue] { RunWorker(database, queue); });
  }
  blocked_worker_ = std::thread([this, database] { RunWorker(database, blocked_queue_); });
}

Writer::~Writer() {
  for (WriteQueue& queue : queues_) queue.Close();
  for (std::thread& worker : workers_) worker.join();
  blocked_queue_.Close();
  blocked_worker_.join();
}

void Writer::Submit(std::unique_ptr<Write> write) {
  write->Prepare();
  write->submitted = SteadyNow();
  if (write->player) {
    const auto room_for = [&](PlayerStorage::Kind kind) {
      return player_storage_.Check(write->realm, write->player->id, kind, write->submitted);
    };
    write->room_for_change = room_for(PlayerStorage::kChange);
    write->room_for_refusal = room_for(PlayerStorage::kRefusal);
  }
  WriteQueue& queue = NeedsLockedInventory(*write)
                          ? blocked_queue_
                          : queues_[absl::HashOf(write->realm, FirstLock(*write)) % queues_.size()];
  queue.Push(std::move(write));
}

Answers Writer::Await(Writes writes) {
  std::vector<std::future<absl::StatusOr<Answer>>> futures;
  for (auto& write : writes) {
    const auto promise = std::make_shared<std::promise<absl::StatusOr<Answer>>>();
    futures.push_back(promise->get_future());
    write->done = [promise](absl::StatusOr<Answer> answer) { promise->set_value(std::move(answer)); };
    Submit(std::move(write));
  }
  Answers answers;
  for (auto& future : futures) answers.push_back(future.get());
  return answers;
}

absl::StatusOr<Answer> Writer::Await(std::unique_ptr<Write> write) {
  Writes one;
  one.push_back(std::move(write));
  return std::move(Await(std::move(one))[0]);
}

void Writer::RunWorker(const postgres::Database& database, WriteQueue& queue) {
  Connection connection(database, options_.timeouts, postgres::Planning::kOnce);
  for (Writes writes = queue.Take(); !writes.empty(); writes = queue.Take()) {
    const absl::Time now = SteadyNow();
    Fail(Extract(writes, [now](const Write& write) { return write.deadline < now; }), DeadlinePassed());
    if (&queue == &blocked_queue_) {
      RetryBlocked(connection, std::move(writes));
    } else {
      CommitOrSplit(connection, std::move(writes), kRetries);
    }
  }
}

void Writer::CommitOrSplit(Connection& connection, Writes writes, int retries) {
  if (writes.empty()) return;
  while (!connection.spans_realms() && SpansRealms(writes))
    CommitOrSplit(connection, ExtractFirstRealm(writes), retries);
  const absl::Status status = Commit(connection, writes);
  if (status.ok())
    return CommitOrSplit(connection, Extract(writes, [](const Write& write) { return write.wants_rerun; }),
                         kRetries);
  if (absl::IsAborted(status)) {
    PushAll(TakeBlocked(connection, writes), blocked_queue_);
    if (retries > 0) return CommitOrSplit(connection, std::move(writes), retries - 1);
    if (writes.size() <= 1) return PushAll(std::move(writes), blocked_queue_);
  } else if (absl::IsUnavailable(status) || writes.size() == 1) {
    return Fail(writes, status);
  }
  // Some one write is at fault: find it by halves.
  size_t position = 0;
  const size_t half = writes.size() / 2;
  CommitOrSplit(connection, Extract(writes, [&](const Write&) { return position++ < half; }), 0);
  CommitOrSplit(connection, std::move(writes), 0);
}

// If, and only if, it returns OK, it has answered each write or set its `wants_rerun`.
absl::Status Writer::Commit(Connection& connection, Writes& writes) {
  for (const auto& write : writes) LK_RETURN_IF_ERROR(write->FindLocks(connection));
  if (unlocked_.Suit(connection, writes)) {
    Batches batches = BatchesOf(writes);
    LK_ASSIGN_OR_RETURN(const bool stored, unlocked_.Commit(connection, batches));
    if (stored) {
      ConcludeAll(connection, batches);
      return absl::OkStatus();
    }
  }
  LK_ASSIGN_OR_RETURN(const bool answered, CommitLocked(connection, writes, nullptr));
  if (answered) return absl::OkStatus();
  // With no lock held. Any put that returned before one of these writes arrived is in it.
  LK_ASSIGN_OR_RETURN(const auto fresh, catalog_.Refresh(connection));
  return CommitLocked(connection, writes, fresh).status();
}

absl::StatusOr<bool> Writer::CommitLocked(Connection& connection, Writes& writes,
                                          std::shared_ptr<const Catalog> catalog) {
  Batches batches = BatchesOf(writes);
  LK_RETURN_IF_ERROR(connection.Transaction([&]() -> absl::Status {
    LK_RETURN_IF_ERROR(LoadBatches(connection, batches));
    if (catalog == nullptr) catalog = catalog_.Find(batches.front().catalog_edition);
    if (catalog == nullptr) return absl::OkStatus();
    for (Batch& batch : batches) {
      AddRowsForInventories(*catalog, batch);
      LK_RETURN_IF_ERROR(LockRows(connection, batch.realm, batch.rows));
      LK_RETURN_IF_ERROR(Decide(*catalog, options_.custom_conditions, batch));
    }
    return StoreBatches(connection, batches);
  }));
  if (catalog == nullptr) return false;
  ConcludeAll(connection, batches);
  return true;
}

void Writer::ConcludeAll(const Connection& connection, Batches& batches) {
  if (connection.direct()) unlocked_.cache().Keep(batches);
  const Burst burst;
  for (Batch& batch : batches) Conclude(batch);
}

void Writer::Conclude(Batch& batch) {
  std::vector<absl::string_view> changed;
  for (const auto& [id, row] : batch.inventories) {
    if (row.changed()) changed.push_back(id);
  }
  if (!changed.empty()) on_commit_(batch.realm, changed, batch.new_viewers);
  Answers answers = TakeAnswers(batch);
  for (size_t i = 0; i < answers.size(); ++i) {
    Write& write = *batch.writes[i];
    write.wants_rerun = AreLocksOutdated(answers[i].status());
    if (write.wants_rerun && ++write.reruns <= kMaxReruns) continue;
    if (std::exchange(write.wants_rerun, false)) answers[i] = InventoryBusy(FirstLock(write));
    if (write.player && batch.stored_bytes[i] > 0) {
      player_storage_.Charge(write.realm, write.player->id,
                             answers[i].ok() ? PlayerStorage::kChange : PlayerStorage::kRefusal,
                             batch.stored_bytes[i], SteadyNow());
    }
    write.done(std::move(answers[i]));
  }
}

void Writer::RetryBlocked(Connection& connection, Writes writes) {
  const absl::Time too_old = SteadyNow() - options_.patience;
  for (const auto& write :
       Extract(writes, [too_old](const Write& write) { return write.submitted < too_old; })) {
    write->done(InventoryBusy(FirstLock(*write)));
  }
  Writes blocked = TakeBlocked(connection, writes);
  CommitOrSplit(connection, std::move(writes), 0);
  if (!blocked.empty()) {
    // The oldest also queues for its lock in the database. Only looking could miss every gap in a busy
    // inventory.
    const Write& oldest = *blocked.front();
    Writes waiting = Extract(blocked, [&oldest](const Write& write) {
      return write.realm == oldest.realm && write.locks.inventory_ids == oldest.locks.inventory_ids;
    });
    PushAll(std::move(blocked), blocked_queue_);
    CommitOrSplit(connection, std::move(waiting), 0);
  }
  absl::SleepFor(absl::Milliseconds(2));
}

Writes Writer::TakeBlocked(Connection& connection, Writes& writes) {
  if (writes.empty()) return {};
  if (!connection.spans_realms() && SpansRealms(writes)) {
    Writes blocked, free;
    while (!writes.empty()) {
      Writes part = ExtractFirstRealm(writes);
      std::ranges::move(TakeBlocked(connection, part), std::back_inserter(blocked));
      std::ranges::move(part, std::back_inserter(free));
    }
    writes = std::move(free);
    return blocked;
  }
  const auto locked = FindLocked(connection, writes);
  // Even looking was blocked: the whole table is locked.
  if (absl::IsAborted(locked.status())) return std::exchange(writes, {});
  if (!locked.ok() || locked->empty()) return {};
  {
    const absl::Time now = SteadyNow();
    MutexLock lock(mutex_);
    absl::erase_if(locked_, [now](const auto& entry) { return entry.second < now; });
    for (const RealmAndId& id : *locked) locked_[id] = now + kAssumeLockedFor;
  }
  return Extract(writes, [&locked](const Write& write) {
    return std::any_of(
        write.locks.inventory_ids.begin(), write.locks.inventory_ids.end(),
        [&](absl::string_view id) { return locked->contains({write.realm, std::string(id)}); });
  });
}

bool Writer::NeedsLockedInventory(const Write& write) {
  MutexLock lock(mutex_);
  if (locked_.empty()) return false;
  for (const absl::string_view id : write.locks.inventory_ids) {
    const auto found = locked_.find({write.realm, std::string(id)});
    if (found == locked_.end()) continue;
    if (found->second > write.submitted) return true;
    locked_.erase(found);
  }
  return false;
}

}  // namespace lairkeep::inventory
