#include "combat/content/context.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "combat/content/errors.h"
#include "combat/content/yaml.h"
#include "combat/sim/limits.h"
#include "common/base/text.h"

namespace lairkeep::combat::content {

void Names::Declare(const std::string& name, Mark mark) {
  names_.push_back(name);
  unused_.emplace_back(mark);
}

int32_t Names::Find(const Field& field) {
  const int32_t index = field.Choice(what_, names_);
  if (index >= 0) unused_[index].reset();
  return index;
}

int32_t Names::Use(const std::string& name) {
  const auto found = std::ranges::find(names_, name);
  if (found == names_.end()) return -1;
  unused_[found - names_.begin()].reset();
  return static_cast<int32_t>(found - names_.begin());
}

void Names::WarnOfUnused(Report& report) const {
  for (size_t index = 0; index < names_.size(); ++index) {
    if (unused_[index]) report.Warn(*unused_[index], NeverUsed(what_, names_[index]));
  }
}

Texts Context::Intern(const std::string& text) {
  if (text.empty()) return {};
  definition.texts.push_back(text);
  return {static_cast<uint32_t>(definition.texts.size() - 1), 1};
}

Texts Context::ReadCues(const Field& field) {
  Texts cues{static_cast<uint32_t>(definition.texts.size())};
  for (const Field& cue : field.List(kMaxCues)) {
    definition.texts.push_back(cue.Text(kMaxIdBytes));
    ++cues.count;
  }
  return cues;
}

TagSet Context::GiveTags(const Field& field) {
  const TagSet tags = TestTags(field);
  given_tags |= tags;
  return tags;
}

TagSet Context::TestTags(const Field& field) {
  TagSet tags = 0;
  for (const Field& tag : field.is_list() ? field.List(kMaxCues) : field.OneOrMore(1))
    tags |= TestTag(tag.Name(), tag.mark());
  return tags;
}

TagSet Context::TestTag(const std::string& tag, Mark mark) {
  std::vector<std::string>& tags = definition.tags;
  const auto index = static_cast<size_t>(std::ranges::find(tags, tag) - tags.begin());
  if (index == kMaxTags) {
    report.Error(mark, OverLimit("different tags", kMaxTags));
    return 0;
  }
  if (index == tags.size()) {
    tags.push_back(tag);
    tag_marks.push_back(mark);
  }
  return TagSet{1} << index;
}

void Context::WarnOfStrayTags() const {
  std::vector<std::string> given;
  for (size_t tag = 0; tag < definition.tags.size(); ++tag) {
    if ((given_tags >> tag & 1) != 0) given.push_back(definition.tags[tag]);
  }
  for (size_t tag = 0; tag < definition.tags.size(); ++tag) {
    const std::string* nearest = Nearest(definition.tags[tag], given);
    if ((given_tags >> tag & 1) == 0 && nearest != nullptr)
      report.Warn(tag_marks[tag], NeverGiven(definition.tags[tag], *nearest));
  }
}

int32_t Context::ReadKey(const Field& field) const { return field.Choice("blackboard key", key_names); }

int32_t Context::ReadWritableKey(const Field& field, std::initializer_list<sim::KeyType> types,
                                 absl::string_view needs) const {
  const int32_t key = ReadKey(field);
  if (key < 0) return key;
  if (key == sim::kPhaseKey || key == sim::kHealthKey) {
    field.Reject(absl::StrCat("cannot be ", Quoted(key_names[key]), ", which is read-only"));
  } else if (std::ranges::find(types, definition.keys[key].type) == types.end()) {
    field.Reject(absl::StrCat("must be ", needs, ", and ", Quoted(key_names[key]), " is not"));
  }
  return key;
}

int32_t Context::ReadKeyOrVariable(const Field& field) const {
  using enum sim::KeyType;
  if (variables.all().empty() || std::ranges::count(key_names, field.scalar()) > 0)
    return ReadWritableKey(field, {kBool, kNumber, kActor, kEnum}, "");
  std::vector<std::string> names = key_names;
  names.insert(names.end(), variables.all().begin(), variables.all().end());
  field.Choice("blackboard key or variable", names);
  return -1;
}

float Context::ReadKeyValue(const Field& field, int32_t key) const {
  if (key < 0) return 0;
  const sim::Key& spec = definition.keys[key];
  switch (spec.type) {
    case sim::KeyType::kBool:
      return field.Bool() ? 1 : 0;
    case sim::KeyType::kNumber:
      return field.Number(-kMaxAmount, kMaxAmount);
    case sim::KeyType::kEnum:
      return static_cast<float>(std::max(field.Choice(spec.name, spec.values), 0));
    case sim::KeyType::kActor:
      field.Reject(absl::StrCat("cannot be given for the actor key ", Quoted(spec.name),
                                ", which is only set or not"));
  }
  return 0;
}

}  // namespace lairkeep::combat::content
