#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "common/server/gate.h"
#include "common/server/raw_service.h"

namespace lairkeep {

// gRPC's standard reflection service. The library's own would take in and parse a request of any size from
// anyone, and give each stream a thread.
class ReflectionService final : public RawService {
 public:
  // It lists the services of these full names, besides health and itself.
  ReflectionService(Gate& gate, std::vector<std::string> services);

 private:
  class Conversation;

  Gate& gate_;
  std::vector<std::string> services_;
  std::atomic<int> keyless_streams_ = 0;
};

}  // namespace lairkeep
