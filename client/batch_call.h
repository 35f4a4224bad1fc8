#pragma once

#include <vector>

#include "client/attempt.h"
#include "client/link.h"

namespace lairkeep::client {

// Sends attempts that have one credential, and nearly one timeout. Each is done as soon as its own reply
// comes.
void StartBatchCall(Link& link, std::vector<Attempt> attempts);

}  // namespace lairkeep::client
