#include <iostream>
#include <memory>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/base/files.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/channel/channel.h"
#include "common/text/decode.h"
#include "common/yaml/limits.h"
#include "inventory/economy/read.h"
#include "lairkeep/inventory/v1/inventory_service.grpc.pb.h"
#include "tools/cli/command.h"
#include "tools/cli/subcommands.h"
#include "tools/inspect/odds.h"

namespace lairkeep::cli {
namespace {

using inventory::v1::InventoryService;

struct EconomyFlags {
  ServiceFlags service = ServiceFlags::OfInventory();
  std::string path;
  std::string table;
  std::string reason;
  bool dry_run = false;
};

struct CheckedEconomy {
  std::shared_ptr<inventory::Economy> economy;
  std::string text;  // In UTF-8.
};

// Prints every diagnostic.
absl::StatusOr<CheckedEconomy> CheckEconomyFile(const std::string& path) {
  LK_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, yaml::kMaxFileBytes));
  inventory::EconomyFile file = inventory::ReadEconomy(bytes);
  for (const yaml::Diagnostic& diagnostic : file.diagnostics)
    std::cerr << Printable(diagnostic.Format(path)) << '\n';
  if (file.economy == nullptr) return absl::InvalidArgumentError(path + " has errors");
  return CheckedEconomy{std::move(file.economy), DecodeText(bytes).text};
}

absl::Status CheckEconomy(const EconomyFlags& flags) {
  LK_ASSIGN_OR_RETURN(const CheckedEconomy file, CheckEconomyFile(flags.path));
  std::cout << Printable(flags.path) << ": " << file.economy->exchanges.size() << " exchanges and "
            << file.economy->tables.size() << " loot tables, with no errors\n";
  return absl::OkStatus();
}

absl::Status PutEconomy(const EconomyFlags& flags) {
  LK_ASSIGN_OR_RETURN(CheckedEconomy file, CheckEconomyFile(flags.path));
  inventory::v1::PutEconomyRequest request;
  request.set_text(std::move(file.text));
  request.set_reason(flags.reason);
  request.set_dry_run(flags.dry_run);
  return flags.service.Use([&](const Endpoint& endpoint) -> absl::Status {
    const auto response =
        Call(*InventoryService::NewStub(OpenChannel(endpoint)), &InventoryService::Stub::PutEconomy, request);
    if (TokenOf(response.status()) == "INVALID_ECONOMY") {
      // The service knows the file as "text".
      for (const absl::string_view line :
           absl::StrSplit(absl::StripPrefix(response.status().message(), "INVALID_ECONOMY: "), '\n'))
        std::cerr << Printable(absl::StartsWith(line, "text:") ? absl::StrCat(flags.path, line.substr(4))
                                                               : line)
                  << '\n';
      return absl::InvalidArgumentError(flags.path + " has errors");
    }
    LK_RETURN_IF_ERROR(response.status());
    std::cout << "the economy "
              << (!response->changed() ? "is unchanged at"
                  : flags.dry_run      ? "would change from"
                                       : "is now at")
              << " version " << response->version() << '\n';
    return absl::OkStatus();
  });
}

absl::StatusOr<std::string> FetchEconomy(const EconomyFlags& flags) {
  std::string text;
  LK_RETURN_IF_ERROR(flags.service.Use([&](const Endpoint& endpoint) -> absl::Status {
    LK_ASSIGN_OR_RETURN(const auto response,
                        Call(*InventoryService::NewStub(OpenChannel(endpoint)),
                             &InventoryService::Stub::GetEconomy, inventory::v1::GetEconomyRequest()));
    text = response.text();
    return absl::OkStatus();
  }));
  if (text.empty())
    return absl::NotFoundError("the service has no economy yet; `lairkeep economy put` gives it one");
  return text;
}

absl::Status PrintEconomy(const EconomyFlags& flags) {
  LK_ASSIGN_OR_RETURN(const std::string text, FetchEconomy(flags));
  std::cout << text;
  return absl::OkStatus();
}

absl::Status PrintOdds(const EconomyFlags& flags) {
  CheckedEconomy file;
  if (flags.path.empty()) {
    LK_ASSIGN_OR_RETURN(file.text, FetchEconomy(flags));
    const inventory::EconomyFile stored = inventory::ReadStoredEconomy(file.text);
    LK_RETURN_IF_ERROR(stored.status("the stored economy"));
    file.economy = stored.economy;
  } else {
    LK_ASSIGN_OR_RETURN(file, CheckEconomyFile(flags.path));
  }
  LK_ASSIGN_OR_RETURN(const std::string odds, inventory::ShowOdds(*file.economy, flags.table));
  std::cout << odds;
  return absl::OkStatus();
}

}  // namespace

void AddEconomy(CLI::App& app) {
  CLI::App& group = *app.add_subcommand(
      "economy", "Check and install the file of exchanges and loot tables, and print odds");
  group.require_subcommand(1);
  const auto flags = std::make_shared<EconomyFlags>();
  const auto add = [&](const std::string& name, const std::string& help,
                       absl::Status (*run)(const EconomyFlags&)) -> CLI::App& {
    CLI::App& command = *group.add_subcommand(name, help);
    if (run != CheckEconomy) flags->service.AddTo(command);
    OnRun(command, [flags, run] { return run(*flags); });
    return command;
  };
  add("check", "Check a file for all but the names of its items, with no service", CheckEconomy)
      .add_option("FILE", flags->path, "The economy file")
      ->required();
  CLI::App& put = add("put", "Check a file, and make it the economy of a running service", PutEconomy);
  put.add_option("FILE", flags->path, "The economy file")->required();
  put.add_option("--reason", flags->reason, "Kept with the version");
  put.add_flag("--dry-run", flags->dry_run, "Check it against the service's items, but change nothing");
  add("get", "Print the economy file of a running service", PrintEconomy);
  CLI::App& odds = add("odds", "Print a loot table's exact odds, pity included", PrintOdds);
  odds.add_option("TABLE", flags->table, "The loot table")->required();
  odds.add_option("FILE", flags->path, "An economy file to read, instead of asking the service");
}

}  // namespace lairkeep::cli
