// Copying what script_state.h declares to and from a save. Each Load returns whether the save was whole.
#pragma once

#include "combat/sim/save.pb.h"
#include "combat/sim/state.h"

namespace lairkeep::combat::sim {

void StoreAuras(const std::vector<HeldAura>& auras, google::protobuf::RepeatedPtrField<saved::Aura>& out);
std::vector<HeldAura> LoadAuras(const google::protobuf::RepeatedPtrField<saved::Aura>& in);

void StoreHit(const Hit& hit, saved::Hit& out);
bool LoadHit(const saved::Hit& in, Hit& hit);

void StoreHazard(const Hazard& hazard, saved::Hazard& out);
bool LoadHazard(const saved::Hazard& in, Hazard& hazard);

void StoreCharacter(const Character& character, saved::Character& out);
Character LoadCharacter(const saved::Character& in);

void StoreScript(const ScriptState& script, saved::Script& out);
bool LoadScript(const saved::Script& in, ScriptState& script);

}  // namespace lairkeep::combat::sim
