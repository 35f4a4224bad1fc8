#include "tools/import/grant.h"

#include <iostream>
#include <memory>

#include "tools/cli/subcommands.h"

namespace lairkeep::cli {

void AddGrant(CLI::App& app) {
  CLI::App& command =
      *app.add_subcommand("grant", "Give items to all owners or to a list, once each; safe to run again");
  const auto grant = std::make_shared<inventory::GrantOptions>();
  const auto service = std::make_shared<ServiceFlags>(ServiceFlags::OfInventory());
  const auto all = std::make_shared<bool>(false);
  command.add_option("NAME", grant->name, "An owner gets a grant of this name only once: outage-2027-03-01")
      ->required();
  command.add_option("ITEMS", grant->items, "What each owner gets: gold=500 potion=3")->required();
  CLI::Option* to_all = command.add_flag("--all", *all, "To every owner of the realm");
  command.add_option("--owners-file", grant->owners_path, "To the owners in this file, one id on each line")
      ->type_name("FILE")
      ->excludes(to_all);
  command.add_option("--reason", grant->reason, "Kept in the history, and hidden from players")->required();
  command.add_option("--public-reason", grant->public_reason, "Kept in the history, and shown to players");
  command.add_option("--realm", grant->realm, "The world or season")->capture_default_str();
  command
      .add_option("--inventories", grant->inventory_pattern,
                  "Only into inventories whose ids match this: '*-bag'")
      ->type_name("PATTERN");
  command.add_flag("--to-accounts", grant->to_accounts, "To accounts' stashes, in place of their characters");
  command.add_option("--source", grant->source, "What the item's supply counts it under")
      ->capture_default_str();
  command.add_flag("--dry-run", grant->dry_run, "Print who would get what and where, but give nothing");
  command.add_flag("--verbose", grant->verbose, "Print a line for every owner");
  service->AddTo(command);
  OnRun(command, [grant, service, all] {
    if (!*all && grant->owners_path.empty()) throw CLI::RequiredError("--all or --owners-file");
    return service->Use([&](const Endpoint& endpoint) {
      grant->service = endpoint;
      return inventory::RunGrant(*grant, std::cout, std::cerr);
    });
  });
}

}  // namespace lairkeep::cli
