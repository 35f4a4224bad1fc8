// Keeps content/boss.schema.json in step with the loader and the reference.
#include <gmock/gmock.h>
#include <yaml-cpp/yaml.h>

#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "combat/content/compile.h"
#include "tests/combat/harness/arena.h"
#include "tests/support/schema_walk.h"

namespace lairkeep::combat::test {
namespace {

using lairkeep::test::CollectKeys;
using lairkeep::test::SchemaWalk;
using lairkeep::test::Words;

constexpr char kBossSchema[] = "content/boss.schema.json";

std::vector<std::pair<int, std::string>> BossDiagnostics(const std::string& text) {
  std::vector<std::pair<int, std::string>> found;
  for (const v1::Diagnostic& diagnostic : CompileBoss("", text).diagnostics)
    found.emplace_back(diagnostic.line(), diagnostic.message());
  return found;
}

TEST(Schema, HasTheLoadersKeysRequirementsAndChoices) {
  SchemaWalk walk(kBossSchema);
  walk.Check(walk.root, {BossDiagnostics});
  EXPECT_GT(walk.sections, 50);
}

TEST(Schema, TheReferenceExplainsEveryWordOfIt) {
  Words keys;
  CollectKeys(SchemaWalk(kBossSchema).root, keys);
  const std::string reference = ReadProjectFile("docs/boss-reference.md") +
                                ReadProjectFile("docs/boss-effects.md") +
                                ReadProjectFile("docs/boss-expressions.md");
  for (const std::string& key : keys) EXPECT_TRUE(absl::StrContains(reference, "`" + key + "`")) << key;
}

}  // namespace
}  // namespace lairkeep::combat::test
