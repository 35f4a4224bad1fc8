#pragma once

#include <string>

#include "tests/faults/clients/caller.h"

namespace lairkeep::faults {

// A guest gets a sword and trades it away. It is erased while retries of both keep arriving, and then its
// bag's id goes to someone else. `name` must be new.
void EraseAmongRetries(Caller& caller, const std::string& name);

}  // namespace lairkeep::faults
