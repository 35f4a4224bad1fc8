// A YAML file as a tree of values with their lines. It is built from yaml-cpp's events rather than its nodes,
// so that an alias is weighed before anything follows it, and a repeated key is noticed.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "common/yaml/limits.h"
#include "common/yaml/report.h"

namespace lairkeep::yaml {

struct Value {
  enum class Kind { kNothing, kScalar, kList, kMap };

  Kind kind = Kind::kNothing;
  Mark mark;
  std::string text;                 // kScalar.
  std::vector<const Value*> items;  // kList: its entries. kMap: each key, a scalar, followed by its value.
  int quote_width = 0;              // From `mark` to the text's first character.
  bool tagged = false;              // YAML took a "!" before it for a tag.

  // Whether the two are scalars with only a comma between them.
  bool Touches(const Value& next) const {
    return kind == Kind::kScalar && next.kind == Kind::kScalar && next.mark.line == mark.line &&
           next.mark.column == mark.column + static_cast<int>(text.size()) + 1;
  }
};

struct Document {
  std::string text;  // Without a byte order mark, and with every line ending as \n.
  std::deque<Value> values;
  const Value* root = nullptr;  // Null if the file is not YAML, or is over a limit.
  bool refused = false;         // For its encoding, its size or its spaces, rather than by YAML's parser.
};

void Parse(absl::string_view bytes, Report& report, Document& document, size_t max_entries = kMaxListEntries);

}  // namespace lairkeep::yaml
