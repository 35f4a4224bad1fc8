// What Combat asks of Inventory before players enter a fight.
#pragma once

#include <string>
#include <vector>

#include "combat/host/inventory_client.h"

namespace lairkeep::combat::host {

// Checks that each inventory that a player names exists and is its own, and that the party's exists. Gives
// the players back with their equipment added to their stats, or else the first error. It does not block.
void Admit(InventoryClient& inventory, const std::string& realm, std::vector<v1::Player> players,
           const std::string& party_inventory_id, Done<std::vector<v1::Player>> done);

}  // namespace lairkeep::combat::host
