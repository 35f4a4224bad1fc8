// Keeps a JSON Schema in step with its format's reader. At each place that the schema describes, it puts a
// word that the format does not have, and compares the schema with what the reader says it wanted there.
#pragma once

#include <gmock/gmock.h>
#include <yaml-cpp/yaml.h>
#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace lairkeep::test {

using Words = std::set<std::string>;

// A file with a hole in it, which is alone on the last line of `before`.
struct Spot {
  // The line and the message of each diagnostic that the format's reader gives.
  std::vector<std::pair<int, std::string>> (*read)(const std::string& text);
  std::string before;
  std::string after;

  Spot Within(const std::string& open, const std::string& close) const {
    return {read, before + open, close + after};
  }

  // What follows `marker` in each of the diagnostics about this filling, as a set of words.
  Words Said(const std::string& filling, const std::string& marker) const {
    Words words;
    const auto line = std::ranges::count(before, '\n') + 1;
    for (const auto& [its_line, message] : read(before + filling + after)) {
      const size_t found = message.find(marker);
      if (its_line != line || found == std::string::npos) continue;
      const std::string rest = message.substr(found + marker.size());
      if (absl::StrContains(rest, " or ") || absl::StrContains(rest, "one of")) continue;
      words.merge(Words(absl::StrSplit(rest, absl::ByAnyChar("\", "), absl::SkipEmpty())));
    }
    return words;
  }
};

inline Words WordsOf(const YAML::Node& node) {
  if (node.IsDefined() && node.IsScalar()) return {node.Scalar()};
  Words words;
  for (const auto& entry : node) words.insert(node.IsMap() ? entry.first.Scalar() : entry.Scalar());
  return words;
}

class SchemaWalk {
 public:
  explicit SchemaWalk(const std::string& path) : root(YAML::LoadFile(path)) {}

  // The keys of a definition are looked into only the first time that it is met.
  void Check(const YAML::Node& schema, const Spot& spot, bool deep = true) {
    if (schema["$ref"]) {
      const std::string name = schema["$ref"].Scalar().substr(std::string("#/$defs/").size());
      return Check(root["$defs"][name], spot, seen_.insert(name).second);
    }
    SCOPED_TRACE(spot.before);
    for (const YAML::Node& choice : schema["anyOf"]) Check(choice, spot, deep);
    for (const YAML::Node& variant : schema["oneOf"]) CheckVariant(variant, schema["oneOf"], spot, deep);
    if (schema["enum"]) {
      EXPECT_EQ(spot.Said("zzzzzz", "choose from:"), WordsOf(schema["enum"]));
    }
    if (schema["items"] && !schema["properties"]) Check(schema["items"], spot.Within("[\n ", "]"), deep);
    if (schema["properties"]) return CheckSection(schema, spot, deep);
    if (schema["additionalProperties"])
      return Check(schema["additionalProperties"], spot.Within("{\n x: ", "}"), deep);
    if (WordsOf(schema["type"]).size() == 1 && !schema["items"]) {
      EXPECT_THAT(spot.Said("{zzzzzz: 1}", "UNKNOWN_KEY"), testing::IsEmpty())
          << "the loader takes a map here";
    }
  }

  const YAML::Node root;
  int sections = 0;

 private:
  void CheckSection(const YAML::Node& schema, const Spot& spot, bool deep) {
    sections += deep ? 1 : 0;
    EXPECT_EQ(spot.Said("{zzzzzz: 1}", "choose from:"), WordsOf(schema["properties"]));
    Words required = WordsOf(schema["required"]);
    for (const YAML::Node& rule : schema["allOf"]) required.merge(WordsOf(rule["else"]["required"]));
    // Whether a hit needs it depends on its box, which a schema cannot look up.
    if (required.contains("box") && schema["properties"]["damage"]) required.insert("damage");
    EXPECT_EQ(spot.Said("{zzzzzz: 1}", " needs "), required);
    Words shorthands = WordsOf(schema["type"]);
    std::erase_if(shorthands, [](const std::string& type) { return type == "object" || type == "null"; });
    if (!shorthands.empty()) {
      EXPECT_THAT(spot.Said("1", "must be a map"), testing::IsEmpty());
    }
    if (deep) CheckKeys(schema, spot, "");
  }

  // The first key that a variant requires tells it from the others.
  void CheckVariant(const YAML::Node& variant, const YAML::Node& all, const Spot& spot, bool deep) {
    const std::string kind = variant["required"][0].Scalar();
    Words keys = WordsOf(variant["properties"]);
    for (const YAML::Node& other : all) keys.insert(other["required"][0].Scalar());
    const std::string filling = absl::StrCat("{", kind, ": 1, zzzzzz: 1}");
    EXPECT_EQ(spot.Said(filling, "has no key \"zzzzzz\"; choose from:"), keys) << kind;
    Words required = spot.Said(filling, " needs ");
    required.insert(kind);
    EXPECT_EQ(required, WordsOf(variant["required"]));
    if (deep) CheckKeys(variant, spot, kind);
  }

  void CheckKeys(const YAML::Node& schema, const Spot& spot, const std::string& kind) {
    for (const auto& property : schema["properties"]) {
      const std::string key = property.first.Scalar();
      const std::string beside = kind.empty() || key == kind ? "" : kind + ": 1,";
      Check(property.second, spot.Within(absl::StrCat("{", beside, "\n ", key, ": "), "}"));
    }
  }

  Words seen_;
};

inline void CollectKeys(const YAML::Node& node, Words& keys) {
  if (node.IsSequence()) {
    for (const YAML::Node& entry : node) CollectKeys(entry, keys);
  }
  if (!node.IsMap()) return;
  keys.merge(WordsOf(node["properties"]));
  keys.merge(WordsOf(node["enum"]));
  for (const auto& entry : node) CollectKeys(entry.second, keys);
}

}  // namespace lairkeep::test
