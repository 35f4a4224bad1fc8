#include <iostream>

#include "tools/cli/subcommands.h"
#include "tools/import/owners.h"
#include "tools/inspect/support.h"

namespace lairkeep::cli {

void AddInventory(CLI::App& app) {
  CLI::App& group =
      *app.add_subcommand("inventory", "Look into, import and export the inventories of a running service");
  group.require_subcommand(1);
  const auto query = std::make_shared<inventory::SupportQuery>(inventory::SupportQuery{.realm = "default"});
  const auto service = std::make_shared<ServiceFlags>(ServiceFlags::OfInventory());
  const auto add = [&](const std::string& name, const std::string& help, auto print) -> CLI::App& {
    CLI::App& command = *group.add_subcommand(name, help);
    command.add_option("ID", query->inventory_id, "The inventory")->required();
    service->AddTo(command);
    command.add_option("--realm", query->realm, "The world or season")->capture_default_str();
    OnRun(command, [query, service, print] {
      return service->Use([&](const Endpoint& endpoint) {
        query->service = endpoint;
        return print(*query, std::cout);
      });
    });
    return command;
  };
  add("show", "Print what it holds", inventory::PrintInventory);
  CLI::App& history = add("history", "Print its changes, oldest first", inventory::PrintHistory);
  history.add_option("--after-version", query->after_version, "Only the changes after this version");
  history.add_option("--item", query->item_id, "Only the changes that involve this item");

  const auto file = std::make_shared<inventory::OwnerFile>();
  const auto add_for_file = [&](const std::string& name, const std::string& help, auto run) -> CLI::App& {
    CLI::App& command = *group.add_subcommand(name, help);
    service->AddTo(command);
    command.add_option("--realm", file->realm, "The world or season")->capture_default_str();
    OnRun(command, [file, service, run] {
      return service->Use([&](const Endpoint& endpoint) {
        file->service = endpoint;
        return run(*file, std::cout, std::cerr);
      });
    });
    return command;
  };
  CLI::App& import = add_for_file("import", "Create owners' inventories from JSON lines; safe to run again",
                                  inventory::ImportOwners);
  import.add_option("FILE", file->path, "One owner on each line")->required();
  import.add_option("--reason", file->reason, "For the inventories' history")->capture_default_str();
  add_for_file("export", "Write a realm's inventories as JSON lines", inventory::ExportOwners)
      .add_option("FILE", file->path, "Where to; standard output unless given");
}

}  // namespace lairkeep::cli
