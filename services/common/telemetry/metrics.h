// Every metric of the process; docs/monitoring.md says what each means. One exists from its first use, so a
// replica serves only its own service's. Any thread. Finding one by its labels takes a lock: keep the result.
#pragma once

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>

#include <map>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace lairkeep::metrics {

using Labels = std::map<std::string, std::string>;
using prometheus::Counter;
using prometheus::Gauge;
using prometheus::Histogram;

Counter& CallsHandled(const Labels& labels);
Histogram& CallSeconds(const Labels& labels);
Gauge& Watchers(const std::string& service);
Gauge& DatabaseUp();
Gauge& DatabaseClockOffset();
// The cause is "connect", "read_only" or "resources".
Counter& DatabaseFailures(const std::string& cause);
Gauge& QueuedDatabaseCalls();
Gauge& CredentialsStale();
Gauge& CertificateExpiry();
Gauge& HttpConnections();
// The cause is "slow", "memory" or "connections".
Counter& HttpDrops(const std::string& cause);

Histogram& BatchSize();
Gauge& QueuedWrites();
Gauge& FeedLag();

Gauge& Fights();
Gauge& MaxFights();
Histogram& TickLateness();
Gauge& Undelivered(const std::string& state);
Gauge& OldestUndelivered();
Counter& Takeovers();
Counter& LostLeases();

// Serves /metrics over HTTP at HOST:PORT for as long as the result is kept.
absl::StatusOr<std::shared_ptr<void>> Expose(const std::string& address);

}  // namespace lairkeep::metrics
