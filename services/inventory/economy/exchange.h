#pragma once

#include "absl/status/status.h"
#include "inventory/economy/counters.h"
#include "inventory/economy/roll.h"
#include "inventory/rules/drafts.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {

// Runs a valid request on the drafts of its inventories. `counters` has those of CounterKeys(). It uses the
// dice only if it returns OK. After an error the drafts must be reverted, and the counters dropped.
absl::Status RunExchange(const v1::RunExchangeRequest& request, Drafts& drafts, Counters& counters, Dice dice,
                         v1::Receipt& receipt);

}  // namespace lairkeep::inventory
