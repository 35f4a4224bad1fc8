#include "tests/faults/rig/deployment.h"

#include "absl/strings/match.h"
#include "tests/faults/rig/patience.h"

namespace lairkeep::faults {

Deployment::Deployment(DeploymentOptions chosen) : options(std::move(chosen)) {
  if (const test::Finished migration = RunOnDatabase("migrate"); migration.exit_code != 0)
    throw std::runtime_error("cannot migrate: " + migration.output);
  RouteDatabaseTo(postgres.port());
  for (size_t i = 0; i < inventory.size(); ++i) {
    inventory[i].Start({options.binary, "serve", "inventory", "--database-url",
                        postgres.Url(inventory[i].database().port()), "--heartbeat", "1s"});
    // A client on a starved machine may retry for longer than the default retention.
    std::vector<std::string> command = {options.binary, "serve", "combat", "--answer-retention", "1h"};
    command.insert(command.end(),
                   {"--database-url", postgres.Url(combat[i].database().port()), "--inventory-address",
                    inventory[i].address(), "--advertise-address", combat[i].address()});
    if (!options.default_timing) {
      command.insert(command.end(),
                     {"--lease", "1s", "--save-interval", "300ms", "--max-wait", "2s", "--heartbeat", "1s"});
    }
    combat[i].Start(std::move(command));
  }
}

void Deployment::RouteDatabaseTo(int port) {
  operator_link.Retarget(port);
  for (Replica* replica : replicas()) replica->database().Retarget(port);
}

test::Finished Deployment::RunOnDatabase(const std::string& subcommand) const {
  test::Finished finished;
  AwaitThat(subcommand + " reaches the database", [&] {
    finished =
        test::RunProgram({options.binary, subcommand, "--database-url", postgres.Url(postgres.port())});
    return !absl::StrContains(finished.output, "DATABASE_UNAVAILABLE");
  });
  return finished;
}

}  // namespace lairkeep::faults
