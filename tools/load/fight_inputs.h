// What game servers tell their fights.
#pragma once

#include <string>
#include <vector>
#include "lairkeep/combat/v1/combat_service.pb.h"
#include "tools/load/fights.h"

namespace lairkeep::load {

inline constexpr int kPartySize = 4;
inline constexpr int kInputsPerSecond = 5;
// With Fights::batch.
inline constexpr int kFightsPerGameServer = 300;

// Adds the party, in its places.
void AddParty(combat::v1::CreateEncounterRequest& request);

// Speaks for each of the fights in turn. Both the pace and the tally count one fight's inputs as one.
Tally SendInputs(const Endpoint& service, const Fights& fights, const std::vector<std::string>& ids,
                 Pace pace);

}  // namespace lairkeep::load
