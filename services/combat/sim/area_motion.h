// Where an area lies at each tick, as it follows, flies, travels, turns and grows.
#pragma once

#include <optional>

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

struct Stance {
  Vec3 position;
  float yaw = 0;
  float size = 0;

  friend bool operator==(Stance, Stance) = default;
};

// Its turning and growth at that tick, where it is now.
Stance StanceOf(const Area& area, const Hazard& hazard, int32_t tick);

Patch PatchOf(const Area& area, Stance stance);

// Moves it on to this tick. Returns false if a wall stops it.
bool MoveArea(World& world, const Area& area, Hazard& hazard);

// How long it takes to travel along its points.
int32_t TravelTicks(const State& state, const Area& area);

// The first part of the way, from 0 to 1, at which the area touches the figure as it changes evenly from one
// stance to the other. A graze of under a quarter of the figure's width may be missed.
std::optional<float> FirstTouch(World& world, const Area& area, Stance from, const Patch& last, Stance to,
                                const Figure& figure);

}  // namespace lairkeep::combat::sim
