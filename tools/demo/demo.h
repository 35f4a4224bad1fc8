#pragma once

#include <cstdint>
#include <ostream>
#include <string>

#include "absl/status/status.h"
#include "common/channel/endpoint.h"

namespace lairkeep::combat {

struct DemoOptions {
  Endpoint EndpointAt(const std::string& address) const {
    Endpoint endpoint = access;
    endpoint.address = address;
    return endpoint;
  }

  std::string inventory_address = "127.0.0.1:50051";
  std::string combat_address = "127.0.0.1:50052";
  Endpoint access;  // How to be let in at both. Its address does not count.
  std::string boss_id = "grux";
  int64_t seed = 1;
  double speed = 2;  // Seconds of the fight for each real second; 0 does not wait.
  bool fight_only = false;
  // Even if the services have keys, and so may have alerts too.
  bool lose_loot = false;
};

// Rewords the result of a call to the service at `address`, for a person.
using ExplainError = absl::Status (*)(const absl::Status& status, const std::string& address);

// Plays a game server with a party of bots, through the running services, and tells the fight and the loot's
// arrival. Each run makes its own bags and fight, in the realm "demo". The same seed gives the same fight.
absl::Status RunDemo(const DemoOptions& options, ExplainError explain, std::ostream& out);

}  // namespace lairkeep::combat
