#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "absl/types/span.h"
#include "inventory/store/feed_rows.h"
#include "inventory/store/outbox.h"
#include "inventory/store/supply_ledger.h"

namespace lairkeep::inventory {

// The oldest rows of an outbox, on their way into a feed that the transaction holds.
struct OutboxRound {
  // An inventory's times rise with its versions, so this order is that of each history. An entry that is
  // later than a row which was left may follow one of that row's, and so goes back.
  std::vector<const feed::Entry*> InOrder(OutboxRow& put_back) const;
  bool left_some() const { return next_micros != INT64_MAX; }

  std::string realm;
  FeedEnd end;
  std::deque<feed::Commit> commits;
  SupplyLedger supply;
  int64_t next_micros = INT64_MAX;  // Of the first row that is left.
};

// Moves rows from the outboxes into the rounds, which share one bound. `none` suits their realms.
absl::Status TakeOldestCommits(Connection& connection, const RealmColumn& none,
                               absl::Span<OutboxRound> rounds);

}  // namespace lairkeep::inventory
