// Exact odds.
#pragma once

#include <map>
#include <string>

#include "inventory/economy/economy.h"

namespace lairkeep::inventory {

// Roughly how many steps WorkOutOdds takes; or -1 if the table's pities are past kMaxPityStates.
int64_t OddsEffort(const LootTable& table);

// Fills in the chances of the weighted entries.
void WorkOutOdds(LootTable& table);

// How many of each item one opening gives on average, in the long run.
std::map<std::string, double> AverageYield(const Economy& economy, int table);

}  // namespace lairkeep::inventory
