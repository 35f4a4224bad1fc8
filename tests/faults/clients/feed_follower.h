#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "tests/faults/clients/caller.h"

namespace lairkeep::faults {

// Follows a realm's feed through every fault, as a studio's analytics would.
class FeedFollower {
 public:
  explicit FeedFollower(std::string realm) : realm_(std::move(realm)) {}

  // Until it has all that was acknowledged before `finishing` became true.
  void Follow(Caller& caller, const std::atomic<bool>& finishing);
  // Once nothing writes any more: it got each stored change once, and in its history's order.
  void Check(Caller& caller) const;

 private:
  struct Seen {
    int64_t position = 0;
    std::string inventory_id;
    int64_t version = 0;
  };

  void Take(Journal& journal, const bags::ListRealmChangesResponse& page);

  const std::string realm_;
  std::vector<Seen> seen_;
  int64_t rewinds_ = 0;
};

}  // namespace lairkeep::faults
