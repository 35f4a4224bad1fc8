// A behaviour tree as the viewer reads it (web/replay/mind.js).
#pragma once

#include <cstddef>

#include "combat/frames/json.h"
#include "combat/sim/definition.h"

namespace lairkeep::combat::frames {

// The nodes of one of the definition's creatures, in the order of their indexes.
Json TreeOutline(const Definition& definition, size_t creature_index);

}  // namespace lairkeep::combat::frames
