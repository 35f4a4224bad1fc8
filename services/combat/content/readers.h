// One function for each part of a boss file. They fill context.definition, in this order. Whatever has a name
// is declared first, because any list of effects may name it.
#pragma once

#include <string>

#include "combat/content/context.h"

namespace lairkeep::combat::content {

// read_phases.cc
void DeclarePhases(Context& context, const Field& field);
// read_creatures.cc
void ReadBlackboard(Context& context, const Field& field);
void DeclareAdds(Context& context, const Field& field);
// read_players.cc
void DeclareClasses(Context& context, const Field& players);
// read_auras.cc
void DeclareAuras(Context& context, const Field& field);
// read_areas.cc
void DeclareAreas(Context& context, const Field& blasts, const Field& areas);
// read_attacks.cc
void DeclareHitBoxes(Context& context, const Field& field);

// read_names.cc
void ReadPoints(Context& context, const Field& field);
void ReadVariables(Context& context, const Field& field);
void ReadParts(Context& context, const Field& field);
void ReadSelectors(Context& context, const Field& field);

// In the files that declare them.
void ReadAuras(Context& context, const Field& field);
void ReadAreas(Context& context, const Field& blasts, const Field& areas);
void ReadHitBoxes(Context& context, const Field& field);
void ReadAttacks(Context& context, const Field& field);
void ReadPlayers(Context& context, const Field& field);
void ReadLoot(Context& context, const Field& field);
void ReadPhases(Context& context, const Field& field);

// read_creatures.cc. It asks `file` for the keys of the boss, its adds and their trees.
void ReadCreatures(Context& context, const std::string& boss_name, Section& file);

// read_phases.cc. Finds those that nothing can start.
void CheckPhases(Context& context, const Field& field);

// The rest are what those have in common.

// read_triggers.cc
void ReadTriggers(Context& context, const Field& field, bool of_add, sim::Creature& creature);
// read_names.cc. For a name that expressions are to use.
void CheckNameIsFree(Context& context, const std::string& name, const Field& field);
// read_creatures.cc. The keys "radius" and "half_height".
sim::Shape ReadShape(Section& section, sim::Shape fallback);
sim::Interlude ReadInterlude(Context& context, const Field& field, absl::string_view animation);
// Reports a name that is among `names`, and adds it.
void AddUnique(std::vector<std::string>& names, const std::string& name, const Field& field);

}  // namespace lairkeep::combat::content
