#include "tools/demo/demo.h"

#include <iostream>

#include "common/base/status.h"
#include "tools/cli/subcommands.h"

namespace lairkeep::cli {

void AddDemo(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("demo", "Watch bots fight a boss through the running services");
  const auto options = std::make_shared<combat::DemoOptions>();
  command.option_defaults()->always_capture_default();
  command.add_option("--inventory-address", options->inventory_address, "The Inventory service");
  command.add_option("--combat-address", options->combat_address, "The Combat service");
  command.add_option("--boss", options->boss_id, "The boss's id");
  command.add_option("--seed", options->seed, "The same seed gives the same fight; 0 picks one");
  command.add_option("--speed", options->speed, "1 is real time; 0 does not wait")
      ->check(CLI::Range(0.0, 1000.0));
  command.add_flag("--fight-only", options->fight_only, "Leave no trades for the console to show");
  command.add_flag("--lose-loot", options->lose_loot,
                   "Leave undeliverable loot, as it does anyway with no --key. This raises an alert");
  const auto access = std::make_shared<AccessFlags>();
  access->AddTo(command);
  OnRun(command, [options, access]() -> absl::Status {
    LK_RETURN_IF_ERROR(access->To(options->combat_address).status());
    LK_ASSIGN_OR_RETURN(options->access, access->To(options->inventory_address));
    return combat::RunDemo(*options, ExplainUnreachable, std::cout);
  });
}

}  // namespace lairkeep::cli
