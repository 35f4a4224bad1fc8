// Where one bot walks in a turn: out of danger first, then to where it must stack or soak, then into reach.
#pragma once

#include <optional>
#include <span>

#include "tools/balance/bots/dangers.h"
#include "tools/balance/bots/tactics.h"

namespace lairkeep::combat::bots {

struct Stride {
  Vec3 to;
  bool stuck = false;  // It found no way to where it wants to be, and can get no nearer.
};

// It goes at most `length`, and never through an obstacle.
Stride ChooseStride(const v1::Actor& me, std::span<const sim::Box> obstacles, const Dangers& dangers,
                    const std::optional<Choice>& wanted, float length);

}  // namespace lairkeep::combat::bots
