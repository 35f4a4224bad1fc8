// Rolling rewards. Nothing here can fail.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "inventory/economy/counters.h"
#include "inventory/economy/economy.h"

namespace lairkeep::inventory {

// Gives 64 random bits.
using Dice = absl::FunctionRef<uint64_t()>;

struct Roller {
  // One entry, as often as it was drawn.
  void Give(const Drop& drop, int64_t draws = 1) const;

  const Economy& economy;
  Dice dice;
  // Pity is counted in `counters`, for this owner and at this time.
  const std::string& owner_id;
  Counters& counters;
  absl::Time now;
  absl::FunctionRef<void(const Drop&, const Attributes&, int64_t quantity)> receive;
};

}  // namespace lairkeep::inventory
