#include <cerrno>
#include <iostream>
#include <optional>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/substitute.h"
#include "combat/rpc/service.h"
#include "common/base/random_id.h"
#include "common/base/status.h"
#include "common/http/sites.h"
#include "common/postgres/private_server.h"
#include "common/process/ports.h"
#include "inventory/conditions/studio.h"
#include "inventory/rpc/service.h"
#include "tools/cli/migrate.h"
#include "tools/cli/stop_signals.h"
#include "tools/cli/subcommands.h"
#include "tools/demo/demo.h"

namespace lairkeep::cli {
namespace {

constexpr int kUsualHttpPort = 50080;

struct UpFlags {
  DatabaseFlags database;
  AccessOptions access;
  bool trust_storage = false;
  std::string data_dir = ".lairkeep";
  int inventory_port = 50051;
  int combat_port = 50052;
  std::optional<int> http_port;
  http::HttpOptions http;
};

// $0 is the Inventory service's address, $1 the Combat service's, $2 a boss, $3 this program, $4 the demo's
// flags and $5 the HTTP port's address.
constexpr char kCallsToPaste[] = R"(
In another terminal:
  grpcurl -plaintext -d '{"inventory_id":"bag","slot_count":2}' $0 lairkeep.inventory.v1.InventoryService/CreateInventory
  grpcurl -plaintext -d '{"inventory_id":"bag","item_id":"potion","quantity":25}' $0 lairkeep.inventory.v1.InventoryService/PickUpItem
  grpcurl -plaintext -d '{"inventory_id":"bag"}' $0 lairkeep.inventory.v1.InventoryService/WatchInventory
Or over HTTP:
  curl $5/lairkeep.inventory.v1.InventoryService/GetInventory --json '{"inventory_id":"bag"}'
Or start a fight and watch it, or let bots play one:
  grpcurl -plaintext -d '{"encounter_id":"lair","boss_id":"$2","players":[{"player_id":"ann","position":{"x":900}}]}' $1 lairkeep.combat.v1.CombatService/CreateEncounter
  grpcurl -plaintext -d '{"encounter_id":"lair"}' $1 lairkeep.combat.v1.CombatService/WatchEncounter
  $3 demo$4
Ctrl-C stops everything.
)";

absl::StatusOr<ServerOptions> OnLoopback(int port, const std::string& flag, const UpFlags& flags) {
  ServerOptions options{.listen = absl::StrCat("127.0.0.1:", port),
                        .access = flags.access,
                        .trust_storage = flags.trust_storage};
  const absl::Status free = ProbeListenAddress(options.listen).status();
  if (free.ok()) return options;
  return absl::Status(free.code(), absl::StrCat(free.message(), "; choose another port with ", flag));
}

absl::Status CheckHttp(const UpFlags& flags) {
  if (flags.http_port) LK_RETURN_IF_ERROR(OnLoopback(*flags.http_port, "--http-port", flags).status());
  return http::Sites::From(flags.http, flags.access.keys.any()).status();
}

// A port that nobody asked for must not keep the services from starting.
absl::StatusOr<std::unique_ptr<http::HttpServer>> StartHttp(const UpFlags& flags,
                                                            const std::vector<http::Api>& apis) {
  const auto start_on = [&](int port) {
    http::HttpOptions options = flags.http;
    options.listen = absl::StrCat("127.0.0.1:", port);
    return http::HttpServer::Start(options, {}, apis);
  };
  auto started = start_on(flags.http_port.value_or(kUsualHttpPort));
  return started.ok() || flags.http_port ? std::move(started) : start_on(0);
}

std::string CallsToPaste(const std::string& inventory, const std::string& combat, const std::string& http) {
  const combat::DemoOptions demo;
  const bool usual = inventory == demo.inventory_address && combat == demo.combat_address;
  return absl::Substitute(
      kCallsToPaste, inventory, combat, demo.boss_id, program_invocation_name,
      usual ? "" : absl::StrCat(" --inventory-address ", inventory, " --combat-address ", combat), http);
}

absl::Status Up(const UpFlags& flags) {
  StopSignals signals;
  // Before PostgreSQL, which takes a while to start.
  LK_ASSIGN_OR_RETURN(ServerOptions inventory_listen,
                      OnLoopback(flags.inventory_port, "--inventory-port", flags));
  LK_ASSIGN_OR_RETURN(const ServerOptions combat_listen,
                      OnLoopback(flags.combat_port, "--combat-port", flags));
  LK_RETURN_IF_ERROR(CheckHttp(flags));
  LK_RETURN_IF_ERROR(auth::Keys::Read(flags.access.keys).status());
  std::string combats_key = RandomId();
  inventory_listen.access.keys.own_key = combats_key;

  std::unique_ptr<postgres::PrivateServer> own_database;
  if (!flags.database.given()) {
    LK_ASSIGN_OR_RETURN(own_database, postgres::PrivateServer::Start(flags.data_dir));
  }
  LK_ASSIGN_OR_RETURN(const postgres::Database database, own_database
                                                             ? postgres::Database::Parse(own_database->Url())
                                                             : flags.database.Resolve());
  LK_RETURN_IF_ERROR(MigrateAll(database, /*default_content=*/true, nullptr));

  LK_ASSIGN_OR_RETURN(
      const std::unique_ptr<Server> inventory,
      inventory::StartInventory(inventory_listen, database,
                                {.writer = {.custom_conditions = inventory::StudioConditions()}}));

  // It stops first, so that it can still reach Inventory.
  LK_ASSIGN_OR_RETURN(
      const std::unique_ptr<Server> combat,
      combat::StartCombat(combat_listen, database,
                          {.inventory = {inventory->address(), [combats_key] { return combats_key; }}}));

  LK_ASSIGN_OR_RETURN(const std::unique_ptr<http::HttpServer> http,
                      StartHttp(flags, {inventory->api(), combat->api()}));
  // The HTTP port closes once their streams have ended.
  const absl::Cleanup drain = [&] {
    combat->Drain();
    inventory->Drain();
  };

  std::cout << "HTTP and WebSocket on " << http->address() << '\n';
  std::cout << "ready: inventory on " << inventory->address() << ", combat on " << combat->address() << '\n';
  std::cout << "The console is at http://" << http->address() << "/console\n";
  if (own_database)
    std::cout << "The data is in " << flags.data_dir << ", and its URL in " << flags.data_dir
              << "/database-url.\n";
  if (flags.access.keys.any())
    std::cout << "Callers are checked: add -H 'authorization: Bearer KEY' to grpcurl and curl, and --key to "
                 "lairkeep.\n";
  std::cout << CallsToPaste(inventory->address(), combat->address(), http->address()) << std::flush;
  while (!signals.Wait(absl::Milliseconds(250))) {
    if (own_database && own_database->process().Wait(absl::ZeroDuration())) {
      return absl::UnavailableError("PostgreSQL has stopped; see " + flags.data_dir + "/postgres.log");
    }
  }
  return absl::OkStatus();
}

}  // namespace

void AddUp(CLI::App& app) {
  CLI::App& command = *app.add_subcommand(
      "up", "Run everything on this machine: PostgreSQL, the default content, both services");
  const auto flags = std::make_shared<UpFlags>();
  command
      .add_option("--data-dir", flags->data_dir,
                  "Where the private PostgreSQL is kept, unless a database is named")
      ->capture_default_str();
  command.add_option("--inventory-port", flags->inventory_port, "0 takes any that is free")
      ->check(CLI::Range(0, 65535))
      ->capture_default_str();
  command.add_option("--combat-port", flags->combat_port, "0 takes any that is free")
      ->check(CLI::Range(0, 65535))
      ->capture_default_str();
  command
      .add_option("--http-port", flags->http_port,
                  "For both services over HTTP and WebSocket; 0 takes any that is free, as does the default "
                  "if it is taken")
      ->check(CLI::Range(0, 65535))
      ->default_str(absl::StrCat(kUsualHttpPort));
  AddSiteOptions(command, flags->http);
  flags->database.AddTo(command);
  AddTrustStorage(command, flags->trust_storage);
  AddAccessOptions(command, flags->access);
  OnRun(command, [flags] { return Up(*flags); });
}

}  // namespace lairkeep::cli
