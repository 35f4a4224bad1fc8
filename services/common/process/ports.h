#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace lairkeep {

struct ListenAddress {
  std::string host;
  int port = 0;
  bool loopback = false;
};

// Reads HOST:PORT and checks that it can be bound now. For port 0, it gives one that is free.
absl::StatusOr<ListenAddress> ProbeListenAddress(const std::string& address);

// Brackets the host of HOST:PORT if it is a bare IPv6 address, as a template that fills in a pod's gives.
std::string WithBrackets(const std::string& address);

}  // namespace lairkeep
