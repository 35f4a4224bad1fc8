// Exchanges and loot tables as the API shows them.
#pragma once

#include "inventory/economy/counters.h"
#include "inventory/economy/economy.h"

namespace lairkeep::inventory {

// `counters` has the holder's for the exchange's limits, if there are any.
v1::Exchange DescribeExchange(const Economy& economy, const Exchange& exchange, const Holder& holder,
                              const Counters& counters, absl::Time now);

v1::LootTable DescribeTable(const Economy& economy, const LootTable& table);

}  // namespace lairkeep::inventory
