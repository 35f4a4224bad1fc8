#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "client/attempt.h"

namespace lairkeep::client {

class Link;

// Sends one service's attempts. Those that are ready together go in one BatchCall.
class Sender {
 public:
  explicit Sender(Link& link) : link_(link) {}

  void Send(Attempt attempt);
  // Sends those that have been gathered.
  void Flush();
  // Once for each attempt, as it ends.
  void NoteEnd() { --in_progress_; }

 private:
  // Whether it goes without waiting for the loop to run again.
  bool TakePromptPlace();
  void SendAlone(Attempt attempt);

  Link& link_;
  std::vector<Attempt> gathered_;
  size_t gathered_bytes_ = 0;
  int64_t last_poll_ = -1;

  int in_progress_ = 0;
};

}  // namespace lairkeep::client
