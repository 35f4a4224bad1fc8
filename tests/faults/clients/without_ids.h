#pragma once

#include <string>

#include "tests/faults/clients/caller.h"

namespace lairkeep::faults {

// Grants gold with no request id, through the retry policy that we ship and a link that loses the first reply
// of each connection. `name` must be new.
void WriteWithoutIds(Caller& caller, const std::string& name, const std::string& inventory_address);

}  // namespace lairkeep::faults
