#pragma once

#include <cstdint>
#include <string>
#include "lairkeep/inventory/v1/inventory_service.grpc.pb.h"
#include "tests/bench/services/measures.h"

namespace lairkeep::bench {

// A replica of `program` on a new database, in which it has written so many changes to the usual bags.
class Filled {
 public:
  Filled(const Plan& plan, const std::string& program, const std::string& name, int64_t changes);

  const std::string& url() const { return url_; }
  const Endpoint& endpoint() const { return replica_.endpoint(); }
  // When half of the changes had been written.
  absl::Time midway() const { return midway_; }

  load::Tally Write(const load::BagCalls& calls, const load::Pace& pace,
                    const load::Bags& bags = UsualBags()) const;
  // The same, while it notes how far behind the feed of the first bag's realm is.
  load::Tally WriteAndWatchFeed(const load::BagCalls& calls, const load::Pace& pace,
                                const load::Bags& bags = UsualBags());
  // The most since it was last printed.
  void PrintFeedLag();

  inventory::v1::SearchChangesResponse Search(const std::string& request, const std::string& realm = kRealm);

 private:
  const std::string url_;
  const Replica replica_;
  inventory::v1::InventoryService::Stub stub_;
  absl::Time midway_;
  absl::Duration longest_lag_;
};

// Long turns, so that nearly all the feed's work falls within the turn that caused it.
inline load::Pace LongTurn(const Plan& plan, int callers) {
  return {.callers = callers, .warm_up = absl::Seconds(1), .duration = 2 * plan.turn};
}

}  // namespace lairkeep::bench
