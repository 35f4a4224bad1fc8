#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "absl/container/inlined_vector.h"
#include "combat/host/ledger.h"
#include "common/postgres/workers.h"
#include "lairkeep/combat/v1/combat_service.pb.h"

namespace lairkeep::combat::host {

// A watcher's stream. Any thread; nothing blocks.
class WatchSink {
 public:
  virtual ~WatchSink() = default;

  // Empty for a game server.
  virtual const std::string& player_id() const = 0;
  virtual bool gone() const = 0;
  virtual bool answers_pings() const = 0;
  virtual bool HasRoom() = 0;
  virtual void Send(v1::WatchEncounterResponse message) = 0;
  // The same, but it keeps nothing of the message, which it may change.
  virtual void SendPoses(v1::WatchEncounterResponse& message) = 0;
  virtual void Close(v1::WatchEncounterResponse last, const absl::Status& status) = 0;
};

// One fight's watchers. Each is only a cursor: nothing is queued for one that has no room, and one that falls
// behind the event log reads from the database. It belongs to the fight's thread.
class Watchers {
 public:
  Watchers(const Ledger& ledger, postgres::Workers& workers, absl::Duration heartbeat)
      : ledger_(ledger), workers_(workers), heartbeat_(heartbeat) {}

  bool empty() const { return watchers_.empty(); }
  // Asks for the memory that serving them will read.
  void Prefetch() const;
  // Whether someone who runs the fight watches it, and answers pings.
  bool Attended() const;

  // These two show the ledger, so it must not be held.
  void Add(const v1::WatchEncounterRequest& request, std::shared_ptr<WatchSink> sink, absl::Time now);
  void Serve(int64_t beat, absl::Time now);

  void CloseAll(const absl::Status& reason);

 private:
  // Written by a worker, then read here once it is done.
  struct Fetch {
    std::atomic<bool> done = false;
    absl::StatusOr<stored::EventList> events;
  };

  struct Watcher {
    std::shared_ptr<WatchSink> sink;
    std::string player_id;
    int64_t fence = 0;
    int64_t sequence = 0;
    int32_t pose_rate = 0;
    Detail detail = Detail::kPoses;
    int64_t pose_period = -1;   // In which the last poses were sent.
    int64_t pose_changes = -1;  // The ledger's count then.
    absl::Time sent_at;
    std::shared_ptr<Fetch> fetch;
  };

  // False once the watcher is closed.
  bool Serve(Watcher& watcher, int64_t beat, absl::Time now);
  void SendPoses(Watcher& watcher) const;
  absl::Status SendEvents(Watcher& watcher, absl::Time now);
  // No events while the database has yet to answer.
  absl::StatusOr<stored::EventList> NextEvents(Watcher& watcher);
  v1::WatchEncounterResponse Message(const Watcher& watcher, v1::WatchKind kind) const;
  void Close(Watcher& watcher, const absl::Status& reason) const;

  const Ledger& ledger_;
  postgres::Workers& workers_;
  const absl::Duration heartbeat_;
  absl::InlinedVector<Watcher, 1> watchers_;
};

// Saved events that the log of `epoch` no longer holds: at least one, or an error.
absl::StatusOr<stored::EventList> ReadOldEvents(postgres::Connection& connection, const store::Key& key,
                                                int64_t epoch, int64_t after, int limit, size_t max_bytes);

}  // namespace lairkeep::combat::host
