#include <algorithm>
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
#include "tools/import/content_live.h"
#include "tools/import/content_names.h"
#include "tools/inspect/odds.h"

namespace lairkeep::cli {
namespace {

using inventory::v1::InventoryService;

struct EconomyFlags {
  ServiceFlags service = ServiceFlags::OfInventory();
  std::string path;
  std::string table;
  std::string reason;
  std::string combat_address;
  bool dry_run = false;
  bool force = false;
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

// Asks Combat only if an exchange would go. The put then expects the version that was checked.
absl::Status CheckBossesKeepExchanges(const EconomyFlags& flags, const inventory::Economy& economy,
                                      InventoryService::Stub& stub, inventory::v1::PutEconomyRequest& put) {
  LK_ASSIGN_OR_RETURN(const auto live,
                      Call(stub, &InventoryService::Stub::GetEconomy, inventory::v1::GetEconomyRequest()));
  const auto before = inventory::ReadStoredEconomy(live.text()).economy;
  const auto goes = [&](const auto& exchange) { return economy.Find(exchange.first) == nullptr; };
  if (before == nullptr || std::ranges::none_of(before->exchanges, goes)) return absl::OkStatus();
  put.set_expected_version(live.version());
  const auto unchecked = [](absl::string_view why) {
    return absl::FailedPreconditionError(absl::StrCat("the file removes exchanges that a boss may name, and ",
                                                      why, "; --force puts it without asking Combat"));
  };
  // The Combat on this machine may belong to another deployment.
  if (flags.combat_address.empty() && flags.service.address != kInventoryAddress)
    return unchecked("no --combat-address is given");
  content::LiveContent content;
  const ServiceFlags combat{"Combat", flags.combat_address.empty() ? kCombatAddress : flags.combat_address,
                            flags.service.access};
  if (const absl::Status status =
          combat.Use([&](const Endpoint& service) { return content::FetchBosses(service, content); });
      !status.ok())
    return unchecked(status.message());
  for (const auto& [boss_id, boss] : content::NamesOfBosses(content)) {
    if (before->Find(boss.exchange_id) == nullptr || economy.Find(boss.exchange_id) != nullptr) continue;
    return absl::FailedPreconditionError(
        absl::StrCat("the file removes the exchange ", Quoted(boss.exchange_id), ", which the boss ",
                     Quoted(boss_id), " pays its winners with; change the boss first, or pass --force"));
  }
  return absl::OkStatus();
}

absl::Status PutEconomy(const EconomyFlags& flags) {
  LK_ASSIGN_OR_RETURN(CheckedEconomy file, CheckEconomyFile(flags.path));
  inventory::v1::PutEconomyRequest request;
  request.set_text(std::move(file.text));
  request.set_reason(flags.reason);
  request.set_dry_run(flags.dry_run);
  return flags.service.Use([&](const Endpoint& endpoint) -> absl::Status {
    const auto stub = InventoryService::NewStub(OpenChannel(endpoint));
    if (!flags.force) LK_RETURN_IF_ERROR(CheckBossesKeepExchanges(flags, *file.economy, *stub, request));
    const auto response = Call(*stub, &InventoryService::Stub::PutEconomy, request);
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
  put.add_option("--combat-address", flags->combat_address,
                 "The Combat service, whose bosses are checked if an exchange goes");
  put.add_flag("--force", flags->force, "Remove exchanges without checking that no boss names them");
  add("get", "Print the economy file of a running service", PrintEconomy);
  CLI::App& odds = add("odds", "Print a loot table's exact odds, pity included", PrintOdds);
  odds.add_option("TABLE", flags->table, "The loot table")->required();
  odds.add_option("FILE", flags->path, "An economy file to read, instead of asking the service");
}

}  // namespace lairkeep::cli
