#include "tests/support/limits.h"

#include "absl/strings/match.h"
#include "combat/content/compile.h"

namespace lairkeep::combat::test {
namespace {

using lairkeep::test::AtSize;
using lairkeep::test::ExpectLimits;
using testing::HasSubstr;

// The keys that `part` lacks are filled in, after it.
absl::Status CompilePart(std::string part) {
  for (const std::string line : {"\nid: b", "\nboss: {health: 1}", "\ntree: {wait: 1}"}) {
    if (!absl::StrContains("\n" + part, line.substr(0, line.find(' ')))) part += line;
  }
  return StatusOf(CompileBoss("b", part));
}

TEST(Limits, OfABossFilesCounts) {
  const std::string box = "hit_boxes: {b: {start: [0, 0, 0], radius: 1}}\n";
  const std::string blast = "blasts: {b: {damage: 1, radius: 1}}\n";
  // 1 + 7 * 251 + 1 nodes, and then the list's entries.
  const std::string wide = AtSize("subtrees: {s: {sequence: [<wait: 1, >]}}\n", 249) +
                           AtSize("tree: {sequence: [<subtree: s, >", 7);
  ExpectLimits(
      CompilePart,
      {
          {256, "tree: {sequence: [<wait: 1, >]}", "too many entries in one list or table; the limit is 256"},
          {256, "attacks: {<a$i: {seconds: 1}, >}",
           "too many entries in one list or table; the limit is 256"},
          {2000 - 1759, wide + "sequence: [<wait: 1, >]]}",
           "nodes, with subtrees expanded; the limit is 2000"},
          {63, "tree: <{sequence: [>{wait: 1}<]}>", "too many levels in the tree; the limit is 64"},
          {8, "tree: {wait: 1, decorators: [<chance: 1, >]}", R"(in "decorators"; the limit is 8)"},
          {8, "tree: {wait: 1, services: [<speed: 1, >]}", R"(in "services"; the limit is 8)"},
          {61, "blackboard: {<k$i: bool, >}", "blackboard keys besides the built-in ones; the limit is 61"},
          {63, "adds: {<a$i: {health: 1, tree: {wait: 1}}, >}", "too many kinds of add; the limit is 63"},
          {16, box + "attacks: {a: {seconds: 1, hits: [<{box: b, damage: 1}, >]}}",
           R"("hits"; the limit is 16)"},
          {16, blast + "attacks: {a: {seconds: 1, blasts: [<blast: b, >]}}", R"("blasts"; the limit is 16)"},
          {16, "attacks: {a: {seconds: 1, cues: [<c, >]}}", R"("cues"; the limit is 16)"},
          {16, "players: {attacks: {a: {reach: 1, recovery: 1, damage: [<1, >]}}}",
           R"("damage"; the limit is 16)"},
          {64, "loot: {guaranteed: [<item: i$i, >]}", "too many different items of loot; the limit is 64"},
          {64, "attacks: {<a>: {seconds: 1}}", "of at most 64 bytes"},
          {128, "id: <b>", "of at most 128 bytes"},
          {128, "loot: {guaranteed: [item: <i>]}", "of at most 128 bytes"},
          {128, "attacks: {a: {seconds: 1, cues: [<c>]}}", "of at most 128 bytes"},
      });
}

TEST(Limits, OfABossFilesNumbers) {
  const std::string imp = "adds: {imp: {health: 1, tree: {wait: 1}}}\n";
  ExpectLimits(
      CompilePart,
      {
          {86'400, "tree: {wait: $n}", "from 0 to 86400"},
          {10'000'000, "boss: {health: 1, speed: $n}", "from 0 to 1e+07"},
          {10'000'000, "hit_boxes: {b: {start: [0, -$n, 0], radius: 1}}", "from -1e+07 to 1e+07"},
          {1'000'000'000'000, "boss: {health: $n}", "at most 1e+12", 1 << 16},
          {1'000'000'000'000, "blasts: {b: {damage: $n, radius: 1}}", "from 0 to 1e+12", 1 << 16},
          {100, "blasts: {b: {damage: 1, radius: 1, falloff: $n}}", "from 0 to 100"},
          {100, "phases: [{name: p, after: 1, damage_scale: $n}]", "from 0 to 100"},
          {1'000'000, "tree: {random: [{wait: 1, weight: $n}]}", "from 0 to 1e+06"},
          {1'000'000, "tree: {wait: 1, decorators: [loop: $n]}", "from 1 to 1000000"},
          {1'000'000, "blackboard: {n: number}\ntree: {wait: 1, services: [random_roll: {key: n, max: $n}]}",
           "from 1 to 1000000"},
          {63, imp + "tree: {summon: {add: imp, count: $n}}", "from 1 to 63"},
          {16, "loot: {rolls: $n}", "from 0 to 16"},
          {1'000'000'000, "loot: {guaranteed: [{item: gold, quantity: $n}]}", "from 1 to 1000000000"},
      });
}

TEST(Limits, ABossFileHasAtMost1MiB) {
  const std::string boss = "id: b\nboss: {health: 1}\ntree: {wait: 1}\n";
  const std::string full = boss + std::string((1 << 20) - boss.size(), '#');
  EXPECT_EQ(CompilePart(full).ToString(), "OK");
  EXPECT_THAT(CompilePart(full + "#").ToString(), HasSubstr("bytes in the file; the limit is 1048576"));
}

// No boss is this deep or large, so at the limit the file is read as far as its unknown key.
TEST(Limits, OfABossFilesYaml) {
  const auto attempt = [](const std::string& value) {
    const absl::Status status = StatusOf(CompileBoss("b", "x: " + value));
    return absl::StrContains(status.message(), "UNKNOWN_KEY") ? absl::OkStatus() : status;
  };
  // With the file's map and its key, 3 + (1 + 200 * 250) + (1 + 199 * 250) values.
  const std::string values = AtSize("[[&a [<1, >], ", 249) + AtSize("<*a, >], [<*a, >], ", 199);
  ExpectLimits(attempt, {
                            {199, "<[><]>", "too many levels of nesting; the limit is 200"},
                            {100'000 - 99'755, values + "<1, >]",
                             "too many values, with aliases expanded; the limit is 100000"},
                        });
}

TEST(Limits, AHundredErrorsAreListedAndThenThatThereAreMore) {
  const auto last_of = [](int errors) {
    const std::string text = AtSize("id: b\nboss: {health: 1}\ntree:\n  sequence:\n<  - wait: x\n>", errors);
    const std::vector<v1::Diagnostic> diagnostics = CompileBoss("b", text).diagnostics;
    return absl::StrCat(diagnostics.size(), " ", diagnostics.back().message());
  };
  EXPECT_THAT(last_of(100), HasSubstr("100 UNKNOWN_NAME"));
  EXPECT_EQ(last_of(101), "101 LIMIT_EXCEEDED: too many errors to list them all; the limit is 100");
}

}  // namespace
}  // namespace lairkeep::combat::test
