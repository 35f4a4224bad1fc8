// What the readers of a boss file's parts share.
#pragma once

#include <array>
#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "combat/content/terms.h"
#include "combat/content/yaml.h"
#include "combat/sim/definition.h"

namespace lairkeep::combat::content {

// The things of one kind that a file declares, in order.
class Names {
 public:
  explicit Names(std::string what) : what_(std::move(what)) {}

  void Declare(const std::string& name, Mark mark);
  // The index of the one that the field names; or -1, with an error unless the field is absent.
  int32_t Find(const Field& field);
  // Likewise, with no error.
  int32_t Use(const std::string& name);
  void WarnOfUnused(Report& report) const;

  std::span<const std::string> all() const { return names_; }
  const std::string& name(int32_t index) const { return names_[index]; }
  bool used(int32_t index) const { return !unused_[index].has_value(); }

 private:
  std::string what_;
  std::vector<std::string> names_;
  std::vector<std::optional<Mark>> unused_;
};

struct Context {
  Report& report;
  Definition& definition;
  Names hit_boxes{"hit box"};
  Names blasts{"blast"};
  Names attacks{"attack"};
  Names adds{"add"};
  Names subtrees{"subtree"};
  Names auras{"aura"};
  Names areas{"area"};
  Names points{"point"};
  Names variables{"variable"};
  Names selectors{"selector"};
  Names parts{"part"};
  Terms terms{report, definition};
  std::vector<Field> subtree_roots;
  // Of each named selector: as it is usually meant, and as it is in an area's `affects`.
  std::vector<std::array<sim::Formula, 2>> selector_formulas;
  std::vector<std::string> class_names;
  std::map<std::string, sim::AuraSet> aura_tags;
  std::set<std::string> travelling_areas;  // Those that have an `along`.
  std::set<int32_t> phases_entered;        // By an effect.
  bool effects_set_target = false;
  TagSet given_tags = 0;
  std::vector<Mark> tag_marks;  // Where each tag is first named.
  size_t effect_count = 0;
  std::vector<std::string> key_names;
  size_t node_count = 0;

  // Empty text gives empty Texts.
  Texts Intern(const std::string& text);
  Texts ReadCues(const Field& field);

  // The tags that something has, and those that something asks for.
  TagSet GiveTags(const Field& field);
  TagSet TestTags(const Field& field);
  TagSet TestTag(const std::string& tag, Mark mark);
  // A game server may give any tag, so only one that looks like a misspelling is worth a warning.
  void WarnOfStrayTags() const;

  // The index of the key that the field names; -1 if it is absent or wrong.
  int32_t ReadKey(const Field& field) const;
  // Likewise for a key that the tree will write, which must have one of `types`. `needs` names those.
  int32_t ReadWritableKey(const Field& field, std::initializer_list<sim::KeyType> types,
                          absl::string_view needs) const;
  // Likewise for one of any type. A variable has been ruled out, but is among the suggestions.
  int32_t ReadKeyOrVariable(const Field& field) const;
  // A constant of the key's type, as the blackboard holds it.
  float ReadKeyValue(const Field& field, int32_t key) const;
};

}  // namespace lairkeep::combat::content
