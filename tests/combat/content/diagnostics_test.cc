#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "combat/content/compile.h"
#include "combat/sim/definition.h"
#include "combat/tree/random.h"
#include "tests/combat/harness/arena.h"

namespace lairkeep::combat::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> Diagnose(const std::string& text) {
  std::vector<std::string> lines;
  for (const v1::Diagnostic& diagnostic : CompileBoss("b.yaml", text).diagnostics)
    lines.push_back(FormatDiagnostic(diagnostic));
  return lines;
}

// `rest` starts on line 3.
std::vector<std::string> DiagnoseRest(const std::string& rest) {
  return Diagnose("id: b\nboss: {health: 1}\n" + rest);
}

auto Only(const std::string& part) { return ElementsAre(HasSubstr(part)); }

std::string Repeat(const std::string& text, int times) {
  std::string repeated;
  while (times-- > 0) repeated += text;
  return repeated;
}

TEST(BossFiles, TheShippedOnesAreCleanAndNameTheirItems) {
  EXPECT_THAT(Diagnose(BossFile("grux")), IsEmpty());
  EXPECT_THAT(Diagnose(BossFile("morwen")), IsEmpty());
  EXPECT_THAT(Diagnose(BossFile("orrun")), IsEmpty());
  const CompiledBoss grux = CompileBoss("", BossFile("grux"));
  EXPECT_EQ(grux.boss_id, "grux");
  EXPECT_THAT(grux.item_ids, ElementsAre("gem", "gold", "potion", "sword", "trophy"));
}

TEST(BossFiles, OneSavedOnWindowsIsTheSameBoss) {
  const std::string windows = "\xEF\xBB\xBF" + absl::StrReplaceAll(BossFile("grux"), {{"\n", "\r\n"}});
  EXPECT_EQ(DefinitionOf(windows)->hash, DefinitionOf(BossFile("grux"))->hash);
  EXPECT_THAT(Diagnose("\xEF\xBB\xBFid: b\r\nboss: {health: 1}\r\ntree: {wait: x}\r\n"),
              Only("b.yaml:3:14: error"));
}

TEST(Diagnostics, ComeAllAtOnceWithLinesAndSuggestions) {
  EXPECT_THAT(
      Diagnose(R"(id: b
boss: {helath: 5, speed: fast}
attacks:
  swing: {seconds: 1}
tree:
  selector:
    - attack: swnig
    - wiat: 1
    - move_to: {to: taget}
      decorators: [cooldown: {}]
)"),
      ElementsAre(
          R"(b.yaml:2:8: error: UNKNOWN_KEY: "boss" has no key "helath"; did you mean "health"?)",
          R"(b.yaml:2:19: error: BAD_VALUE: "speed" must be a number from 0 to 1e+07, not "fast")",
          R"(b.yaml:7:7: error: UNKNOWN_NAME: there is no attack "swnig"; did you mean "swing"?)",
          R"(b.yaml:8:7: error: UNKNOWN_KEY: an entry of "selector" has no key "wiat"; did you mean "wait"?)",
          R"(b.yaml:9:21: error: UNKNOWN_NAME: there is no key, variable, point, selector or word "taget"; did you mean "target"?)",
          R"(b.yaml:10:20: error: MISSING_KEY: "cooldown" needs "seconds")"));
}

