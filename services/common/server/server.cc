#include "common/server/server.h"

#include <grpcpp/grpcpp.h>

#include <thread>
#include <utility>
#include <vector>

#include "absl/time/clock.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/grpc/api_service.h"
#include "common/grpc/health_service.h"
#include "common/grpc/library.h"
#include "common/grpc/reflection_service.h"
#include "common/process/ports.h"
#include "common/telemetry/log.h"

namespace lairkeep {
namespace {

void Configure(const ServerOptions& options, grpc::ServerBuilder& builder) {
  builder.SetResourceQuota(grpc::ResourceQuota().Resize(options.max_transport_bytes));
  if (options.max_connection_age > absl::ZeroDuration()) {
    const int64_t age_ms = std::min<int64_t>(absl::ToInt64Milliseconds(options.max_connection_age), INT_MAX);
    builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_MS, static_cast<int>(age_ms));
  }
  // gRPC would inflate a request without limit, before anything could check its caller.
  for (const auto algorithm : {GRPC_COMPRESS_DEFLATE, GRPC_COMPRESS_GZIP})
    builder.SetCompressionAlgorithmSupportStatus(algorithm, false);
  // So these filters would only cost each call time.
  builder.AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_COMPRESSION, 0);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0);
  // With it, a second server would silently share a taken port.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // Nothing reads these per-call statistics.
  builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);
  // Game clients ping while idle. We ping too, to free the streams of clients that vanished.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 5'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS,
                             static_cast<int>(absl::ToInt64Milliseconds(options.ping_interval)));
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
}

absl::Status CheckOpenness(const ServerOptions& options, const std::string& listen,
                           const ListenAddress& address) {
  if (options.access.keys.any()) {
    if (!options.allow_anonymous)
      return address.loopback ? absl::OkStatus() : options.CheckNotExposedAt(listen);
    return absl::InvalidArgumentError(
        "--allow-anonymous does not go with keys, which every caller then needs");
  }
  if (address.loopback || options.allow_anonymous) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat("anyone who reaches ", listen,
                   " could change any data; set --admin-keys and --server-keys, listen on 127.0.0.1, or pass "
                   "--allow-anonymous"));
}

}  // namespace

absl::Status ServerOptions::CheckNotExposedAt(const std::string& address) const {
  if (!access.keys.any() || tls.given() || access.plaintext) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat("keys and tokens would come to ", address,
                   " as plain text; set --tls-cert-file and --tls-key-file, or pass --plaintext on a network "
                   "that you trust"));
}

// What every port serves.
struct Server::StandardServices {
  StandardServices(Gate& gate, StallTimer& timer, std::vector<std::string> others,
                   grpc::ServerBuilder& builder)
      : health(gate, timer), reflection(gate, timer, std::move(others)) {
    health.Set("liveness", true);
    builder.RegisterService(&health).RegisterService(&reflection);
  }

  HealthService health;
  ReflectionService reflection;
};

Server::Server(ServerOptions options, const postgres::Database& database)
    : options_(std::move(options)),
      probe_connection_(database),
      stall_timer_(std::make_unique<StallTimer>()) {}

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerOptions& options,
                                                      const postgres::Database& database,
                                                      std::unique_ptr<Service> service) {
  LK_ASSIGN_OR_RETURN(const ListenAddress address, ProbeListenAddress(options.listen));
  LK_RETURN_IF_ERROR(CheckOpenness(options, options.listen, address));
  if (const std::string& listen = options.http.listen; !listen.empty()) {
    const absl::StatusOr<ListenAddress> http = ProbeListenAddress(listen);
    LK_RETURN_IF_ERROR(
        Locate(http.ok() ? CheckOpenness(options, listen, *http) : http.status(), "--http-listen"));
  } else if (!options.http.origins.empty() || !options.http.hosts.empty()) {
    return absl::InvalidArgumentError("--http-origins and --http-hosts need --http-listen");
  } else if (!options.http.console_combat_url.empty()) {
    return absl::InvalidArgumentError("--console-combat-url needs --http-listen");
  }
  if (options.tls.given()) LK_RETURN_IF_ERROR(options.tls.Check().status());
  LK_ASSIGN_OR_RETURN(auth::Keys keys, auth::Keys::Read(options.access.keys));
  ConfigureGrpcLibrary();
  std::unique_ptr<Server> server(new Server(options, database));
  // Whatever else is wrong may pass, and health tells of it.
  if (absl::Status status = server->probe_connection_.CheckWritable(); status == StorageUnsafe())
    return status;
  server->gate_ = std::make_unique<Gate>(options.access, std::move(keys));
  server->dispatcher_ = std::make_unique<Dispatcher>(*server->gate_, service->request_limits());
  server->service_ = std::move(service);
  server->service_->AddRoutes(*server->dispatcher_);
  LK_RETURN_IF_ERROR(server->ListenOnSidePorts());
  LK_RETURN_IF_ERROR(server->Listen(address.host));
  return server;
}

