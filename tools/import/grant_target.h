// Which of an owner's inventories a granted item goes to.
#pragma once

#include <string>

#include "lairkeep/inventory/v1/inventory.pb.h"
#include "lairkeep/inventory/v1/item.pb.h"

namespace lairkeep::inventory {

// Never equipment or an escrow. `pattern` is a shell's, for the id.
bool CanReceiveGrant(const v1::Inventory& inventory, const std::string& pattern);

// Higher is better, and 0 means that no slot would ever take the item, so that it could not leave the
// mailbox.
int GrantFitness(const v1::Inventory& inventory, const v1::Item& item);

}  // namespace lairkeep::inventory
