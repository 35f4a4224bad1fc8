#include "common/telemetry/metrics.h"

#include <prometheus/exposer.h>
#include <prometheus/registry.h>
#include <sys/socket.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/base/files.h"

namespace lairkeep::metrics {
namespace {

// Never destroyed, since gRPC's threads may count during exit.
const std::shared_ptr<prometheus::Registry>& TheRegistry() {
  static const auto* registry = new std::shared_ptr(std::make_shared<prometheus::Registry>());
  return *registry;
}

// The same family each time for one name.
template <typename Metric>
prometheus::Family<Metric>& Family(const std::string& name, const std::string& help) {
  return prometheus::detail::Builder<Metric>().Name(name).Help(help).Register(*TheRegistry());
}

using Buckets = Histogram::BucketBoundaries;

}  // namespace

Counter& CallsHandled(const Labels& labels) {
  return Family<Counter>("grpc_server_handled_total", "Calls that have ended.").Add(labels);
}

Histogram& CallSeconds(const Labels& labels) {
  return Family<Histogram>("grpc_server_handling_seconds", "From a unary call's handler to its reply.")
      .Add(labels, Buckets{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10});
}

Gauge& Watchers(const std::string& service) {
  return Family<Gauge>("lairkeep_watchers", "Open streams.").Add({{"grpc_service", service}});
}

Gauge& DatabaseUp() {
  static auto& metric = Family<Gauge>("lairkeep_database_up", "1 while the database takes writes.").Add({});
  return metric;
}

Gauge& DatabaseClockOffset() {
  static auto& metric = Family<Gauge>("lairkeep_database_clock_offset_seconds",
                                      "How far the database's clock has jumped ahead; 0 while it is right.")
                            .Add({});
  return metric;
}

Counter& DatabaseFailures(const std::string& cause) {
  return Family<Counter>("lairkeep_database_failures_total",
                         "Connections and writes that the database refused.")
      .Add({{"cause", cause}});
}

Gauge& QueuedDatabaseCalls() {
  static auto& metric =
      Family<Gauge>("lairkeep_queued_database_calls", "Calls that wait for a connection.").Add({});
  return metric;
}

Gauge& HttpConnections() {
  static auto& metric =
      Family<Gauge>("lairkeep_http_connections", "Open HTTP connections and WebSockets.").Add({});
  return metric;
}

Counter& HttpDrops(const std::string& cause) {
  return Family<Counter>("lairkeep_http_drops_total",
                         "HTTP connections and WebSockets that were closed at a limit.")
      .Add({{"cause", cause}});
}

Gauge& CredentialsStale() {
  static auto& metric = Family<Gauge>("lairkeep_credentials_stale",
                                      "1 while a file of keys or certificates, or the JWKS, is unusable.")
                            .Add({});
  return metric;
}

Gauge& CertificateExpiry() {
  static auto& metric =
      Family<Gauge>("lairkeep_tls_certificate_expiry_timestamp_seconds", "When the certificate expires.")
          .Add({});
  return metric;
}

Histogram& BatchSize() {
  static auto& metric = Family<Histogram>("lairkeep_inventory_batch_size", "Writes taken for one commit.")
                            .Add({}, Buckets{1, 2, 4, 8, 16, 32, 64, 128, 256, 512});
  return metric;
}

Gauge& QueuedWrites() {
  static auto& metric =
      Family<Gauge>("lairkeep_inventory_queued_writes", "Writes that wait for a worker.").Add({});
  return metric;
}

Gauge& FeedLag() {
  static auto& metric = Family<Gauge>("lairkeep_inventory_feed_lag_seconds",
                                      "The age of the oldest commit that waited for its realm's feed.")
                            .Add({});
  return metric;
}

Gauge& Fights() {
  static auto& metric = Family<Gauge>("lairkeep_combat_fights", "Fights that this replica runs.").Add({});
  return metric;
}

Gauge& MaxFights() {
  static auto& metric = Family<Gauge>("lairkeep_combat_max_fights", "The most fights that it takes.").Add({});
  return metric;
}

Histogram& TickLateness() {
  static auto& metric =
      Family<Histogram>("lairkeep_combat_tick_lateness_seconds",
                        "From when a group of real-time fights was due until it had ticked.")
          .Add({}, Buckets{.001, .0025, .005, .01, .02, .033, .066, .1, .25, .5, 1});
  return metric;
}

Gauge& Undelivered(const std::string& state) {
  return Family<Gauge>("lairkeep_combat_undelivered",
                       "Loot and refunds that have not landed, in the whole database.")
      .Add({{"state", state}});
}

Gauge& OldestUndelivered() {
  static auto& metric = Family<Gauge>("lairkeep_combat_oldest_undelivered_seconds",
                                      "The age of the oldest that is still tried.")
                            .Add({});
  return metric;
}

Counter& Takeovers() {
  static auto& metric = Family<Counter>("lairkeep_combat_takeovers_total",
                                        "Fights taken from a replica that did not hand them over.")
                            .Add({});
  return metric;
}

Counter& LostLeases() {
  static auto& metric =
      Family<Counter>("lairkeep_combat_lost_leases_total", "Fights that another replica took from this one.")
          .Add({});
  return metric;
}

absl::StatusOr<std::shared_ptr<void>> Expose(const std::string& address) {
  // gRPC takes 0.0.0.0 for IPv6 as well, where the machine has that. CivetWeb writes both as +PORT.
  absl::string_view port = address;
  const bool both =
      absl::ConsumePrefix(&port, "0.0.0.0:") && Descriptor(socket(AF_INET6, SOCK_STREAM, 0)).valid();
  try {
    auto exposer = std::make_shared<prometheus::Exposer>(
        std::vector<std::string>{"listening_ports", both ? absl::StrCat("+", port) : address, "num_threads",
                                 "2", "request_timeout_ms", "5000"});
    exposer->RegisterCollectable(TheRegistry());
    return exposer;
  } catch (const std::exception& error) {
    return absl::UnavailableError(absl::StrCat("cannot serve metrics on ", address, ": ", error.what()));
  }
}

}  // namespace lairkeep::metrics
