#pragma once

#include <string>

#include "absl/time/time.h"
#include "common/base/random_id.h"
#include "inventory/rules/access.h"
#include "inventory/rules/catalog.h"
#include "inventory/rules/conditions.h"

namespace lairkeep::inventory {

// What the rules go by.
struct Rulebook {
  const Catalog& catalog;
  const CustomConditions& custom_conditions;
  absl::Time now = absl::UnixEpoch();
  // Whose rights count; null for a game server.
  const Player* player = nullptr;
  std::string (*new_instance_id)() = RandomId;
};

}  // namespace lairkeep::inventory
