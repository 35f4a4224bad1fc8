// What happens to an inventory as a whole, outside any operation.
#pragma once

#include "absl/status/status.h"
#include "inventory/rules/draft.h"

namespace lairkeep::inventory {

// Gives a new inventory, or one that comes back, all that a creation chooses. Its contents stay.
void Furnish(Draft& draft, const v1::Inventory& model);

// Empties the inventory, takes everyone's rights to it, and marks it deleted.
void Vacate(Draft& draft, v1::FlowKind why);

// Makes the draft a copy of `model`, slot for slot, but for its account. The id must be free, unless the
// model `crosses` realms and left this one before.
absl::Status Install(Draft& draft, const v1::Inventory& model, const std::string& account_id, bool crosses);

void RemoveExpired(Draft& draft);

}  // namespace lairkeep::inventory
