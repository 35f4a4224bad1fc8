#include <iostream>
#include <memory>

#include "common/base/status.h"
#include "common/base/text.h"
#include "tools/cli/subcommands.h"
#include "tools/import/content_apply.h"
#include "tools/import/content_diff.h"
#include "tools/import/content_export.h"
#include "tools/import/import.h"

namespace lairkeep::cli {
namespace {

constexpr int kContentDiffers = 3;

struct ContentFlags {
  std::string folder;
  std::string inventory_address;
  std::string combat_address;
  AccessFlags access;
  bool without_combat = false;
  bool verbose = false;
  content::ApplyOptions apply;
};

// It also fills in the endpoints of `flags.apply`.
absl::StatusOr<content::LiveContent> FetchContent(ContentFlags& flags) {
  // Half of the content would otherwise go to whatever runs on this machine.
  if (!flags.without_combat && flags.inventory_address.empty() != flags.combat_address.empty())
    return absl::InvalidArgumentError(
        "give both --inventory-address and --combat-address, or pass --without-combat");
  if (flags.inventory_address.empty()) flags.inventory_address = kInventoryAddress;
  if (flags.combat_address.empty()) flags.combat_address = kCombatAddress;
  content::LiveContent live;
  const ServiceFlags inventory{"Inventory", flags.inventory_address, flags.access};
  LK_RETURN_IF_ERROR(inventory.Use([&](const Endpoint& service) {
    flags.apply.inventory = service;
    return content::FetchItemsAndEconomy(service, live, std::cerr);
  }));
  if (flags.without_combat) return live;
  const ServiceFlags combat{"Combat", flags.combat_address, flags.access};
  LK_RETURN_IF_ERROR(combat.Use([&](const Endpoint& service) {
    flags.apply.combat = service;
    return content::FetchBosses(service, live);
  }));
  return live;
}

absl::Status ExportFolder(ContentFlags& flags) {
  LK_ASSIGN_OR_RETURN(const content::LiveContent live, FetchContent(flags));
  return content::ExportContent(live, flags.folder, !flags.without_combat, std::cout);
}

// Prints the plan, or else its errors.
absl::StatusOr<content::ContentPlan> PlanFolder(ContentFlags& flags, content::LiveContent& live) {
  LK_ASSIGN_OR_RETURN(const content::ContentFolder folder,
                      content::ReadContentFolder(flags.folder, !flags.without_combat));
  if (!folder.items && !folder.economy && folder.bosses.empty())
    return absl::NotFoundError(flags.folder + " has no items.csv, items.json, economy.yaml or bosses/*.yaml");
  LK_ASSIGN_OR_RETURN(live, FetchContent(flags));
  content::ContentPlan plan = content::PlanContent(folder, live);
  inventory::PrintSome(plan.warnings, "", flags.verbose, std::cerr);
  inventory::PrintSome(plan.errors, "", flags.verbose, std::cerr);
  if (!plan.errors.empty())
    return absl::InvalidArgumentError(flags.folder + " has errors, and nothing was changed");
  inventory::PrintSome(plan.only_live, "live, but not in the folder: ", flags.verbose, std::cerr);
  content::PrintPlan(plan, flags.verbose, std::cout);
  return plan;
}

absl::Status DiffFolder(ContentFlags& flags) {
  content::LiveContent live;
  LK_ASSIGN_OR_RETURN(const content::ContentPlan plan, PlanFolder(flags, live));
  if (!plan.empty()) throw CLI::RuntimeError(kContentDiffers);
  return absl::OkStatus();
}

absl::Status ApplyFolder(ContentFlags& flags) {
  content::LiveContent live;
  LK_ASSIGN_OR_RETURN(const content::ContentPlan plan, PlanFolder(flags, live));
  if (!plan.empty()) LK_RETURN_IF_ERROR(content::ApplyPlan(plan, live, flags.apply, std::cout << std::flush));
  std::cout << (plan.empty()          ? "nothing differs"
                : flags.apply.dry_run ? "the checks pass, and nothing was changed"
                                      : "applied")
            << '\n';
  return absl::OkStatus();
}

}  // namespace

void AddContent(CLI::App& app) {
  CLI::App& group = *app.add_subcommand("content", "Keep the items, the economy and the bosses in a folder");
  group.require_subcommand(1);
  const auto flags = std::make_shared<ContentFlags>();
  const auto add = [&](const std::string& name, const std::string& help,
                       absl::Status (*run)(ContentFlags&)) -> CLI::App& {
    CLI::App& command = *group.add_subcommand(name, help);
    command.add_option("FOLDER", flags->folder, "With items.csv or items.json, economy.yaml and bosses/")
        ->required();
    command.add_option("--inventory-address", flags->inventory_address, "The Inventory service")
        ->default_str(kInventoryAddress);
    command.add_option("--combat-address", flags->combat_address, "The Combat service")
        ->default_str(kCombatAddress);
    command.add_flag("--without-combat", flags->without_combat,
                     "The deployment has no Combat service, so leave bosses out");
    flags->access.AddTo(command);
    if (run != ExportFolder)
      command.add_flag("--verbose", flags->verbose,
                       "Print every line, not only the first hundred of each part");
    OnRun(command, [flags, run] { return run(*flags); });
    return command;
  };
  add("export", "Write the live content to the folder", ExportFolder);
  add("diff", "Check the folder and print what apply would change; exits with 3 if anything", DiffFolder);
  CLI::App& apply =
      add("apply", "Check the whole folder, and then put what differs; safe to run again", ApplyFolder);
  apply.add_option("--reason", flags->apply.reason, "Kept with the versions of the items and the economy")
      ->capture_default_str();
  apply.add_flag("--allow-clearing", flags->apply.allow_clearing,
                 "Let items lose values that the folder lacks");
  apply.add_flag("--dry-run", flags->apply.dry_run, "Make every check, but change nothing");
}

}  // namespace lairkeep::cli
