// The boss and its adds, with their blackboard.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "combat/content/errors.h"
#include "combat/content/read_tree.h"
#include "combat/content/readers.h"
#include "combat/sim/limits.h"
#include "combat/sim/portable_math.h"
#include "common/base/text.h"

namespace lairkeep::combat::content {
namespace {

constexpr sim::Shape kCreatureShape{50, 100};

sim::Creature ReadStats(Context& context, const std::string& name, Section& section) {
  sim::Creature creature{.name = context.Intern(name)};
  creature.health = section.Required("health").Positive(kMaxAmount);
  creature.shape = ReadShape(section, kCreatureShape);
  creature.speed = section.Optional("speed").Number(0, kMaxCoordinate, 300);
  const float turn_rate = section.Optional("turn_rate").Number(0, kMaxCoordinate, 360);
  creature.turn = sim::Heading(std::min(turn_rate / kTicksPerSecond, 180.0F));
  creature.intro = ReadInterlude(context, section.Optional("intro"), "intro");
  return creature;
}

sim::Key ReadKeyType(const std::string& name, const Field& field) {
  sim::Key key{.name = name, .type = sim::KeyType::kEnum};
  if (field.is_list()) {
    for (const Field& value : field.OneOrMore(kMaxListEntries)) AddUnique(key.values, value.Name(), value);
    return key;
  }
  const std::string types[] = {"bool", "number", "actor"};  // In the order of KeyType.
  const int32_t type = field.Choice("type of key", types);
  key.type = type < 0 ? sim::KeyType::kNumber : static_cast<sim::KeyType>(type);
  return key;
}

}  // namespace

sim::Interlude ReadInterlude(Context& context, const Field& field, absl::string_view animation) {
  Section section(field, "seconds");
  const int32_t ticks = ReadTicks(section.Required("seconds"));
  return {context.Intern(section.Optional("animation").Name(animation)), ticks};
}

void AddUnique(std::vector<std::string>& names, const std::string& name, const Field& field) {
  if (!name.empty() && std::ranges::find(names, name) != names.end()) {
    field.Reject(absl::StrCat("cannot be ", Quoted(name), ", which is taken"));
  }
  names.push_back(name);
}

sim::Shape ReadShape(Section& section, sim::Shape fallback) {
  const float radius = section.Optional("radius").Positive(kMaxCoordinate, fallback.radius);
  return {
      radius,
      section.Optional("half_height").Number(radius, kMaxCoordinate, std::max(radius, fallback.half_height))};
}

void ReadBlackboard(Context& context, const Field& field) {
  std::vector<sim::Key>& keys = context.definition.keys;
  const size_t built_in = keys.size();
  for (const auto& [name, entry] : field.Table()) {
    if (keys.size() == kMaxBlackboardKeys) {
      context.report.Error(entry.mark(), OverLimit("blackboard keys besides the built-in ones",
                                                   kMaxBlackboardKeys - built_in));
    } else if (name == "target" || name == "phase" || name == "health" || name == "self" || name == "home") {
      entry.Reject("is built in, and cannot be declared");
    } else {
      keys.push_back(ReadKeyType(name, entry));
    }
  }
  for (const sim::Key& key : keys) context.key_names.push_back(key.name);
}

void DeclareAdds(Context& context, const Field& field) {
  for (const auto& [name, entry] : field.Table()) context.adds.Declare(name, entry.mark());
}

void ReadCreatures(Context& context, const std::string& boss_name, Section& file) {
  std::vector<sim::Creature>& creatures = context.definition.creatures;
  const Field boss = file.Required("boss");
  const Field adds = file.Optional("adds");
  const Field subtrees = file.Optional("subtrees");
  std::vector<Field> roots = {file.Required("tree")};
  Section section(boss);
  creatures.push_back(ReadStats(context, boss_name, section));
  context.definition.leash = section.Optional("leash").Positive(kMaxCoordinate, 0);
  context.definition.helpless_ticks = ReadTicks(section.Optional("reset_after"), 10);
  ReadTriggers(context, file.Optional("triggers"), /*of_add=*/false, creatures.front());
  for (const auto& [name, entry] : adds.Table()) {
    if (creatures.size() == kMaxCreatures)
      context.report.Error(entry.mark(), OverLimit("kinds of add", kMaxCreatures - 1));
    Section add(entry);
    creatures.push_back(ReadStats(context, name, add));
    roots.push_back(add.Required("tree"));
    ReadTriggers(context, add.Optional("triggers"), /*of_add=*/true, creatures.back());
  }
  for (const auto& [name, root] : subtrees.Table()) {
    context.subtrees.Declare(name, root.mark());
    context.subtree_roots.push_back(root);
  }
  for (size_t index = 0; index < roots.size(); ++index) ReadTree(context, roots[index], creatures[index]);
  CheckUnusedSubtrees(context);
}

}  // namespace lairkeep::combat::content
