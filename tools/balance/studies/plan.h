// Which fights a study plays.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "combat/sim/definition.h"
#include "lairkeep/combat/v1/encounter.pb.h"

namespace lairkeep::combat::balance {

inline constexpr int kMaxRuns = 1'000'000;
inline constexpr int kMaxThreads = 256;
inline constexpr int kMaxPotions = 10'000;
inline constexpr int kMaxLatencyMs = 2'000;
inline constexpr size_t kMaxArenaFileBytes = 1 << 20;

struct Plan {
  int runs = 1'000;
  int64_t seed = 1;
  int players = 4;  // Counts only if the arena has none.
  // Dealt out to the bots in turn. If there are none, the party has the usual share of each role.
  std::vector<std::string> classes;
  double skill = 0.5;
  int potions = 3;  // For each bot.
  int time_limit_seconds = 600;
  int latency_ms = 0;  // Each bot's round trip.
  v1::Setup arena;     // Its players, obstacles, and the boss's position and yaw.
};

// Of the plan's numbers. Fight::Create checks the arena.
absl::Status CheckPlan(const Plan& plan);

// From a Setup as JSON.
absl::StatusOr<v1::Setup> ParseArena(absl::string_view json);

// Whether the boss file has classes, if the plan names any. Fight::Create checks their names.
absl::Status CheckClasses(const Definition& definition, const Plan& plan);

int PartySize(const Plan& plan);

// One tank from three players and two from six, and a healer for every four. Classes of one role take turns.
std::string UsualClass(const Definition& definition, int index, int players);

// The first run has the plan's own seed, so a plan of one run with this seed plays the same fight. Plans with
// near seeds share no fight.
int64_t SeedOfRun(const Plan& plan, int run);

// Whoever has no height in the arena stands on the boss's floor, which is at 0 unless the boss has one.
v1::Setup SetupOfRun(const Definition& definition, const Plan& plan, int run);

}  // namespace lairkeep::combat::balance
