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

 private:
  // Whether it is one of the first since the loop last ran, which do not wait for it to run again.
  bool TakePromptPlace();
  void SendAlone(Attempt attempt);

  Link& link_;
  std::vector<Attempt> gathered_;
  size_t gathered_bytes_ = 0;
  int64_t last_poll_ = 0;
  int sent_promptly_ = 0;
};

}  // namespace lairkeep::client
