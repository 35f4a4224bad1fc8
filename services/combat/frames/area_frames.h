// Blasts and areas as the viewer reads them (web/replay/areas.js).
#pragma once

#include "combat/frames/json.h"
#include "lairkeep/combat/v1/encounter.pb.h"

namespace lairkeep::combat::frames {

// "avoid"; empty for none.
std::string HintName(v1::AreaHint hint);

// What never changes of an area. `shape` is the default for a blast.
Json AreaFacts(const std::string& name, const std::string& caster_id, const std::string& target_id,
               const v1::AreaShape& shape);

// [x, y, yaw, radius, inner radius, length]
Json AreaPose(const v1::Vector& position, float yaw, float radius, const v1::AreaShape& shape);

}  // namespace lairkeep::combat::frames
