#pragma once

#include <ostream>
#include <string>

#include "client/client.h"

namespace lairkeep::combat {

// Plays the evening after the demo's fight, so that each screen of the console has something to show. Every
// id that it makes ends in `run_id`. A scene that the services refuse, as they may with other items or
// another economy, is reported and left out. Loot that cannot land raises an alert, so that scene is only for
// a service that nobody watches.
void VisitTown(client::Client& client, const std::string& run_id, const std::string& boss_id, bool lose_loot,
               std::ostream& out);

}  // namespace lairkeep::combat
