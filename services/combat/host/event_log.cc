#include "combat/host/event_log.h"

#include "combat/host/limits.h"

namespace lairkeep::combat::host {

size_t EventLog::Append(stored::EventList& list) {
  list.AppendToString(&unsaved_);
  const size_t bytes = list.GetCachedSize();
  for (v1::Event& event : *list.mutable_events()) {
    last_sequence_ = event.sequence();
    events_.push_back(std::move(event));
  }
  list.Clear();
  return bytes;
}

stored::EventList EventLog::After(int64_t sequence, int limit, size_t max_bytes) const {
  stored::EventList list;
  size_t bytes = 0;
  for (auto event = events_.end() - (last_sequence_ - sequence);
       event != events_.end() && list.events_size() < limit && bytes < max_bytes; ++event) {
    bytes += event->ByteSizeLong();
    *list.add_events() = *event;
  }
  return list;
}

void EventLog::Trim(int64_t saved_sequence) {
  while (events_.size() > kRecentEvents && events_.front().sequence() <= saved_sequence) events_.pop_front();
}

}  // namespace lairkeep::combat::host
