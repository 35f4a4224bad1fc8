// Adding to the blocks and terms of a realm's feed, and removing from them. All in a transaction.
#pragma once

#include <cstdint>
#include <string>

#include "absl/types/span.h"
#include "inventory/store/feed.pb.h"
#include "inventory/store/records.h"

namespace lairkeep::inventory {

// A row of the table `feeds`.
struct FeedEnd {
  int64_t next_position = 0;
  int64_t latest_micros = 0;
  int64_t era = 0;
  int64_t era_position = 0;
  int64_t era_micros = 0;
};

// The entries are in the order of their times. The transaction holds the feed, and is to store `end`.
absl::Status AppendToFeed(Connection& connection, const std::string& realm,
                          absl::Span<const feed::Entry* const> entries, FeedEnd& end);

// Removes some of what finds the owner's changes, unless it has an inventory again. True if more may be left.
// The transaction holds the feed.
absl::StatusOr<bool> ForgetSomeTerms(Connection& connection, const std::string& realm,
                                     const std::string& owner_id);

// Removes some of the blocks up to that time, the terms that lead only to such, and supply's old days. True
// if more may be due.
absl::StatusOr<bool> PruneFeeds(Connection& connection, int64_t through_micros);

}  // namespace lairkeep::inventory
