#include "tests/faults/run/schedule.h"

#include <algorithm>

namespace lairkeep::faults {

std::vector<FaultKind> AllFaultKinds() {
  std::vector<FaultKind> kinds = {{"postgres-crash", Target::kPostgres, Harm::kCrash},
                                  {"postgres-promote", Target::kPostgres, Harm::kPromote},
                                  {"postgres-stall-replication", Target::kPostgres, Harm::kStallReplication},
                                  {"postgres-cancel-commits", Target::kPostgres, Harm::kCancelCommits},
                                  {"postgres-restore-dump", Target::kPostgres, Harm::kRestoreDump},
                                  {"clock-ahead", Target::kClock, Harm::kJumpAhead},
                                  {"clock-back", Target::kClock, Harm::kJumpBack},
                                  {"erase-among-retries", Target::kClient, Harm::kEraseAmongRetries},
                                  {"write-without-ids", Target::kClient, Harm::kWriteWithoutIds}};
  const std::pair<std::string, Harm> to_replicas[] = {{"kill", Harm::kKill},
                                                      {"freeze", Harm::kFreeze},
                                                      {"terminate", Harm::kTerminate},
                                                      {"cut-callers", Harm::kCutCallers},
                                                      {"stall-callers", Harm::kStallCallers},
                                                      {"cut-database", Harm::kCutDatabase},
                                                      {"stall-database", Harm::kStallDatabase},
                                                      {"lose-commit", Harm::kLoseCommit},
                                                      {"lose-commit-answer", Harm::kLoseCommitAnswer}};
  for (const auto& [name, harm] : to_replicas) {
    kinds.push_back({"inventory-" + name, Target::kInventory, harm});
    kinds.push_back({"combat-" + name, Target::kCombat, harm});
  }
  return kinds;
}

Round Schedule::Next() {
  // Half of the rounds leave the database up, or the clients would get little done. With one kind, each has
  // it.
  const auto every = [&](int rounds, Target target) {
    return rounds_ % rounds == 0 || kinds_.size() == 1 ? Draw(target) : std::nullopt;
  };
  ++rounds_;
  Round round{.postgres = every(2, Target::kPostgres),
              .combat_victim = dice_.Roll(0, 1),
              .inventory_victim = dice_.Roll(0, 1)};
  if (round.postgres && round.postgres->kind.harm == Harm::kRestoreDump) return round;
  round.combat = Draw(Target::kCombat);
  round.inventory = Draw(Target::kInventory);
  round.clock = every(3, Target::kClock);
  round.client = every(3, Target::kClient);
  return round;
}

std::optional<Fault> Schedule::Draw(Target target) {
  std::vector<FaultKind>& deck = decks_[static_cast<int>(target)];
  if (deck.empty()) {
    std::ranges::copy_if(kinds_, std::back_inserter(deck),
                         [&](const FaultKind& kind) { return kind.target == target; });
  }
  if (deck.empty()) return std::nullopt;
  const auto card = deck.begin() + dice_.Roll(0, static_cast<int>(deck.size()) - 1);
  // Now and then for longer than a statement may take, so that the services give up on commits that then
  // land.
  const bool long_stall = target == Target::kPostgres && card->harm != Harm::kCrash && dice_.OneIn(4);
  Fault fault{*card, dice_.Milliseconds(0, 200),
              long_stall ? absl::Seconds(5) : dice_.Milliseconds(200, 1'500)};
  deck.erase(card);
  return fault;
}

}  // namespace lairkeep::faults
