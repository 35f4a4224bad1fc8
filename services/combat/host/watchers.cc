#include "combat/host/watchers.h"

#include <algorithm>

#include "combat/host/errors.h"
#include "combat/host/limits.h"
#include "combat/sim/errors.h"
#include "combat/sim/limits.h"
#include "combat/store/history.h"
#include "common/base/status.h"

namespace lairkeep::combat::host {

absl::StatusOr<stored::EventList> ReadOldEvents(postgres::Connection& connection, const store::Key& key,
                                                int64_t epoch, int64_t after, int limit, size_t max_bytes) {
  absl::StatusOr<stored::EventList> list = store::ReadEvents(connection, key, after, limit, max_bytes);
  if (!list.ok()) return ContentionAsOutage(list.status());
  LK_ASSIGN_OR_RETURN(const std::optional<store::Lease> lease, store::ReadLease(connection, key));
  if (!lease) return EncounterPruned(key);
  // After a restore, these sequences may have no events, or another epoch's.
  if (lease->epoch != epoch || list->events().empty()) return EncounterMoved();
  return list;
}

void Watchers::Prefetch() const {
  for (const Watcher& watcher : watchers_) __builtin_prefetch(watcher.sink.get());
}

bool Watchers::Attended() const {
  return std::ranges::any_of(watchers_, [&](const Watcher& watcher) {
    return ledger_.IsRunBy(watcher.player_id, watcher.fence) && watcher.sink->answers_pings();
  });
}

void Watchers::Add(const v1::WatchEncounterRequest& request, std::shared_ptr<WatchSink> sink,
                   absl::Time now) {
  std::string player_id = sink->player_id();
  Watcher watcher{.sink = std::move(sink),
                  .player_id = std::move(player_id),
                  .fence = FenceOfReader(request),
                  .sequence = request.after_sequence(),
                  .pose_rate = request.pose_rate(),
                  .detail = request.full_poses() ? Detail::kFull : Detail::kPoses,
                  .sent_at = now};
  const bool resumes = request.epoch() != 0 || request.after_sequence() != 0;
  if (!resumes || !ledger_.Continues(request.epoch(), request.after_sequence())) {
    watcher.sequence = ledger_.log().last_sequence();
    watcher.pose_changes = ledger_.changes();
    v1::WatchEncounterResponse snapshot = Message(watcher, v1::WATCH_KIND_SNAPSHOT);
    ledger_.Describe(Detail::kFull, *snapshot.mutable_encounter());
    watcher.sink->Send(std::move(snapshot));
  } else if (watcher.sequence == ledger_.log().last_sequence()) {
    // With nothing to catch up on, this tells the watcher that it has resumed.
    watcher.sink->Send(Message(watcher, v1::WATCH_KIND_HEARTBEAT));
  }
  watchers_.push_back(std::move(watcher));
}

void Watchers::Serve(int64_t beat, absl::Time now) {
  for (size_t i = 0; i < watchers_.size();) {
    if (Serve(watchers_[i], beat, now)) {
      ++i;
    } else {
      std::swap(watchers_[i], watchers_.back());
      watchers_.pop_back();
    }
  }
}

bool Watchers::Serve(Watcher& watcher, int64_t beat, absl::Time now) {
  if (watcher.sink->gone()) return false;
  const absl::Status status =
      ledger_.ShownTo(watcher.player_id) ? SendEvents(watcher, now) : EncounterNotFound(ledger_.key());
  if (!status.ok()) {
    Close(watcher, status);
    return false;
  }
  if (watcher.sequence < ledger_.log().last_sequence()) return true;
  if (ledger_.fight().over()) {
    v1::WatchEncounterResponse last = Message(watcher, v1::WATCH_KIND_CLOSING);
    last.set_reason(std::string(sim::EncounterOver(ledger_.fight().status()).message()));
    ledger_.Describe(Detail::kFull, *last.mutable_encounter());
    watcher.sink->Close(std::move(last), absl::OkStatus());
    return false;
  }
  const int64_t period = beat * watcher.pose_rate / kTicksPerSecond;
  const bool poses_due =
      watcher.pose_rate > 0 && period != watcher.pose_period && ledger_.changes() != watcher.pose_changes;
  if ((!poses_due && now < watcher.sent_at + heartbeat_) || !watcher.sink->HasRoom()) return true;
  if (poses_due) {
    SendPoses(watcher);
    watcher.pose_period = period;
    watcher.pose_changes = ledger_.changes();
  } else {
    watcher.sink->Send(Message(watcher, v1::WATCH_KIND_HEARTBEAT));
  }
  watcher.sent_at = now;
  return true;
}

void Watchers::SendPoses(Watcher& watcher) const {
  // Making and freeing its actors would cost more than all else.
  thread_local v1::WatchEncounterResponse message;
  message.set_kind(v1::WATCH_KIND_POSES);
  message.set_epoch(ledger_.epoch());
  message.set_sequence(watcher.sequence);
  ledger_.Describe(watcher.detail, *message.mutable_encounter());
  watcher.sink->SendPoses(message);
}

absl::Status Watchers::SendEvents(Watcher& watcher, absl::Time now) {
  while (watcher.sequence < ledger_.log().last_sequence() && watcher.sink->HasRoom()) {
    LK_ASSIGN_OR_RETURN(stored::EventList list, NextEvents(watcher));
    if (list.events().empty()) break;
    watcher.sequence = list.events().rbegin()->sequence();
    v1::WatchEncounterResponse message = Message(watcher, v1::WATCH_KIND_EVENTS);
    message.mutable_events()->Swap(list.mutable_events());
    watcher.sink->Send(std::move(message));
    watcher.sent_at = now;
  }
  return absl::OkStatus();
}

absl::StatusOr<stored::EventList> Watchers::NextEvents(Watcher& watcher) {
  if (watcher.fetch != nullptr) {
    if (!watcher.fetch->done) return stored::EventList();
    return std::move(std::exchange(watcher.fetch, nullptr)->events);
  }
  if (ledger_.log().HoldsAllAfter(watcher.sequence)) {
    return ledger_.log().After(watcher.sequence, kMaxEventsPerMessage, kMaxEventBytesPerMessage);
  }
  watcher.fetch = std::make_shared<Fetch>();
  const int count = static_cast<int>(
      std::min<int64_t>(kMaxEventsPerMessage, ledger_.log().last_dropped() - watcher.sequence));
  LK_RETURN_IF_ERROR(
      workers_.Submit([fetch = watcher.fetch, count, key = ledger_.key(), epoch = ledger_.epoch(),
                       after = watcher.sequence](postgres::Connection& connection) {
        fetch->events = ReadOldEvents(connection, key, epoch, after, count, kMaxEventBytesPerMessage);
        fetch->done = true;
      }));
  return stored::EventList();
}

v1::WatchEncounterResponse Watchers::Message(const Watcher& watcher, v1::WatchKind kind) const {
  v1::WatchEncounterResponse message;
  message.set_kind(kind);
  message.set_epoch(ledger_.epoch());
  message.set_sequence(watcher.sequence);
  return message;
}

void Watchers::Close(Watcher& watcher, const absl::Status& reason) const {
  watcher.sink->Close(Message(watcher, v1::WATCH_KIND_CLOSING), reason);
}

void Watchers::CloseAll(const absl::Status& reason) {
  for (Watcher& watcher : watchers_) Close(watcher, reason);
  watchers_.clear();
}

}  // namespace lairkeep::combat::host