TEST(Diagnostics, NameWhatMakesNoSense) {
  const std::string keys = "blackboard: {n: number, f: bool}\n";
  const std::string tree = "\ntree: {wait: 1}";
  const std::pair<std::string, std::string> cases[] = {
      {"tree: {wait: .nan}", "must be a number"},
      {"tree: {wait: inf}", "must be a number"},
      {"tree:\n  wait: 1,5", R"(not "1,5")"},
      {"tree: {wait: 1, wait: 2}", "DUPLICATE_KEY"},
      {"tree: {wait: 1, turn_to: home}", "cannot share an entry"},
      {"tree: {name: x}", "needs one of: selector"},
      {"tree: {sequence: []}", "at least one entry"},
      {"tree: {sequence: {wait: 1}}", "must be a list of nodes"},
      {"tree: {wait: 1, weight: 2}", "only for a child of a random node"},
      {"tree: {wait: 1, decorators: [loop, loop]}", "twice"},
      {"tree: {sequence: [{wait: 1, decorators: [blackboard: {key: target, aborts: both}]}]}",
       "child of a selector"},
      {"tree: {wait: 1, decorators: [blackboard: {key: target, equals: ann}]}", "only set or not"},
      {"tree: {set: {key: health, value: 1}}", "read-only"},
      {keys + "tree: {set: {key: f, value: 3}}", "true or false"},
      {keys + "tree: {set: {key: f, from: n}}", "same type"},
      {keys + "tree: {wait: 1, services: [distance: f]}", "must be a number key"},
      {keys + "tree: {wait: 1, services: [direction: n]}", "[ahead, left, right]"},
      {keys + "tree: {wait: 1, decorators: [blackboard: {key: n, at_most: 1, at_least: 0}]}",
       "second comparison"},
      {"blackboard: {target: actor}" + tree, "built in"},
      {"phases: [{name: a}]" + tree, R"("at_health" or "after")"},
      {"phases: [{name: a, at_health: 50}]" + tree, "at most 1"},
      {"phases: [{name: a, at_health: 0.3}, {name: b, at_health: 0.6}]" + tree,
       "lower than that of the phase before"},
      {"attacks: {a: {seconds: 1, lunge: {distance: 5, to: 2}}}" + tree, "after the end of the attack"},
      {"loot: {guaranteed: [{item: gold, quantity: [9, 2]}]}" + tree, "[least, most]"},
      {"subtrees: {spare: {attack: nothing}}" + tree, "there is no attack"},
  };
  for (const auto& [rest, message] : cases) EXPECT_THAT(DiagnoseRest(rest), Only(message)) << rest;
}

// Stored bosses are compiled each time, so what is escaped for display must not decide what is accepted.
TEST(Diagnostics, F_A5_ANameMayStillHoldAnInvisibleCharacter) {
  EXPECT_THAT(DiagnoseRest("name: Old\u00ADTom\u200F\ntree: {wait: 1}"), IsEmpty());
}

TEST(Diagnostics, NameWhatIsNotAYamlDocumentInUtf8) {
  EXPECT_THAT(Diagnose("# nothing\n"), Only("the file is empty"));
  EXPECT_THAT(Diagnose("hello"), Only("the file must be a map"));
  EXPECT_THAT(Diagnose(std::string("i\0d\0", 4)), Only("UTF-16 with no byte order mark"));
  EXPECT_THAT(Diagnose(std::string("\xFF\xFEi\0d\0", 6)), Only("the file must be a map"));
  EXPECT_THAT(Diagnose("id: b\nname: Ren\xE9"), Only("2:10: error: BAD_ENCODING"));
  EXPECT_THAT(Diagnose("id: b\x01"), Only("control character \\x01"));
  EXPECT_THAT(DiagnoseRest("tree:\n\twait: 1"), Only("4:1: error: BAD_SYNTAX: indent with plain spaces"));
  EXPECT_THAT(DiagnoseRest("tree: {wait: 1"), Only("BAD_SYNTAX"));
  EXPECT_THAT(Diagnose("id:\u00A0x\nboss: 1"),
              Only("1:1: error: BAD_SYNTAX: this line has a no-break space"));
  EXPECT_THAT(DiagnoseRest("name: Old\u00A0Tom\ntree: {wait: 1}"), IsEmpty());
  EXPECT_THAT(Diagnose("```yaml\nid: b\n```"), Only("remove the Markdown fence"));
  EXPECT_THAT(DiagnoseRest("tree: {wait: 1}\n---\nid: c"), Only("one YAML document"));
}

TEST(Diagnostics, WarnOfBranchesThatCanNeverRun) {
  const std::pair<std::string, std::string> cases[] = {
      {"selector:\n  - wait: 1\n  - wait: 2",
       "6:5: warning: NEVER_RUNS: this branch can never run: the node on line 5"},
      {"selector: [{wait: 1, decorators: [chance: 0.5, force_success]}, wait: 2]", "never fails"},
      {"sequence: [{wait: 1, decorators: [loop]}, wait: 2]", "never succeeds"},
      {"random: [{wait: 1, weight: 0}, wait: 2]", "weight is 0"},
      {"selector: [{wait: 1, decorators: [chance: 0]}, wait: 2]", "chance is 0"},
      {"{wait: 1, decorators: [blackboard: {key: health, less_than: 0.3}, blackboard: {key: health, "
       "at_least: 0.3}]}",
       "contradict"},
  };
  for (const auto& [tree, message] : cases) {
    EXPECT_THAT(DiagnoseRest("tree:\n  " + tree), Only(message)) << tree;
    EXPECT_NE(CompileBoss("", "id: b\nboss: {health: 1}\ntree:\n  " + tree).definition, nullptr);
  }
  EXPECT_THAT(
      DiagnoseRest("tree: {selector: [{wait: 9, decorators: [time_limit: 1]}, move_to: home, wait: 2]}"),
      IsEmpty());
  EXPECT_THAT(DiagnoseRest("tree: {wait: 1}\nattacks: {a: {seconds: 1}}"),
              Only(R"(nothing uses the attack "a")"));
}

