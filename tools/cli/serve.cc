#include <climits>
#include <iostream>

#include "combat/rpc/service.h"
#include "common/base/status.h"
#include "common/postgres/migrations.h"
#include "common/server/server.h"
#include "common/telemetry/log.h"
#include "inventory/conditions/studio.h"
#include "inventory/rpc/service.h"
#include "tools/cli/stop_signals.h"
#include "tools/cli/subcommands.h"

namespace lairkeep::cli {
namespace {

using Started = absl::StatusOr<std::unique_ptr<Server>>;
using StartService = std::function<Started(const ServerOptions&, const postgres::Database&)>;

struct ServeFlags {
  DatabaseFlags database;
  ServerOptions server;
  absl::Duration wait;
};

void AddServerOptions(CLI::App& command, ServerOptions& options) {
  command.add_option("--listen", options.listen, "HOST:PORT")->capture_default_str();
  command.add_option("--http-listen", options.http.listen, "HOST:PORT for calls over HTTP and WebSocket");
  AddSiteOptions(command, options.http);
  AddCount(command, "--max-http-connections", options.http.max_connections, 1'000'000,
           "Beyond these, the one that has been idle longest is closed");
  AddBytes(command, "--max-http-bytes", options.http.max_bytes, 1 << 20, size_t{1} << 40,
           "Memory for requests and replies over HTTP and WebSocket");
  command.add_option("--probe-listen", options.probe_listen,
                     "HOST:PORT for gRPC health alone, never with TLS");
  command.add_option("--metrics-listen", options.metrics_listen, "HOST:PORT for /metrics, over HTTP");
  AddAccessOptions(command, options.access);
  command.add_flag("--allow-anonymous", options.allow_anonymous,
                   "Listen beyond loopback with no keys, so that anyone may do anything");
  command.add_flag("--plaintext", options.access.plaintext,
                   "Let keys and tokens travel beyond loopback without TLS, to this service and from it");
  command.add_option("--tls-cert-file", options.tls.cert_file, "Serve with TLS, and this certificate chain")
      ->type_name("FILE");
  command.add_option("--tls-key-file", options.tls.key_file, "Its private key")->type_name("FILE");
  AddBytes(command, "--max-transport-bytes", options.max_transport_bytes, 16 << 20, size_t{1} << 40,
           "Memory for gRPC's calls and messages");
  AddDuration(command, "--max-connection-age", options.max_connection_age,
              "When to ask a client to connect anew, so that it finds new replicas; 0 is never",
              absl::ZeroDuration());
  AddDuration(command, "--drain-delay", options.drain_delay, "How long to report NOT_SERVING before stopping",
              absl::ZeroDuration());
}

absl::Status Serve(const std::string& name, const ServeFlags& flags, const StartService& start) {
  StopSignals signals;
  LK_ASSIGN_OR_RETURN(const postgres::Database database, flags.database.Resolve());
  std::unique_ptr<Server> server;
  const auto begin = [&]() -> absl::Status {
    LK_ASSIGN_OR_RETURN(server, start(flags.server, database));
    return absl::OkStatus();
  };
  LK_RETURN_IF_ERROR(AwaitDatabase(
      flags.wait, [&] { return postgres::CheckSchema(database, name); }, begin,
      [&](absl::Duration pause) { return signals.Wait(pause); }));
  if (!flags.server.http.listen.empty())
    std::cout << "HTTP and WebSocket on " << server->http_address() << '\n';
  std::cout << "ready: " << name << " on " << server->address() << '\n' << std::flush;
  while (!signals.Wait(absl::Hours(1))) {
  }
  LogInfo(name + " is stopping");
  return absl::OkStatus();
}

// Adds `serve <name>` with the flags that every service has.
CLI::App& AddService(CLI::App& serve, const std::string& name, const std::string& help,
                     const std::string& listen, StartService start) {
  CLI::App& command = *serve.add_subcommand(name, help);
  const auto flags = std::make_shared<ServeFlags>(ServeFlags{.server = {.listen = listen}});
  flags->database.AddTo(command);
  AddStartupWait(command, flags->wait, "the database and its schema");
  AddTrustStorage(command, flags->server.trust_storage);
  AddServerOptions(command, flags->server);
  if (name == "inventory") {
    command.add_option("--console-combat-url", flags->server.http.console_combat_url,
                       "Where a browser reaches Combat's HTTP port, unless a proxy puts both at one address");
  }
  OnRun(command, [name, flags, start = std::move(start)] { return Serve(name, *flags, start); });
  return command;
}

// How Combat calls Inventory and its own other replicas.
struct OutboundFlags {
  void AddTo(CLI::App& command) {
    command.add_option("--inventory-address", inventory_address, "The Inventory service")
        ->capture_default_str();
    AddSecret(command, inventory_key, "One of Inventory's server keys");
    command.add_flag("--inventory-tls", inventory_tls, "Call Inventory with TLS");
    command.add_flag("--inventory-plaintext", inventory_plaintext,
                     "Let --inventory-key go beyond loopback without TLS");
    command
        .add_option("--tls-ca-file", ca_file,
                    "Authorities to trust for Inventory and other replicas, if not the system's")
        ->type_name("FILE");
    command.add_option("--peer-tls-name", peer_name,
                       "The name in other replicas' certificates, if not their address");
  }

