// Where actors and points are, as effects and expressions see them.
#pragma once

#include <optional>

#include "absl/status/status.h"
#include "combat/sim/state.h"
#include "lairkeep/combat/v1/encounter.pb.h"

namespace lairkeep::combat::sim {

struct Location {
  Vec3 point;               // An actor's is at its feet.
  ActorId actor = kNobody;  // If it is an actor's.
};

// An add that is gone is where it was last, for as long as it has remains.
std::optional<Location> LocationOf(const State& state, ActorId id);

// A bare point faces as the boss did at the start.
Vec3 FacingOf(const State& state, ActorId id);

// What distances and sight are measured to. A bare point is as tall as a player, and has no width.
Figure FigureOf(const State& state, const Location& location);

// Of an AI actor that stands there.
Vec3 CentreAt(Vec3 point, Shape shape);

// The nearest point that a fight can hold.
Vec3 InBounds(Vec3 point);

// Puts the file's points into the world. The set-up has been validated, and the boss is in place.
absl::Status PlacePoints(State& state, const v1::Setup& setup);

}  // namespace lairkeep::combat::sim
