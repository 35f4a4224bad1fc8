// What `lairkeep bench` does. Each run makes a realm of its own, and leaves its data there.
#pragma once

#include <ostream>
#include <string>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "common/channel/endpoint.h"

namespace lairkeep::load {

struct InventoryBench {
  absl::Duration duration = absl::Seconds(10);
  int bags = 10'000;
  int stacks = 10;
  std::string item = "gold";
  std::string filler = "sword";
  int callers = 256;
  int rate = 0;
  int batch = 0;
  bool omit_inventory = false;
  bool watch = false;
  bool through_client = false;
};

struct CombatBench {
  absl::Duration duration = absl::Seconds(10);
  int fights = 100;
  bool batch = false;
};

// After printing the figures, they give the first failure of any call. A refusal as overload is none.
absl::Status RunBench(const Endpoint& service, const InventoryBench& bench, std::ostream& out);
absl::Status RunBench(const Endpoint& service, const CombatBench& bench, std::ostream& out);

// "bench-" and random digits.
std::string NewRealm();

}  // namespace lairkeep::load