  absl::Status Apply(const ServerOptions& server, combat::Settings& settings) const {
    if (!ca_file.empty()) LK_RETURN_IF_ERROR(CheckAuthorities(ca_file));
    LK_ASSIGN_OR_RETURN(auto credential, auth::FollowKey(inventory_key));
    settings.inventory = {inventory_address, std::move(credential), inventory_tls, ca_file};
    settings.inventory.plaintext = inventory_plaintext || server.access.plaintext;
    LK_RETURN_IF_ERROR(CheckNotExposed(settings.inventory, "--inventory-tls", "--inventory-plaintext"));
    // Other replicas forward their callers' credentials to that address.
    if (!settings.advertise_address.empty() && !IsLoopbackAddress(settings.advertise_address))
      LK_RETURN_IF_ERROR(server.CheckNotExposedAt(settings.advertise_address));
    settings.peers = {.tls = server.tls.given(), .ca_file = ca_file, .server_name = peer_name};
    return absl::OkStatus();
  }

  std::string inventory_address = kInventoryAddress;
  auth::Secret inventory_key{"--inventory-key"};
  bool inventory_tls = false;
  bool inventory_plaintext = false;
  std::string ca_file;
  std::string peer_name;
};

void AddServeInventory(CLI::App& serve) {
  const auto options = std::make_shared<inventory::InventoryOptions>();
  options->writer.custom_conditions = inventory::StudioConditions();
  const auto direct = std::make_shared<DatabaseFlags>(DatabaseFlags{{"--direct-database-url"}});
  const auto start = [options, direct](const ServerOptions& server,
                                       const postgres::Database& database) -> Started {
    if (direct->given()) {
      LK_ASSIGN_OR_RETURN(const postgres::Database named, direct->Resolve());
      options->feed.listen_database = named.WithoutPooler();
    }
    return inventory::StartInventory(server, database, *options);
  };
  CLI::App& command =
      AddService(serve, "inventory", "Run one replica of the Inventory service", kInventoryAddress, start);
  direct->AddTo(command, "The same database without its pooler, for one connection that hears of changes");
  AddCount(command, "--write-workers", options->writer.workers, 64,
           "Threads that commit writes, each with a connection");
  AddCount(command, "--read-workers", options->read_workers, 64,
           "Threads that serve reads, each with a connection");
  AddCount(command, "--max-queued-writes", options->writer.max_queued, 1'000'000,
           "For all workers together; a call of its own counts four. More are refused at once");
  AddCount(command, "--max-queued-reads", options->max_queued_reads, 1'000'000,
           "Reads beyond these are refused at once");
  AddCount(command, "--max-watches", options->feed.max_watches, 1'000'000,
           "Watches beyond these are refused at once");
  AddDuration(command, "--history-retention", options->retention.history, "How long changes are kept");
  AddDuration(command, "--request-id-retention", options->retention.request_ids,
              "How long a request id is remembered, if not for as long as the history");
  command.get_option("--request-id-retention")->default_str("");
  AddBytes(command, "--max-player-daily-bytes", options->writer.player_bytes_a_day, 1, INT_MAX,
           "Bytes a day that one player's own writes may make this replica store");
  AddDuration(command, "--prune-interval", options->prune_interval,
              "How often to remove what is no longer kept");
  AddDuration(command, "--heartbeat", options->feed.heartbeat, "How long a watch stays silent");
  AddDuration(command, "--watch-poll", options->feed.poll,
              "How often watches are checked in case a hint was lost", absl::Milliseconds(100));
}

void AddServeCombat(CLI::App& serve) {
  const auto settings = std::make_shared<combat::Settings>();
  const auto outbound = std::make_shared<OutboundFlags>();
  const auto start = [settings, outbound](const ServerOptions& server,
                                          const postgres::Database& database) -> Started {
    LK_RETURN_IF_ERROR(outbound->Apply(server, *settings));
    return combat::StartCombat(server, database, *settings);
  };
  CLI::App& command =
      AddService(serve, "combat", "Run one replica of the Combat service", kCombatAddress, start);
  outbound->AddTo(command);
  command.add_option("--advertise-address", settings->advertise_address,
                     "Where other replicas reach this one, if not at --listen");
  AddDuration(command, "--lease", settings->lease, "How long a dead replica's fights wait for another");
  AddDuration(command, "--save-interval", settings->save_interval, "How often fights are saved",
              absl::Milliseconds(50));
  AddDuration(command, "--max-wait", settings->max_wait,
              "How long a call waits for a commit or for Inventory");
  AddDuration(command, "--heartbeat", settings->heartbeat, "How long a watch stays silent");
  AddDuration(command, "--pause-after", settings->pause_after,
              "How long a fight runs on with no sign of its game server");
  AddDuration(command, "--abandon-after", settings->abandon_after, "How much longer it then waits for one");
  AddDuration(command, "--answer-retention", settings->request_id_retention,
              "How long a repeated request gets its first answer, rather than ALREADY_APPLIED");
  AddDuration(command, "--encounter-retention", settings->encounter_retention,
              "How long an ended fight is kept");
  AddDuration(command, "--park-after", settings->park_after,
              "How long loot is retried before it waits for an operator");
  AddDuration(command, "--max-lateness", settings->max_lateness,
              "New fights are refused while ticks are this late on average");
  AddCount(command, "--max-fights", settings->max_fights, 1'000'000,
           "Fights beyond these are refused at once");
  AddCount(command, "--max-watches", settings->max_watches, 1'000'000,
           "Watches beyond these are refused at once");
  AddCount(command, "--max-calls", settings->max_calls, 1'000'000,
           "Calls in progress beyond these are refused at once");
  AddBytes(command, "--max-answer-bytes", settings->max_answer_bytes, 1, INT_MAX,
           "Memory for answers to request ids");
  AddBytes(command, "--max-recording-bytes", settings->max_recording_bytes, 1, 1 << 30,
           "The longest recording of a fight");
  AddBytes(command, "--max-event-bytes", settings->max_event_bytes, 1, INT_MAX,
           "A fight whose events pass this is abandoned");
  AddCount(command, "--tick-threads", settings->tick_threads, 256, "Threads that run fights, for each clock");
  AddCount(command, "--database-workers", settings->database_workers, 64,
           "Threads that create, load and list, each with a connection");
}

}  // namespace

void AddServe(CLI::App& app) {
  CLI::App& serve = *app.add_subcommand("serve", "Run one service against a migrated database");
  serve.require_subcommand(1);
  AddServeInventory(serve);
  AddServeCombat(serve);
}

}  // namespace lairkeep::cli
