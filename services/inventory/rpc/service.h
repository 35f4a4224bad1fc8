#pragma once

#include <functional>
#include <memory>

#include "absl/status/statusor.h"
#include "common/server/server.h"
#include "inventory/feed/feed.h"
#include "inventory/store/prune.h"
#include "inventory/store/writer.h"

namespace lairkeep::inventory {

struct InventoryOptions {
  WriterOptions writer;
  FeedOptions feed;
  Retention retention;
  absl::Duration prune_interval = absl::Minutes(1);
  // How often it looks for expired items and offers, and for moves that were cut short.
  absl::Duration sweep_interval = absl::Seconds(1);
  // How often it numbers the realms' outboxes.
  absl::Duration numbering_interval = absl::Milliseconds(500);
  // See Guard::ShiftClock.
  std::function<absl::Duration()> clock_shift;
  int read_workers = 2;
  size_t max_queued_reads = 5'000;
};

// Starts one replica. It fails if the database cannot be reached, or its schema is not this program's.
absl::StatusOr<std::unique_ptr<Server>> StartInventory(const ServerOptions& server,
                                                       const postgres::Database& database,
                                                       const InventoryOptions& options);

// Adds the items compiled into the program that the catalogue lacks, and its economy if none was ever put. It
// changes nothing that exists.
absl::Status AddDefaultContent(const postgres::Database& database);

}  // namespace lairkeep::inventory
