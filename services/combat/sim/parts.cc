#include "combat/sim/parts.h"

#include <algorithm>
#include <optional>

#include "combat/sim/actors.h"
#include "combat/sim/errors.h"
#include "combat/sim/triggers.h"

namespace lairkeep::combat::sim {

absl::StatusOr<int32_t> FindPart(const State& state, ActorId owner, absl::string_view name) {
  if (name.empty()) return kNone;
  const Definition& definition = *state.definition;
  for (int32_t part = 0; part < std::ssize(definition.parts) && owner == kBossActor; ++part) {
    if (definition.Text(definition.parts[part].name) == name) return part;
  }
  return PartNotFound(NameOf(state, owner), name);
}

float ShareOf(const Definition& definition, int32_t part, TagSet tags) {
  if (part == kNone) return 1;
  std::optional<float> highest;
  for (const auto& [tag, share] : definition.parts[part].shares) {
    if ((tags & tag) != 0) highest = std::max(highest.value_or(0), share);
  }
  return highest.value_or(definition.parts[part].other_share);
}

bool IsBroken(const State& state, int32_t part) {
  const float breaks_at = state.definition->parts[part].breaks_at;
  return breaks_at > 0 && state.script.part_damage[part] >= breaks_at;
}

void WearDown(World& world, int32_t part, ActorId causer, TagSet tags, float damage) {
  State& state = world.state;
  const Part& spec = world.definition.parts[part];
  if (IsBroken(state, part) || (spec.broken_by != 0 && (spec.broken_by & tags) == 0)) return;
  float& taken = state.script.part_damage[part];
  taken = std::min(taken + damage, spec.breaks_at);
  if (!IsBroken(state, part)) return;
  world.Emit({.kind = v1::EVENT_KIND_PART_BROKEN,
              .actor = causer,
              .target = kBossActor,
              .name = spec.name,
              .position = state.ais.front().position});
  Fire(world, {Happening::kPartBroken, kBossActor, causer, spec.name, damage, tags, part});
}

}  // namespace lairkeep::combat::sim
