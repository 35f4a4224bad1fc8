// What Combat asks of Inventory before players enter a fight.
#pragma once

#include <string>
#include <vector>

#include "combat/host/inventory_client.h"

namespace lairkeep::combat::host {

struct Admitted {
  std::vector<v1::Player> players;  // With their equipment added to their stats.
  std::string party_owner_id;
};

// Checks that each inventory that a player names exists and is its own, and that the party's exists. The
// error is the first player's. It does not block.
void Admit(InventoryClient& inventory, const std::string& realm, std::vector<v1::Player> players,
           const std::string& party_inventory_id, Done<Admitted> done);

}  // namespace lairkeep::combat::host
