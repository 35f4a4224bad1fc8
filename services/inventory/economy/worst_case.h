#pragma once

#include "absl/status/status.h"
#include "inventory/economy/prizes.h"
#include "inventory/economy/purse.h"

namespace lairkeep::inventory {

// OK only if every outcome would fit into the purse's slots or, with `may_mail`, into its slots and
// mailboxes. Where it cannot tell, it refuses. It looks at no roll, so that no answer depends on one.
absl::Status CheckEveryOutcomeFits(const std::string& exchange_id, const Prizes& prizes, const Purse& purse,
                                   bool may_mail);

}  // namespace lairkeep::inventory
