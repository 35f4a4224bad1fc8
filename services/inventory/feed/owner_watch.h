// One watcher's place in all the inventories that an owner can see.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "inventory/feed/watcher.h"
#include "inventory/store/records.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {

inline constexpr int64_t kMaxWatchedInventories = 1'000;
inline constexpr int64_t kMaxWatchedBytes = 16 << 20;

// Says that the owner may see an inventory that it did not see before.
inline Hint HintForOwner(absl::string_view realm, absl::string_view owner_id) {
  return HintFor(realm, absl::StrCat("\n", owner_id));
}

struct OwnerWatch final : Watcher {
  struct Place {
    int64_t version = 0;
    int64_t created_micros = 0;
  };

  bool HasRoom() override { return sink->HasRoom(); }
  void Close(const absl::Status& reason) override;
  bool started() const override { return last_sent != absl::InfinitePast(); }

  // As they should now be.
  std::vector<Hint> WantedHints() const;

  std::string owner_id;
  // The account whose stash it sees: that of the player's token, or else the owner's as last read.
  std::string account_id;
  std::unique_ptr<Sink<v1::WatchOwnerResponse>> sink;
  // What the watcher has.
  std::map<std::string, Place> places;
};

// Brings each watch, all of one realm, to one moment of the database. One that lacks nothing and has been
// quiet for `heartbeat` gets a heartbeat.
absl::Status CatchUp(Connection& connection, absl::Span<OwnerWatch* const> watches, absl::Duration heartbeat);

}  // namespace lairkeep::inventory
