// Plays each boss's long fight under each version of the rules, and fails unless it ends in the pinned hash.
// scripts/check-determinism.sh builds this with each compiler.
#include <iostream>

#include "tests/combat/harness/party.h"

// NOLINTNEXTLINE(bugprone-exception-escape): an exception is a failure, and says why.
int main() {
  namespace test = lairkeep::combat::test;
  int status = 0;
  for (const std::string& boss : test::ShippedBosses()) {
    for (int32_t version = 1; version <= lairkeep::combat::kNewestRules; ++version) {
      const auto end = test::PlayLongFight(boss, version).fight.Checkpoint();
      std::cout << "  " << boss << ", version " << version << ": " << end.tick() << " ticks, hash "
                << end.hash();
      if (end.hash() != test::PinnedHash(boss, version)) {
        std::cout << ", but the pinned hash is " << test::PinnedHash(boss, version);
        status = 1;
      }
      std::cout << "\n";
    }
  }
  return status;
}
