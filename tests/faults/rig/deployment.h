#pragma once

#include <array>
#include <string>

#include "tests/faults/rig/postgres_pair.h"
#include "tests/faults/rig/replica.h"
#include "tests/support/expect.h"
#include "tests/support/operator.h"

namespace lairkeep::faults {

// How far the database's clock is set forward or back.
inline constexpr absl::Duration kClockJump = absl::Hours(365 * 24);

struct DeploymentOptions {
  std::string binary = "lairkeep";  // This word stands for the one of this build.
  bool default_timing = false;      // Otherwise leases and waits are short, so that more faults fit in a run.
};

// Two Inventory and two Combat processes over a migrated PostgresPair, all on loopback. Each Combat replica
// calls the Inventory replica of its own index.
struct Deployment {
  explicit Deployment(DeploymentOptions chosen = {});

  std::array<Replica*, 4> replicas() { return {&inventory[0], &inventory[1], &combat[0], &combat[1]}; }
  // Where the replicas' new database connections go; 0 is nowhere.
  void RouteDatabaseTo(int port);
  // Runs a command of the binary against the primary.
  test::Finished RunOnDatabase(const std::string& subcommand) const;

  const DeploymentOptions options;
  PostgresPair postgres;
  test::Proxy operator_link{postgres.port()};  // It follows the primary.
  const postgres::Database database =
      test::Must(postgres::Database::Parse(postgres.Url(operator_link.port())));
  const test::DatabaseClock clock{database};
  std::array<Replica, 2> inventory{Replica("inventory-0"), Replica("inventory-1")};
  std::array<Replica, 2> combat{Replica("combat-0"), Replica("combat-1")};
};

}  // namespace lairkeep::faults
