#pragma once

#include "tools/load/bags.h"

namespace lairkeep::load {

// The single calls of WriteToBags(), from one game loop that uses the C++ client with its default options.
Tally WriteThroughClient(const Endpoint& service, const Bags& bags, bool omit_inventory, const Pace& pace);

}  // namespace lairkeep::load
