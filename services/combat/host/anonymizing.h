#pragma once

#include <string>

#include "combat/host/bosses.h"
#include "combat/store/key.h"

namespace lairkeep::combat::host {

enum class Anonymized {
  kNotNamed,
  kRewritten,
  kRemoved,  // It could be neither loaded nor rebuilt.
};

// Has the player leave the fight, and gives it and its inventories a made-up id in all that the fight has
// stored. It needs the transaction in which store::ReserveFight() found that nobody runs the fight.
absl::StatusOr<Anonymized> AnonymizeFight(postgres::Connection& connection, Definitions& definitions,
                                          const store::Key& key, const std::string& player_id);

// Whether it is of the form that stands for an erased player and its inventories.
bool IsAnonymousId(absl::string_view id);

}  // namespace lairkeep::combat::host
