// Which faults come when. It depends on the seed alone.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tests/faults/clients/dice.h"

namespace lairkeep::faults {

enum class Target { kInventory, kCombat, kPostgres, kClock, kClient };

enum class Harm {
  // To one replica of a service.
  kKill,
  kFreeze,
  kTerminate,
  kCutCallers,
  kStallCallers,
  kCutDatabase,
  kStallDatabase,
  kLoseCommit,
  kLoseCommitAnswer,
  // To PostgreSQL.
  kCrash,
  kPromote,
  kStallReplication,
  kCancelCommits,
  kRestoreDump,
  // To its clock.
  kJumpAhead,
  kJumpBack,
  // By a client.
  kEraseAmongRetries,
  kWriteWithoutIds,
};

struct FaultKind {
  std::string name;
  Target target;
  Harm harm;
};

std::vector<FaultKind> AllFaultKinds();

struct Fault {
  FaultKind kind;
  absl::Duration delay;  // After the fault before it.
  absl::Duration hold;   // The least that it lasts.
};

// Faults that overlap, at most one for each target. A restore comes alone.
struct Round {
  std::optional<Fault> combat;
  std::optional<Fault> inventory;
  std::optional<Fault> postgres;
  std::optional<Fault> clock;
  std::optional<Fault> client;
  int combat_victim = 0;
  int inventory_victim = 0;
};

// Deals each target's kinds like a deck of cards, so that all have come before any comes again.
class Schedule {
 public:
  Schedule(std::vector<FaultKind> kinds, uint64_t seed) : kinds_(std::move(kinds)), dice_(seed) {}

  Round Next();

 private:
  std::optional<Fault> Draw(Target target);

  const std::vector<FaultKind> kinds_;
  Dice dice_;
  std::vector<FaultKind> decks_[5];
  int rounds_ = 0;
};

}  // namespace lairkeep::faults