absl::Status Server::ListenOnSidePorts() {
  metrics::DatabaseUp().Set(1);
  for (const char* cause : {"connect", "read_only", "resources"}) metrics::DatabaseFailures(cause);
  metrics::QueuedDatabaseCalls();
  metrics::Watchers(dispatcher_->service_name());
  if (!options_.metrics_listen.empty()) {
    LK_RETURN_IF_ERROR(Locate(ProbeListenAddress(options_.metrics_listen).status(), "--metrics-listen"));
    LK_ASSIGN_OR_RETURN(metrics_port_, metrics::Expose(options_.metrics_listen));
  }
  if (options_.probe_listen.empty()) return absl::OkStatus();
  LK_RETURN_IF_ERROR(Locate(ProbeListenAddress(options_.probe_listen).status(), "--probe-listen"));
  grpc::ServerBuilder builder;
  Configure({.max_transport_bytes = 64 << 20}, builder);
  builder.AddListeningPort(options_.probe_listen, grpc::InsecureServerCredentials());
  probe_services_ =
      std::make_unique<StandardServices>(*gate_, *stall_timer_, std::vector<std::string>(), builder);
  ReportHealth(false);
  probe_server_ = builder.BuildAndStart();
  if (probe_server_ == nullptr) return absl::UnavailableError("cannot listen on " + options_.probe_listen);
  return absl::OkStatus();
}

absl::Status Server::Listen(const std::string& host) {
  grpc::ServerBuilder builder;
  Configure(options_, builder);
  builder.SetMaxReceiveMessageSize(static_cast<int>(service_->request_limits().MostBytes()));
  int port = 0;
  builder.AddListeningPort(options_.listen, options_.tls.Credentials(), &port);
  api_service_ = std::make_unique<ApiService>(*dispatcher_, *stall_timer_);
  builder.RegisterService(api_service_.get());
  standard_services_ = std::make_unique<StandardServices>(*gate_, *stall_timer_,
                                                          std::vector{dispatcher_->service_name()}, builder);
  ReportHealth(false);
  server_ = builder.BuildAndStart();
  if (server_ == nullptr) return absl::UnavailableError("cannot listen on " + options_.listen);
  address_ = absl::StrCat(host, ":", port);
  service_->OnListening(address_);
  if (!options_.http.listen.empty()) {
    LK_ASSIGN_OR_RETURN(
        http_, http::HttpServer::Start(
                   options_.http,
                   {options_.tls.cert_file, options_.tls.key_file, options_.max_connection_age}, {api()}));
  }
  ReportHealth(true);
  refresher_ = std::make_unique<Periodic>(absl::Milliseconds(500), [this] { RefreshCredentials(); });
  probe_ = std::make_unique<Periodic>(absl::Seconds(1), [this] { ProbeDatabase(); });
  return absl::OkStatus();
}

http::Api Server::api() {
  return {dispatcher_.get(), options_.ping_interval, [this] { return serving_.load(); }};
}

void Server::Drain() {
  if (std::exchange(drained_, true)) return;
  probe_.reset();
  ReportHealth(false);
  absl::SleepFor(options_.drain_delay);
  gate_->StopWaiting();
  service_->Drain();
}

Server::~Server() {
  if (server_ != nullptr) {
    Drain();
    // The two ports' calls have the same time to finish.
    std::thread closing_http([this] { http_.reset(); });
    server_->Shutdown(absl::ToChronoTime(absl::Now() + kFinishTimeout));
    server_->Wait();
    closing_http.join();
    while (gate_->has_batched_calls()) absl::SleepFor(absl::Milliseconds(1));
  }
  // Without a deadline it would wait for whoever watches its health.
  if (probe_server_ != nullptr) probe_server_->Shutdown(absl::ToChronoTime(absl::Now()));
}

void Server::RefreshCredentials() {
  absl::Status status = gate_->Refresh();
  if (options_.tls.given()) {
    const absl::StatusOr<absl::Time> expiry = options_.tls.Check();
    if (expiry.ok()) metrics::CertificateExpiry().Set(absl::ToDoubleSeconds(*expiry - absl::UnixEpoch()));
    status.Update(expiry.status());
  }
  metrics::CredentialsStale().Set(status.ok() ? 0 : 1);
  if (!status.ok() && status != credentials_)
    LogError(absl::StrCat("cannot renew the credentials: ", status.message()));
  credentials_ = status;
}

void Server::ProbeDatabase() {
  const absl::Status status = probe_connection_.CheckWritable();
  if (status.ok() == database_up_ || absl::IsAborted(status)) return;
  database_up_ = status.ok();
  metrics::DatabaseUp().Set(database_up_ ? 1 : 0);
  ReportHealth(database_up_);
  if (database_up_) {
    LogInfo(dispatcher_->service_name() + " can write to the database again");
  } else {
    LogWarning(absl::StrCat(dispatcher_->service_name(), " is not ready: ", status.message()));
  }
}

void Server::ReportHealth(bool serving) {
  serving_ = serving;
  for (StandardServices* port : {standard_services_.get(), probe_services_.get()}) {
    if (port == nullptr) continue;
    port->health.Set("", serving);
    port->health.Set(dispatcher_->service_name(), serving);
  }
}

}  // namespace lairkeep
