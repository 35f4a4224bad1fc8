// Reading typed settings from a document. A read never fails: it reports what is wrong and returns a
// harmless value, so that one pass finds every error.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "common/yaml/document.h"
#include "common/yaml/limits.h"
#include "common/yaml/report.h"

namespace lairkeep::yaml {

// One setting, which may be absent. Then a read gives `fallback`, or else something empty, and reports
// nothing.
class Field {
 public:
  // `label` names it in messages. `mark` is where its key is.
  Field(Report& report, const Value* value, std::string label, Mark mark)
      : report_(&report), value_(value), label_(std::move(label)), mark_(mark) {}

  bool present() const { return value_ != nullptr; }
  bool is_list() const { return present() && value_->kind == Value::Kind::kList; }
  bool is_map() const { return present() && value_->kind == Value::Kind::kMap; }
  bool is_scalar() const { return present() && value_->kind == Value::Kind::kScalar; }
  bool is_nothing() const { return present() && value_->kind == Value::Kind::kNothing; }
  bool tagged() const { return present() && value_->tagged; }
  Mark mark() const { return mark_; }

  // As it was written, unchecked; empty unless it is a scalar.
  const std::string& scalar() const;
  // Of a byte of that text. For a scalar of several lines it is only near.
  Mark MarkAt(size_t offset) const {
    return {value_->mark.line, value_->mark.column + value_->quote_width + static_cast<int>(offset)};
  }
  // A key of a map, looked at ahead of its Section. It is absent if this is no map.
  Field Peek(absl::string_view key) const;

  float Number(float low, float high, float fallback = 0) const;
  float Positive(float high, float fallback = 1) const;
  int64_t Integer(int64_t low, int64_t high, int64_t fallback) const;
  bool Bool(bool fallback = false) const;
  std::array<float, 3> Coordinates() const;

  // One line of text, of at most `max_bytes`.
  std::string Text(size_t max_bytes, absl::string_view fallback = "") const;
  std::string Name(absl::string_view fallback = "") const;
  // The index of its name among `names`; -1 if it is absent or wrong. `what` says what they are names of.
  int32_t Choice(absl::string_view what, std::span<const std::string> names) const;

  std::vector<Field> List(size_t limit) const;
  // Like List, but a single value stands for a list of one.
  std::vector<Field> OneOrMore(size_t limit) const;
  // One or more amounts of damage.
  std::vector<Field> Amounts(size_t limit) const;
  // A map whose keys the file chooses.
  std::vector<std::pair<std::string, Field>> Table() const;

  // Reports that it "<problem>". Does nothing if it is absent.
  void Reject(absl::string_view problem) const;

 private:
  friend class Section;

  void Expected(absl::string_view what, absl::string_view hint = "") const;
  // `high` is the setting's limit, which tells its unit.
  void ExpectedNumber(absl::string_view what, float high) const;
  // Refuse what reads as a number, but may have been meant as a larger one: 5.000, or [6,000].
  void DoubtPoint() const;
  void DoubtCommas(bool even_alone) const;
  bool ReadNumber(double& number) const;

  Report* report_;
  const Value* value_;
  std::string label_;
  Mark mark_;
};

// A map whose keys the format fixes. Ask it for every key that it may have: when it goes out of scope it
// reports the keys that nobody asked for, and the required ones that are missing.
class Section {
 public:
  // If there is a `shorthand`, a value that is not a map is taken as that key's: `wait: 2`. With
  // `takes_range`, so are the keys "min" and "max": `wait: {min: 1, max: 2}`.
  explicit Section(const Field& field, absl::string_view shorthand = "", bool takes_range = false);
  ~Section();
  Section(const Section&) = delete;
  Section& operator=(const Section&) = delete;

  Field Optional(absl::string_view key);
  Field Required(absl::string_view key);

  // Exactly one of `kinds` must be a key, or the whole value: `- force_success`. Returns its index and its
  // value; or -1 and an absent field.
  std::pair<int32_t, Field> OneOf(std::span<const std::string> kinds);

  // After OneOf has found none: which other keys are right depends on the kind, so only the likeliest
  // misspelling of one is reported.
  void ForgiveAllButOne();
  // For keys that are easily put in the wrong place.
  void Forbid(std::initializer_list<absl::string_view> keys, absl::string_view why);
  // Reports that it needs `what`, unless an unknown key explains that.
  void Lacks(std::string what) { missing_kind_ = std::move(what); }

 private:
  struct Entry {
    absl::string_view key;
    Mark mark;
    const Value* value;
  };

  Field field_;
  std::vector<Entry> entries_;
  Value range_{Value::Kind::kMap};
  bool bare_ = false;  // A scalar, which only OneOf can make sense of.
  std::vector<std::string> known_;
  std::vector<std::string> missing_;
  std::string missing_kind_;
};

}  // namespace lairkeep::yaml