TEST(Limits, AnAliasWorksButCannotExplodeOrContainItself) {
  EXPECT_THAT(DiagnoseRest("tree: {sequence: [&nap {wait: 1}, *nap]}"), IsEmpty());
  EXPECT_THAT(DiagnoseRest("tree: &loop {sequence: [*loop]}"), Only("inside the value that it names"));
  std::string bomb = "subtrees:\n  s0: &a0 {wait: 1}\n";
  for (int level = 1; level < 40; ++level) {
    absl::StrAppend(&bomb, "  s", level, ": &a", level, " {sequence: [",
                    Repeat(absl::StrCat("*a", level - 1, ", "), 9), "]}\n");
  }
  EXPECT_THAT(DiagnoseRest(bomb), Only("too many values, with aliases expanded"));
}

TEST(Limits, SubtreesCannotExplodeOrContainThemselves) {
  EXPECT_THAT(DiagnoseRest("subtrees: {a: {subtree: b}, b: {sequence: [subtree: a]}}\ntree: {subtree: a}"),
              Only("a subtree contains itself: a > b > a"));
  std::string bomb = "tree: {subtree: s25}\nsubtrees:\n  s0: {wait: 1}\n";
  for (int level = 1; level <= 25; ++level) {
    absl::StrAppend(&bomb, "  s", level, ": {sequence: [",
                    Repeat(absl::StrCat("subtree: s", level - 1, ", "), 9), "]}\n");
  }
  EXPECT_THAT(DiagnoseRest(bomb), Only("too many nodes, with subtrees expanded; the limit is 2000"));
}

TEST(Limits, SizeAndDepthAreBounded) {
  const auto nested = [](int depth) {
    return "tree: " + Repeat("{sequence: [", depth - 1) + "{wait: 1}" + Repeat("]}", depth - 1);
  };
  EXPECT_THAT(DiagnoseRest(nested(64)), IsEmpty());
  EXPECT_THAT(DiagnoseRest(nested(65)), Only("too many levels in the tree"));
  EXPECT_THAT(DiagnoseRest("tree: " + Repeat("[", 50'000)), Only("too many levels of nesting"));
  EXPECT_THAT(Diagnose(std::string(1 << 20, '[')), Only("too many values"));
  EXPECT_THAT(Diagnose(std::string((1 << 20) + 1, ' ')), Only("too many bytes"));
}

TEST(Limits, AFloodOfErrorsIsCutShortAndStillFitsAStatus) {
  const CompiledBoss boss =
      CompileBoss("b", "id: b\nboss: {health: 1}\ntree:\n  sequence:\n" + Repeat("  - wait: x\n", 250));
  EXPECT_EQ(boss.diagnostics.size(), 101U);
  EXPECT_LT(StatusOf(boss).message().size(), 2'700U);
  EXPECT_THAT(StatusOf(boss).ToString(),
              testing::AllOf(HasSubstr("INVALID_BOSS: b:5:11: error"), HasSubstr(" more")));
}

TEST(AnyDamageToAFile, GivesAnErrorOrABossThatRuns) {
  const std::string whole = BossFile("morwen");
  tree::Random random{1};
  int accepted = 0;
  for (int round = 0; round < 150; ++round) {
    std::string text = whole;
    const size_t word = text.find(": ", random.Between(0, std::ssize(text) - 20)) + 2;
    const char* const replacements[] = {"", "0", "[]", "{}", "x", "-1", "1e9", "self", "[x]", "true"};
    text.replace(word, text.find_first_of(",}\n", word) - word, replacements[random.Between(0, 9)]);
    const CompiledBoss boss = CompileBoss("b", text);
    if (boss.definition == nullptr) {
      EXPECT_THAT(Diagnose(text), Contains(HasSubstr(": error: ")));
    } else {
      ++accepted;
      EXPECT_GT(Arena(text, At("ann", 900)).Tick(300).fight.sequence(), 0);
    }
  }
  EXPECT_GT(accepted, 5);
}

}  // namespace
}  // namespace lairkeep::combat::test
