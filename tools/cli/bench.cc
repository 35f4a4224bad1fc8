#include <iostream>

#include "tools/cli/subcommands.h"
#include "tools/load/report.h"

namespace lairkeep::cli {
namespace {

// Adds `bench <name>` with the flags that both services' loads have.
template <typename Bench>
CLI::App& AddLoad(CLI::App& bench, const std::string& name, const std::string& help, ServiceFlags flags,
                  const std::shared_ptr<Bench>& options) {
  CLI::App& command = *bench.add_subcommand(name, help);
  command.option_defaults()->always_capture_default();
  const auto service = std::make_shared<ServiceFlags>(std::move(flags));
  service->AddTo(command);
  AddDuration(command, "--duration", options->duration, "How long to measure");
  OnRun(command, [service, options] {
    return service->Use(
        [&](const Endpoint& endpoint) { return load::RunBench(endpoint, *options, std::cout); });
  });
  return command;
}

void AddBenchInventory(CLI::App& bench) {
  const auto options = std::make_shared<load::InventoryBench>();
  CLI::App& command = AddLoad(bench, "inventory", "Pick up and consume items in many bags",
                              ServiceFlags::OfInventory(), options);
  command.add_option("--bags", options->bags, "How many to create")->check(CLI::Range(1, 1'000'000));
  command.add_option("--stacks", options->stacks, "In each bag")->check(CLI::Range(1, 1'000));
  command.add_option("--item", options->item, "What is picked up and consumed; it must stack to 1,000,000");
  command.add_option("--filler", options->filler, "What the other slots hold; it should not stack");
  command.add_option("--callers", options->callers, "The most calls in progress")
      ->check(CLI::Range(1, 50'000));
  command.add_option("--rate", options->rate, "Calls a second; 0 is as many as are answered")
      ->check(CLI::Range(0, 1'000'000));
  command.add_option("--batch", options->batch, "Transactions in each BatchTransact; 0 makes single calls")
      ->check(CLI::Range(0, 500));
  command.add_flag("--omit-inventory", options->omit_inventory, "Leave the inventory out of replies");
  command
      .add_flag("--through-client", options->through_client, "Make the single calls through the C++ client")
      ->excludes("--batch");
  command.add_flag("--watch", options->watch, "Also watch every bag");
}

}  // namespace

void AddBench(CLI::App& app) {
  CLI::App& bench =
      *app.add_subcommand("bench", "Load a running service, in a new realm, and print how it did");
  bench.require_subcommand(1);
  AddBenchInventory(bench);
  const auto options = std::make_shared<load::CombatBench>();
  CLI::App& combat =
      AddLoad(bench, "combat", "Play and watch many real-time fights", ServiceFlags::OfCombat(), options);
  combat.add_option("--fights", options->fights, "How many at once")->check(CLI::Range(1, 50'000));
  combat.add_flag("--batch", options->batch, "Use BatchSubmitInputs and WatchEncounters");
}

}  // namespace lairkeep::cli
