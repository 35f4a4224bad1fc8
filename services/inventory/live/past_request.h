// A request as the history has it, in the form that a revert needs.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "inventory/live/feed_reader.h"

namespace lairkeep::inventory {

// What the request did to one inventory. A trade's escrow counts as the inventory that its goods came from.
struct PastEffect {
  std::string inventory_id;
  std::string owner_id;
  // The version that it produced; 0 if it changed only the escrow.
  int64_t version = 0;
  // By ItemIdentity::Key(). The quantity is negative for what left.
  std::map<std::string, v1::ItemAmount> gains;
  // The slots that it changed, as they were.
  std::map<int, v1::ItemAmount> slots_before;
  // The same for the mailbox, by key.
  std::map<std::string, int64_t> mail_lost;
  // If it resized the inventory: from, and to.
  std::optional<std::pair<int, int>> resized;
  // If it deleted the inventory: the access list that it had.
  std::optional<google::protobuf::RepeatedPtrField<v1::Member>> deleted;
};

struct PastRequest {
  // From any one of its entries, which was found.
  static absl::StatusOr<PastRequest> Read(Connection& connection, const std::string& realm, FeedEntry entry);

  // It only rearranged items, or made an empty inventory.
  bool is_idle() const;

  // Its position, time, id and reason.
  v1::RevertedRequest heading;
  int64_t at_micros = 0;
  std::string revert_key;
  bool is_revert = false;
  // Why it can never be reverted, if so.
  std::string obstacle;
  std::vector<PastEffect> effects;
  // Roughly the memory that it takes.
  size_t bytes = 0;
};

}  // namespace lairkeep::inventory
