// Load for the Combat service.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "common/channel/endpoint.h"
#include "tools/load/driver.h"

namespace lairkeep::load {

// Real-time fights of four players against Grux. Each has a watcher that takes ten poses a second, and gets
// five SubmitInputs calls a second, in which every player moves and one hits the boss.
struct Fights {
  // One that holds no fights yet.
  std::string realm;
  int count = 1'000;
  absl::Duration warm_up = absl::Seconds(1);
  absl::Duration duration = absl::Seconds(10);
  // In place of five calls a second for each fight. Its warm-up and duration hold too.
  std::optional<Pace> inputs;
  // The calls share them evenly.
  int connections = 1;
  // Each game server has 300 fights, one WatchEncounters, and one BatchSubmitInputs in each of 30 frames a
  // second.
  bool batch = false;
};

struct FightTally {
  // Lines for a person.
  std::string Summary() const;

  // Fights that the service refused as too many take no further part.
  Tally creations;
  Tally inputs;
  // For each pose: how much later it reached its watcher than the clock says it should have, going by the
  // promptest of that fight. So it counts late ticks, lost ticks and slow delivery.
  Samples lateness;
};

// Creates the fights, plays them, and ends them.
absl::StatusOr<FightTally> PlayFights(const Endpoint& service, const Fights& fights);

}  // namespace lairkeep::load
