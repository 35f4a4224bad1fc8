#include "common/yaml/field.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "common/base/characters.h"
#include "common/base/text.h"
#include "common/yaml/errors.h"
#include "common/yaml/limits.h"
#include "common/yaml/numbers.h"

namespace lairkeep::yaml {
namespace {

std::string Describe(const Value& value) {
  if (value.kind == Value::Kind::kScalar) return Quoted(value.text);
  if (value.kind == Value::Kind::kNothing) return "nothing";
  return value.kind == Value::Kind::kList ? "a list" : "a map";
}

bool IsLine(const std::string& text, size_t max_bytes) {
  return !text.empty() && text.size() <= max_bytes && IsPlainLine(text);
}

}  // namespace

const std::string& Field::scalar() const {
  static const Value nothing;
  return (present() ? *value_ : nothing).text;
}

Field Field::Peek(absl::string_view key) const {
  for (size_t index = 0; is_map() && index < value_->items.size(); index += 2) {
    if (value_->items[index]->text == key)
      return {*report_, value_->items[index + 1], absl::StrCat("\"", key, "\""), value_->items[index]->mark};
  }
  return {*report_, nullptr, "", mark_};
}

void Field::Reject(absl::string_view problem) const {
  if (present()) report_->Error(mark_, BadValue(label_, problem));
}

void Field::Expected(absl::string_view what, absl::string_view hint) const {
  if (present()) Reject(absl::StrCat("must be ", what, ", not ", Describe(*value_), hint));
}

void Field::ExpectedNumber(absl::string_view what, float high) const {
  Unit unit = Unit::kNone;
  if (high == kMaxSeconds) unit = Unit::kSeconds;
  if (high == kMaxCoordinate) unit = Unit::kCentimetres;
  if (present()) Expected(what, NumberHint(value_->text, unit));
}

void Field::DoubtPoint() const {
  const std::pair<std::string, std::string> parts = absl::StrSplit(value_->text, absl::MaxSplits('.', 1));
  if (!MayBeGroups(parts.first, parts.second)) return;
  report_->Doubt(mark_,
                 BadValue(label_, absl::StrCat("is ", value_->text,
                                               ", where the point may be a thousands separator; write ",
                                               parts.first, parts.second, ", or else ", value_->text, "0")));
}

// A comma with no space after it is suspect if others in the list have one, or if a 0 follows.
void Field::DoubtCommas(bool even_alone) const {
  const std::vector<const Value*>& items = value_->items;
  const auto apart = [](const Value* a, const Value* b) { return !a->Touches(*b); };
  const bool mixed = std::ranges::adjacent_find(items, apart) != items.end();
  for (size_t index = 1; index < items.size(); ++index) {
    const std::string& first = items[index - 1]->text;
    const std::string& last = items[index]->text;
    if (!items[index - 1]->Touches(*items[index]) || !MayBeGroups(first, last)) continue;
    if (!mixed && last[0] != '0' && !(even_alone && first.size() < 3)) continue;
    return report_->Doubt(
        items[index - 1]->mark,
        BadValue(label_, absl::StrCat("has ", first, ",", last,
                                      ", where the comma may be a thousands separator; write ", first, last,
                                      ", or else put a space after the comma")));
  }
}

bool Field::ReadNumber(double& number) const {
  return present() && absl::SimpleAtod(value_->text, &number) && std::abs(number) <= 2 * kMaxAmount;
}

float Field::Number(float low, float high, float fallback) const {
  if (double read = 0; ReadNumber(read)) {
    const float number = static_cast<float>(read) + 0.0F;
    // Times, scales and blackboard numbers do have three decimals.
    if (high >= kMaxCoordinate && low > -kMaxAmount) DoubtPoint();
    if (number >= low && number <= high) return number;
  }
  ExpectedNumber(absl::StrFormat("a number from %g to %g", low, high), high);
  return fallback;
}

float Field::Positive(float high, float fallback) const {
  if (double read = 0; ReadNumber(read)) {
    const auto number = static_cast<float>(read);
    if (high >= kMaxCoordinate) DoubtPoint();
    if (number > 0 && number <= high) return number;
  }
  ExpectedNumber(absl::StrFormat("a number above 0, and at most %g", high), high);
  return fallback;
}

int64_t Field::Integer(int64_t low, int64_t high, int64_t fallback) const {
  if (present()) DoubtPoint();
  if (double read = 0; ReadNumber(read) && read == std::floor(read)) {
    const auto number = static_cast<int64_t>(read);
    if (number >= low && number <= high) return number;
  }
  ExpectedNumber(absl::StrCat("a whole number from ", low, " to ", high), 0);
  return fallback;
}

bool Field::Bool(bool fallback) const {
  if (present() && absl::EqualsIgnoreCase(value_->text, "true")) return true;
  if (present() && absl::EqualsIgnoreCase(value_->text, "false")) return false;
  Expected("true or false");
  return fallback;
}

std::array<float, 3> Field::Coordinates() const {
  if (!is_list() || value_->items.size() != 3) {
    if (is_list()) DoubtCommas(false);
    Expected("a list of three numbers, [x, y, z]");
    return {};
  }
  const std::vector<Field> axes = List(3);
  const auto read = [&](int axis) { return axes[axis].Number(-kMaxCoordinate, kMaxCoordinate); };
  return {read(0), read(1), read(2)};
}

std::string Field::Text(size_t max_bytes, absl::string_view fallback) const {
  if (present() && IsLine(value_->text, max_bytes)) return value_->text;
  Expected(absl::StrCat("one line of text, of at most ", max_bytes, " bytes"));
  return std::string(fallback);
}

std::string Field::Name(absl::string_view fallback) const { return Text(kMaxNameBytes, fallback); }

int32_t Field::Choice(absl::string_view what, std::span<const std::string> names) const {
  const std::string name = Name();
  if (name.empty()) return -1;
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<int32_t>(found - names.begin());
  if (!report_->full()) report_->Error(mark_, UnknownName(what, name, names));
  return -1;
}

std::vector<Field> Field::List(size_t limit) const {
  std::vector<Field> entries;
  if (!present() || value_->kind == Value::Kind::kNothing) return entries;
  if (is_list()) DoubtCommas(false);
  if (!is_list()) {
    Expected("a list");
  } else if (value_->items.size() > limit) {
    report_->Error(mark_, OverLimit(absl::StrCat("entries in ", label_), limit));
  } else {
    const std::string label = absl::StrCat("an entry of ", label_);
    for (const Value* item : value_->items) entries.emplace_back(*report_, item, label, item->mark);
  }
  return entries;
}

std::vector<Field> Field::OneOrMore(size_t limit) const {
  if (!present()) return {};
  if (!is_list()) return {*this};
  if (value_->items.empty()) Reject("must have at least one entry");
  return List(limit);
}

std::vector<Field> Field::Amounts(size_t limit) const {
  if (is_list()) DoubtCommas(true);
  return OneOrMore(limit);
}

std::vector<std::pair<std::string, Field>> Field::Table() const {
  std::vector<std::pair<std::string, Field>> entries;
  if (!present() || value_->kind == Value::Kind::kNothing) return entries;
  if (value_->kind != Value::Kind::kMap) {
    Expected("a map from names to settings");
    return entries;
  }
  for (size_t index = 0; index < value_->items.size(); index += 2) {
    const Value& key = *value_->items[index];
    const std::string name = Field(*report_, &key, absl::StrCat("a name in ", label_), key.mark).Name();
    entries.emplace_back(name, Field(*report_, value_->items[index + 1], Quoted(name), key.mark));
  }
  return entries;
}

}  // namespace lairkeep::yaml
