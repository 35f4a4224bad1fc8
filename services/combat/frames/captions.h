// A compiled tree's nodes in a few words each.
#pragma once

#include <string>
#include <vector>

#include "combat/sim/definition.h"

namespace lairkeep::combat::frames {

// Its name in the file; for a wait without one, its length.
std::string NodeName(const sim::Creature& creature, int32_t node);

// "within 300", "cooldown 5 s". A child of a random node starts with its weight. The root's parent is kNone.
std::vector<std::string> DecoratorCaptions(const Definition& definition, const tree::Program& program,
                                           int32_t node, int32_t parent);

// "detect → target", "speed 2000".
std::vector<std::string> ServiceCaptions(const Definition& definition, const tree::Program& program,
                                         int32_t node);

}  // namespace lairkeep::combat::frames
