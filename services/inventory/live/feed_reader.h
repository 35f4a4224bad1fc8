// From positions in a realm's feed to the changes and refusals there.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "inventory/store/records.h"
#include "lairkeep/inventory/v1/live.pb.h"

namespace lairkeep::inventory {

struct FeedEntry {
  int64_t position = 0;
  bool is_refusal = false;
  // Nothing if it has been pruned or erased, or is a refusal and those were not wanted.
  std::optional<v1::RealmChange> found;
  int64_t at_micros = 0;
  // Of the inventories that a refusal names.
  std::vector<std::string> owner_ids;
  // Of its block; 0 if that has been pruned, or the change is damaged.
  int64_t earliest_micros = 0;

  // Its request has so many changes, and a revert of it has this once key.
  int request_size = 0;
  std::string revert_key;
};

// For one call.
class FeedReader {
 public:
  FeedReader(Connection& connection, std::string realm, bool with_refusals)
      : connection_(connection), realm_(std::move(realm)), with_refusals_(with_refusals) {}

  // The entries at the first of these positions, in their order: at least one, and about kMaxPageBytes at
  // most.
  absl::StatusOr<std::vector<FeedEntry>> Read(absl::Span<const int64_t> positions);

 private:
  // Where an entry leads.
  struct Pointer {
    std::string locator;
    int64_t version = 0;
    int64_t request_position = 0;
  };
  // The owner that an inventory had before a version, and since when.
  struct FormerOwner {
    std::string owner_id;
    int64_t from_version = 0;
  };

  absl::Status ReadBlocks(std::vector<FeedEntry>& entries, std::vector<Pointer>& pointers);
  absl::Status ReadChanges(std::vector<FeedEntry>& entries, const std::vector<Pointer>& pointers);
  absl::Status ReadRefusals(std::vector<FeedEntry>& entries, const std::vector<Pointer>& pointers);
  absl::Status FindOwnerThen(int64_t reowned_version, v1::RealmChange& change);

  Connection& connection_;
  const std::string realm_;
  const bool with_refusals_;
  std::map<std::pair<std::string, int64_t>, FormerOwner> former_owners_;
};

}  // namespace lairkeep::inventory
