#include <iostream>

#include "common/base/status.h"
#include "common/base/text.h"
#include "common/channel/channel.h"
#include "lairkeep/combat/v1/combat_service.grpc.pb.h"
#include "tools/cli/subcommands.h"

namespace lairkeep::cli {
namespace {

struct DeliveryFlags {
  void AddTo(CLI::App& command) {
    service.AddTo(command);
    command.add_option("--realm", realm, "The world or season")->default_str("default");
  }

  ServiceFlags service = ServiceFlags::OfCombat();
  std::string realm;
  bool only_parked = false;
  std::string delivery_id;
  bool force = false;
  std::string inventory_id;
  std::string owner_id;
  std::string reason;
};

void PrintDelivery(const combat::v1::Delivery& delivery) {
  std::cout << Printable(delivery.delivery_id()) << (delivery.parked() ? "  parked   " : "  waiting  ")
            << delivery.create_time() << "  ";
  if (!delivery.loot().exchange_id().empty())
    std::cout << "the exchange " << Quoted(delivery.loot().exchange_id()) << ", ";
  for (const auto& item : delivery.loot().items())
    std::cout << item.quantity() << ' ' << Printable(item.item_id()) << ", ";
  if (delivery.damaged()) {
    std::cout << "damaged\n";
  } else {
    std::cout << "to " << Quoted(delivery.loot().inventory_id()) << " from encounter "
              << Quoted(delivery.encounter_id()) << '\n';
  }
  if (!delivery.last_error().empty()) std::cout << "  " << Printable(delivery.last_error()) << '\n';
}

absl::Status ListDeliveries(const DeliveryFlags& flags, const Endpoint& service) {
  const auto stub = combat::v1::CombatService::NewStub(OpenChannel(service));
  combat::v1::ListDeliveriesRequest request;
  request.set_realm(flags.realm);
  request.set_only_parked(flags.only_parked);
  int64_t count = 0;
  do {
    LK_ASSIGN_OR_RETURN(const auto page,
                        Call(*stub, &combat::v1::CombatService::Stub::ListDeliveries, request));
    for (const auto& delivery : page.deliveries()) PrintDelivery(delivery);
    count += page.deliveries_size();
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  std::cout << count << (flags.only_parked ? " parked" : " undelivered") << " in realm "
            << Quoted(RealmOrDefault(flags.realm)) << '\n';
  return absl::OkStatus();
}

absl::Status RetryDelivery(const DeliveryFlags& flags, const Endpoint& service) {
  const auto stub = combat::v1::CombatService::NewStub(OpenChannel(service));
  combat::v1::RetryDeliveryRequest request;
  request.set_realm(flags.realm);
  request.set_delivery_id(flags.delivery_id);
  request.set_reason(flags.reason);
  request.set_force(flags.force);
  LK_ASSIGN_OR_RETURN(const auto response,
                      Call(*stub, &combat::v1::CombatService::Stub::RetryDelivery, request));
  std::cout << response.delivery().delivery_id() << " is being tried again\n";
  return absl::OkStatus();
}

absl::Status RedirectDelivery(const DeliveryFlags& flags, const Endpoint& service) {
  const auto stub = combat::v1::CombatService::NewStub(OpenChannel(service));
  combat::v1::RedirectDeliveryRequest request;
  request.set_realm(flags.realm);
  request.set_reason(flags.reason);
  request.set_delivery_id(flags.delivery_id);
  request.set_inventory_id(flags.inventory_id);
  request.set_owner_id(flags.owner_id);
  LK_RETURN_IF_ERROR(Call(*stub, &combat::v1::CombatService::Stub::RedirectDelivery, request).status());
  std::cout << Printable(flags.delivery_id) << " now goes to " << Quoted(flags.inventory_id) << '\n';
  return absl::OkStatus();
}

absl::Status DiscardDelivery(const DeliveryFlags& flags, const Endpoint& service) {
  const auto stub = combat::v1::CombatService::NewStub(OpenChannel(service));
  combat::v1::DiscardDeliveryRequest request;
  request.set_realm(flags.realm);
  request.set_reason(flags.reason);
  request.set_delivery_id(flags.delivery_id);
  LK_ASSIGN_OR_RETURN(const auto response,
                      Call(*stub, &combat::v1::CombatService::Stub::DiscardDelivery, request));
  PrintDelivery(response.delivery());
  std::cout << "It is discarded"
            << (response.delivery().in_doubt() ? "; its last attempt got no answer, and may have landed\n"
                                               : "\n");
  return absl::OkStatus();
}

}  // namespace

void AddDeliveries(CLI::App& app) {
  CLI::App& deliveries =
      *app.add_subcommand("deliveries", "Loot and refunds that have not landed")->require_subcommand(1);
  const auto flags = std::make_shared<DeliveryFlags>();

  CLI::App& list = *deliveries.add_subcommand("list", "Show each, and why it has not landed");
  flags->AddTo(list);
  list.add_flag("--parked", flags->only_parked, "Only those that are no longer tried");
  OnRun(list, [flags] { return flags->service.Use(std::bind_front(ListDeliveries, *flags)); });

  const auto add = [&](const std::string& name, const std::string& help, auto run) -> CLI::App& {
    CLI::App& command = *deliveries.add_subcommand(name, help);
    flags->AddTo(command);
    command.add_option("ID", flags->delivery_id, "From `deliveries list`")->required();
    OnRun(command, [flags, run] { return flags->service.Use(std::bind_front(run, *flags)); });
    return command;
  };
  CLI::App& retry = add("retry", "Try one again now", RetryDelivery);
  retry.add_option("--reason", flags->reason, "For the service's log");
  retry.add_flag("--force", flags->force,
                 "After DELIVERY_IN_DOUBT: the inventory's history does not show it");
  CLI::App& redirect =
      add("redirect", "Send one to another inventory, unless it has landed", RedirectDelivery);
  redirect.add_option("INVENTORY", flags->inventory_id, "Where it goes")->required();
  redirect.add_option("--to-owner", flags->owner_id,
                      "That inventory's owner, if not the player who is owed it");
  redirect.add_option("--reason", flags->reason, "For the service's log");
  add("discard", "Give one up for good", DiscardDelivery)
      .add_option("--reason", flags->reason, "For the service's log");
}

}  // namespace lairkeep::cli
