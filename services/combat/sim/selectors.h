// Choosing actors by a boss file's selectors.
#pragma once

#include "combat/sim/evaluator.h"

namespace lairkeep::combat::sim {

// Ties go by order of arrival: the boss, its adds, and then the players.
ActorList Select(const Evaluator& evaluator, const Selector& selector);

// For a selector that is a filter: whether it would take the actor, were that alive, here and targetable.
bool Passes(const Evaluator& evaluator, const Selector& selector, ActorId id);

}  // namespace lairkeep::combat::sim
