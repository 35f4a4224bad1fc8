// The parts of a boss that players can aim at and break.
#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// kNone for an empty name.
absl::StatusOr<int32_t> FindPart(const State& state, ActorId owner, absl::string_view name);

// How much of damage with these tags it takes. 1 for kNone.
float ShareOf(const Definition& definition, int32_t part, TagSet tags);

bool IsBroken(const State& state, int32_t part);

// Counts damage that the boss has taken there, and perhaps breaks the part.
void WearDown(World& world, int32_t part, ActorId causer, TagSet tags, float damage);

}  // namespace lairkeep::combat::sim
