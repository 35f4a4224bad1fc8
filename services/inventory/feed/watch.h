// One watcher's place in one inventory's history, and bringing it up to date from the database.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "absl/types/span.h"
#include "inventory/feed/watcher.h"
#include "inventory/store/records.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {

struct Watch final : Watcher {
  bool HasRoom() override { return sink->HasRoom(); }
  void Close(const absl::Status& reason) override;
  bool started() const override { return created_micros != 0; }

  std::string inventory_id;
  std::unique_ptr<Sink<v1::WatchInventoryResponse>> sink;
  // What the watcher has; 0 for nothing.
  int64_t version = 0;
  // Tells the inventory from a later one that took its id after an erasure. 0 until it has been found.
  int64_t created_micros = 0;
  // The time of `version`, which the next change names as its predecessor. 0 until it is known.
  int64_t changed_micros = 0;
};

// Sends each watch, all of one realm, a bounded amount of what it lacks: changes, or a snapshot if they are
// gone. One that lacks nothing and has been quiet for `heartbeat` gets a heartbeat.
absl::Status CatchUp(Connection& connection, absl::Span<Watch* const> watches, absl::Duration heartbeat);

// The quick way for watches, all of one realm, that are under way and probably a few small changes behind. It
// reads only the history. Gives those that it could not bring up to date, which need CatchUp.
absl::StatusOr<std::vector<Watch*>> Follow(Connection& connection, absl::Span<Watch* const> watches);

}  // namespace lairkeep::inventory
