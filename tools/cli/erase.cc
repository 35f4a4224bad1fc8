#include <iostream>
#include <set>

#include "common/base/status.h"
#include "common/base/text.h"
#include "common/channel/channel.h"
#include "lairkeep/combat/v1/combat_service.grpc.pb.h"
#include "lairkeep/inventory/v1/inventory_service.grpc.pb.h"
#include "tools/cli/subcommands.h"

namespace lairkeep::cli {
namespace {

constexpr absl::Duration kErasureCallTimeout = absl::Minutes(10);

struct EraseFlags {
  std::string player_id;
  std::string realm;
  std::string reason;
  std::string inventory_address = kInventoryAddress;
  std::string combat_address = kCombatAddress;
  AccessFlags access;
  bool account = false;
};

// Each of these adds how much it erased to `found`.
absl::Status EraseFromInventory(const EraseFlags& flags, int64_t* found, std::set<std::string>* owner_ids,
                                const Endpoint& service) {
  using inventory::v1::InventoryService;
  inventory::v1::EraseOwnerRequest request;
  request.set_realm(flags.realm);
  request.set_reason(flags.reason);
  flags.account ? request.set_account_id(flags.player_id) : request.set_owner_id(flags.player_id);
  LK_ASSIGN_OR_RETURN(const auto response,
                      Call(*InventoryService::NewStub(OpenChannel(service)),
                           &InventoryService::Stub::EraseOwner, request, kErasureCallTimeout));
  *found += response.erased_inventories();
  owner_ids->insert(response.owner_ids().begin(), response.owner_ids().end());
  std::cout << "inventories erased: " << response.erased_inventories() << '\n' << std::flush;
  return absl::OkStatus();
}

absl::Status EraseFromCombat(const EraseFlags& flags, int64_t* found, const Endpoint& service) {
  const auto stub = combat::v1::CombatService::NewStub(OpenChannel(service));
  combat::v1::ErasePlayerRequest request;
  request.set_realm(flags.realm);
  request.set_reason(flags.reason);
  request.set_player_id(flags.player_id);
  int64_t anonymized = 0;
  int64_t removed = 0;
  int64_t deliveries = 0;
  do {
    LK_ASSIGN_OR_RETURN(const auto page, Call(*stub, &combat::v1::CombatService::Stub::ErasePlayer, request,
                                              kErasureCallTimeout));
    anonymized += page.anonymized_encounters();
    removed += page.removed_encounters();
    deliveries += page.removed_deliveries();
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  *found += anonymized + removed + deliveries;
  std::cout << "fights anonymized: " << anonymized << "\ndamaged fights removed: " << removed
            << "\ndeliveries removed: " << deliveries << '\n';
  return absl::OkStatus();
}

// Those that have an inventory.
absl::Status ListOwners(const EraseFlags& flags, std::set<std::string>* owner_ids, const Endpoint& service) {
  using inventory::v1::InventoryService;
  const auto stub = InventoryService::NewStub(OpenChannel(service));
  inventory::v1::ListInventoriesRequest request;
  request.set_realm(flags.realm);
  request.set_account_id(flags.player_id);
  do {
    LK_ASSIGN_OR_RETURN(const auto page, Call(*stub, &InventoryService::Stub::ListInventories, request));
    for (const inventory::v1::Inventory& held : page.inventories()) owner_ids->insert(held.owner_id());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return absl::OkStatus();
}

absl::Status EraseEachFromCombat(EraseFlags flags, const std::set<std::string>& player_ids, int64_t* found) {
  for (const std::string& player_id : player_ids) {
    flags.player_id = player_id;
    if (flags.account) std::cout << Quoted(player_id) << ":\n";
    const absl::Status status = ServiceFlags{"Combat", flags.combat_address, flags.access}.Use(
        std::bind_front(EraseFromCombat, flags, found));
    if (!status.ok())
      return {status.code(), absl::StrCat(status.message(), "; fights may still name ",
                                          flags.account ? Quoted(player_id) + ", so erase that player"
                                                        : "the player, so run this again")};
  }
  return absl::OkStatus();
}

// Inventory comes first: once the player's inventories are gone, no fight can take one in again.
absl::Status ErasePlayer(const EraseFlags& flags) {
  LK_RETURN_IF_ERROR(CheckId("PLAYER", flags.player_id));
  int64_t found = 0;
  const ServiceFlags inventory{"Inventory", flags.inventory_address, flags.access};
  std::set<std::string> player_ids;
  if (flags.account) {
    // Also beforehand, since afterwards nothing says who the account's players were.
    LK_RETURN_IF_ERROR(inventory.Use(std::bind_front(ListOwners, flags, &player_ids)));
    LK_RETURN_IF_ERROR(EraseEachFromCombat(flags, player_ids, &found));
  }
  LK_RETURN_IF_ERROR(inventory.Use(std::bind_front(EraseFromInventory, flags, &found, &player_ids)));
  LK_RETURN_IF_ERROR(
      EraseEachFromCombat(flags, flags.account ? player_ids : std::set{flags.player_id}, &found));
  std::cout << Quoted(flags.player_id) << (found > 0 ? " is erased from realm " : " was not found in realm ")
            << Quoted(RealmOrDefault(flags.realm)) << '\n';
  return absl::OkStatus();
}

}  // namespace

void AddErase(CLI::App& app) {
  CLI::App& command =
      *app.add_subcommand("erase", "Erase a player from both services, for good; safe to run again");
  const auto flags = std::make_shared<EraseFlags>();
  command.add_option("PLAYER", flags->player_id, "The player's id, which owns its inventories")->required();
  command.add_flag("--account", flags->account,
                   "PLAYER is an account: erase all of its owners, and its stash");
  command.add_option("--realm", flags->realm, "The world or season")->default_str("default");
  command.add_option("--reason", flags->reason, "For the services' logs");
  command.add_option("--inventory-address", flags->inventory_address, "The Inventory service")
      ->capture_default_str();
  command.add_option("--combat-address", flags->combat_address, "The Combat service")->capture_default_str();
  flags->access.AddTo(command);
  OnRun(command, [flags] { return ErasePlayer(*flags); });
}

}  // namespace lairkeep::cli
