// Adding to the blocks and terms of a realm's feed, and removing from them. All in a transaction.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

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

// What is to be added to the feeds of many realms, which the transaction holds.
class FeedColumns {
 public:
  explicit FeedColumns(const RealmColumn& none) : block_realms_(none), term_realms_(none) {}

  // The entries are in the order of their times. The transaction is to store `end`.
  void Append(const std::string& realm, absl::Span<const feed::Entry* const> entries, FeedEnd& end);
  absl::Status Store(Connection& connection) const;

 private:
  void AddBlocks(const std::string& realm, absl::Span<const feed::Entry* const> entries, const FeedEnd& end);
  void AddTerms(const std::string& realm, absl::Span<const feed::Entry* const> entries, const FeedEnd& end);

  RealmColumn block_realms_, term_realms_;
  Array block_positions_ = Array::OfBigint(), sizes_ = Array::OfBigint(), block_eras_ = Array::OfBigint(),
        earliest_ = Array::OfBigint(), latest_ = Array::OfBigint(), blocks_ = Array::OfBytes();
  Array term_eras_ = Array::OfBigint(), terms_ = Array::OfBigint(), term_positions_ = Array::OfBigint(),
        offsets_ = Array::OfBytes();
  // The realms that get an entry older than one that they have, and its time.
  std::vector<std::pair<std::string, int64_t>> late_;
};

// Removes some of what finds the owner's changes, unless it has an inventory again. True if more may be left.
// The transaction holds the feed.
absl::StatusOr<bool> ForgetSomeTerms(Connection& connection, const std::string& realm,
                                     const std::string& owner_id);

// Removes some of the blocks up to that time, the terms that lead only to such, and supply's old days. True
// if more may be due.
absl::StatusOr<bool> PruneFeeds(Connection& connection, int64_t through_micros);

}  // namespace lairkeep::inventory
