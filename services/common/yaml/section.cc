#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/base/text.h"
#include "common/yaml/errors.h"
#include "common/yaml/field.h"
#include "common/yaml/spelling.h"

namespace lairkeep::yaml {

Section::Section(const Field& field, absl::string_view shorthand, bool takes_range) : field_(field) {
  const Value* value = field.value_;
  if (value == nullptr || value->kind == Value::Kind::kNothing) return;
  if (value->kind == Value::Kind::kMap) {
    for (size_t index = 0; index < value->items.size(); index += 2) {
      const Value& key = *value->items[index];
      if (takes_range && (key.text == "min" || key.text == "max") && !field.Peek(shorthand).present()) {
        range_.items.insert(range_.items.end(), {&key, value->items[index + 1]});
      } else {
        entries_.push_back({key.text, key.mark, value->items[index + 1]});
      }
    }
    if (!range_.items.empty()) entries_.push_back({shorthand, field.mark_, &range_});
  } else if (!shorthand.empty()) {
    entries_.push_back({shorthand, field.mark_, value});
  } else {
    bare_ = true;
  }
}

Section::~Section() {
  Report& report = *field_.report_;
  if (bare_) field_.Expected("a map of settings");
  if (bare_ || !field_.present()) return;
  for (const Entry& entry : entries_) {
    if (report.full() || std::ranges::find(known_, entry.key) != known_.end()) continue;
    report.Error(entry.mark, UnknownKey(entry.key, field_.label_, known_));
    // A misspelt key is one mistake, not two.
    if (const std::string* meant = Nearest(entry.key, known_)) std::erase(missing_, *meant);
    missing_kind_.clear();
  }
  for (const std::string& key : missing_) report.Error(field_.mark_, MissingKey(field_.label_, Quoted(key)));
  if (!missing_kind_.empty()) report.Error(field_.mark_, MissingKey(field_.label_, missing_kind_));
}

Field Section::Optional(absl::string_view key) {
  known_.emplace_back(key);
  const auto entry = std::ranges::find(entries_, key, &Entry::key);
  if (entry == entries_.end()) return {*field_.report_, nullptr, "", field_.mark_};
  return {*field_.report_, entry->value, absl::StrCat("\"", key, "\""), entry->mark};
}

Field Section::Required(absl::string_view key) {
  Field field = Optional(key);
  if (!field.present()) missing_.emplace_back(key);
  return field;
}

void Section::Forbid(std::initializer_list<absl::string_view> keys, absl::string_view why) {
  for (const absl::string_view key : keys) {
    if (field_.Peek(key).present()) Optional(key).Reject(why);
  }
}

void Section::ForgiveAllButOne() {
  const auto slip = std::ranges::find_if(
      entries_, [&](const Entry& entry) { return Nearest(entry.key, known_) != nullptr; });
  if (!entries_.empty()) entries_ = {slip == entries_.end() ? entries_.front() : *slip};
}

std::pair<int32_t, Field> Section::OneOf(std::span<const std::string> kinds) {
  static const Value nothing;
  if (bare_ && field_.value_->kind == Value::Kind::kScalar) {
    entries_.push_back({field_.value_->text, field_.mark_, &nothing});
    bare_ = false;
  }
  std::pair<int32_t, Field> chosen{-1, Field(*field_.report_, nullptr, "", field_.mark_)};
  for (int32_t kind = 0; kind < std::ssize(kinds); ++kind) {
    const Field field = Optional(kinds[kind]);
    if (!field.present()) continue;
    if (chosen.first < 0) {
      chosen = {kind, field};
    } else {
      field.Reject(absl::StrCat("cannot share an entry with ", Quoted(kinds[chosen.first]),
                                "; start each with a dash"));
    }
  }
  if (chosen.first < 0) missing_kind_ = absl::StrCat("one of: ", absl::StrJoin(kinds, ", "));
  return chosen;
}

}  // namespace lairkeep::yaml
