#pragma once

#include <cstdint>
#include <deque>
#include <string>

#include "absl/strings/string_view.h"
#include "combat/store/stored.pb.h"

namespace lairkeep::combat::host {

// A fight's latest events. Whatever it no longer holds is in the database.
class EventLog {
 public:
  explicit EventLog(int64_t last_sequence) : last_sequence_(last_sequence) {}

  // Takes the events out of `list`, and returns their size in bytes.
  size_t Append(stored::EventList& list);

  int64_t last_sequence() const { return last_sequence_; }
  int64_t last_dropped() const { return last_sequence_ - std::ssize(events_); }
  bool HoldsAllAfter(int64_t sequence) const { return sequence >= last_dropped(); }
  // Needs HoldsAllAfter(sequence). It stops at `limit` events, or once past `max_bytes`.
  stored::EventList After(int64_t sequence, int limit, size_t max_bytes) const;

  // Of the last event, if it is still here.
  absl::string_view last_reason() const {
    return events_.empty() ? absl::string_view() : events_.back().reason();
  }

  size_t unsaved_bytes() const { return unsaved_.size(); }
  // As a stored::EventList.
  std::string TakeUnsaved() { return std::exchange(unsaved_, {}); }
  // Lets go of all but the latest of the events up to `saved_sequence`.
  void Trim(int64_t saved_sequence);

 private:
  std::deque<v1::Event> events_;
  int64_t last_sequence_;
  std::string unsaved_;
};

}  // namespace lairkeep::combat::host
