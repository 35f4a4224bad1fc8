#pragma once

#include "combat/host/bosses.h"
#include "combat/store/leases.h"

namespace lairkeep::combat::host {

struct NewFight {
  store::Key key;
  stored::RequestId request;
  v1::Setup setup;
  int64_t boss_version = 0;   // 0 for the newest.
  absl::Status precondition;  // An error here is the answer, unless the request is a repeat or is malformed.
};

// Commits a fight at tick 0, kept for `self` to claim, or gives the first answer to a repeat. It waits for
// the database.
absl::StatusOr<stored::Answer> CreateFight(postgres::Connection& connection, const store::Owner& self,
                                           Definitions& definitions, NewFight fight);

}  // namespace lairkeep::combat::host
