// Running lists of effects. Each effect is first worked out into steps, which verbs.h then performs. The two
// are apart because a hit is worked out at its own tick, and may be performed later or never.
#pragma once

#include "absl/functional/function_ref.h"
#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

// At once, each effect seeing what the one before did. It may be called while a tree runs: it never moves the
// list of AI actors or halts a tree, but leaves that to Settle.
void RunEffects(World& world, EffectList list, const Scope& scope);

// One whose `after` or `at` has passed.
void RunDelayedEffect(World& world, int32_t effect, const Scope& scope);

// Works the list out, and leaves its steps to `take`.
void PlanEffects(World& world, EffectList list, const Scope& scope,
                 absl::FunctionRef<void(const Step&)> take);

}  // namespace lairkeep::combat::sim
