// What expressions give, and what is said of those that are wrong.
#include "combat/content/compile.h"
#include "tests/combat/sim/stage.h"

namespace lairkeep::combat::test {
namespace {

const std::string kNames = R"(id: b
boss: {health: 1000}
blackboard: {flag: bool, mood: [calm, on-edge]}
variables: {result: 0, big: 1e12}
points: {post: [300, 400, 0], row: [[1, 0, 0], [2, 0, 0], [3, 0, 0]]}
auras: {mark: {tags: [magic], max_stacks: 9}}
tree: {wait: 1}
)";

float ValueOf(const std::string& expression) {
  Arena arena(
      absl::StrCat(kNames,
                   "triggers: [{event: pulled, do: [{apply: mark, stacks: 2}, {set: {key: result, value: \"",
                   expression, "\"}}]}]"),
      Four() + "boss_position {z: 100}");
  arena.Damage("boss", 250, "bob");
  return arena.View().variables().at("result");
}

TEST(Expressions, GiveWhatTheManualSays) {
  const std::pair<const char*, float> cases[] = {
      {"1 + 2 * 3 - -4 / 2", 9},
      {"(1 + 2) * 3", 9},
      {"10 - 3 - 2", 5},
      {"-7 % 3", 2},
      {"1 / 0 + 1 % 0", 0},
      {"big * big * big * big * big", 1e12F},
      {"big * big * big * big - big * big * big * big", 0},
      {"min(1, 2) + max(1, 2) + floor(-0.5) + abs(-3)", 5},
      {"if(1 < 2 and not 2 <= 1, 1, 0)", 1},
      {"if(true or false and false, 1, 0)", 1},
      {"if(2 > 2 or 2 != 2, 1, 0)", 0},
      {"if(2 >= 2, 1, 0)", 1},
      {"health + boss.hp + subject.max_hp", 1750.75F},
      {"amount + time", 0},
      {"threat(source)", 250},
      {"stacks(mark) + stacks(boss, magic) + stacks(source, mark)", 4},
      {"count(players) + count(all) + count(row) + count(nobody)", 12},
      {"distance(post)", 500},
      {"distance(source, players)", 100},
      {"distance(row[4]) + distance(row[-1])", 5},
      {"angle(self, around(self, 9, -120))", 120},
      {"target.hp + distance(target)", 1e7F},
      {"source.stats.none", 0},
      {"if(mood < 'on-edge' and phase == start and not flag, 1, 0)", 1},
      {"if(source == players or target, 1, 0)", 0},
      {"count(if(true, players, target))", 4}};
  for (const auto& [expression, value] : cases) EXPECT_EQ(ValueOf(expression), value) << expression;
}

// The first, for a file whose line 8 is `rest`.
std::string ProblemOf(const std::string& rest) {
  for (const v1::Diagnostic& diagnostic : CompileBoss("", kNames + rest).diagnostics) {
    if (!diagnostic.message().starts_with("NEVER_USED"))
      return absl::StrCat(diagnostic.line(), ":", diagnostic.column(), " ", diagnostic.message());
  }
  return "";
}

TEST(Expressions, AreCheckedAtLoadWithTheColumnOfTheError) {
  const std::pair<const char*, const char*> cases[] = {
      {"flag and resutl > 1",
       "9:16 UNKNOWN_NAME: there is no key, variable, point, selector or word \"resutl\"; did you mean "
       "\"result\"?"},
      {"'flag and 3'",
       "9:17 BAD_EXPRESSION: this is a number, where true or false is needed; compare it with something"},
      {"! flag", "9:7 BAD_EXPRESSION: YAML takes \"!\" for a tag"},
      {"!flag", "9:7 BAD_EXPRESSION: YAML takes \"!\" for a tag"},
      {"flag && flag", "9:12 BAD_EXPRESSION: write and in place of \"&&\""},
      {"big = 1", "9:11 BAD_EXPRESSION: write =="},
      {"big ≥ 1", "9:11 BAD_EXPRESSION: write >="},
      {"1 < big < 3", "9:15 BAD_EXPRESSION: expected an operator or the end"},
      {"time > 5s", "9:14 BAD_EXPRESSION: \"5s\" is not a number"},
      {"mood == clam", "9:15 UNKNOWN_NAME: there is no value \"clam\"; did you mean \"calm\"?"},
      {"mood == phase", "9:15 BAD_EXPRESSION: this is from another list"},
      {"post == post", "9:7 BAD_EXPRESSION: this is a place, and cannot be compared"},
      {"hits > 0", "9:7 BAD_EXPRESSION: \"hits\" has a meaning only in the lists of an area"},
      {"boss.helth > 0", "9:12 UNKNOWN_NAME"},
      {"stacks(boss, mrak) > 0", "9:20 UNKNOWN_NAME: there is no aura or tag of an aura \"mrak\""},
      {"sqrt(2) > 1", "9:7 UNKNOWN_NAME: there is no function"},
      {"(flag", "9:12 BAD_EXPRESSION: expected \")\""},
      {"post[0]", "9:7 BAD_EXPRESSION: only a list of points"},
      {"boss.health < 50", "9:7 NEVER_CHANGES"}};
  for (const auto& [condition, problem] : cases)
    EXPECT_THAT(ProblemOf(absl::StrCat("loot:\n  if: ", condition)), testing::StartsWith(problem));
}

TEST(Expressions, AreBounded) {
  const auto problem = [](const std::string& open, int times, const std::string& close) {
    std::string text = "true";
    for (; times > 0; --times) text = absl::StrCat(open, text, close);
    return ProblemOf("loot: {if: '" + text + "'}");
  };
  EXPECT_EQ(problem("(", 40, ")"), "");
  for (const std::string& each : {problem("(", 400, ")"), problem("not ", 200, ""),
                                  problem("", 100, " or true"), problem(" ", 2000, "")})
    EXPECT_THAT(each, HasSubstr("LIMIT_EXCEEDED"));
}

TEST(Scripts, NameWhatMakesNoSense) {
  const std::pair<const char*, const char*> cases[] = {
      {"triggers: [{every: 5-10, do: []}]", "write a random range as {min: 5, max: 10}"},
      {"triggers: [{every: [5, 10], do: []}]", "write a random range"},
      {"triggers: [{every: {min: 9, max: 1}, do: []}]", "must be at least \"min\""},
      {"triggers: [{do: []}]", "needs \"event\", \"every\" or \"first\""},
      {"triggers: [{every: 1, do: {damage: 1}}]", "must be a list of effects"},
      {"triggers: [{every: 1, do: [{who: boss, damgae: 1, tags: [x]}]}]", "did you mean \"damage\"?"},
      {"triggers: [{event: died, do: [{damage: 1, heal: 1}]}]", "cannot share an entry"},
      {"triggers: [{event: died, do: [{damage: 1,500}]}]", "write 1500"},
      {"triggers: [{event: died, do: [{damage: max(1, 2)}]}]", "unless it is in quotes"},
      {"triggers: [{every: 1, do: [{cue: x, where: row[0]}]}]", "put an expression with an index in quotes"},
      {"triggers: [{every: 1, do: [{cue: x, where: [1, 2, 3]}]}]", "name them under \"points\""},
      {"triggers: [{every: 1, do: [{cue: x, at: 1}]}]", "elsewhere write \"after\""},
      {"triggers: [{every: 1, do: [{let: {big: 1}}]}]", "is already a key, variable, point or selector"},
      {"triggers: [{every: 1, do: [{move: {away_from: self}}]}]", "needs \"distance\""},
      {"triggers: [{every: 1, of: boss, do: []}]", "needs an \"event\""},
      {"triggers: [{event: died, every: 1, do: []}]", "is for a timer"},
      {"triggers: [{every: 1, do: [{damage: 1}]}]", "HURTS_ITSELF"},
      {"triggers: [{every: 1, do: [{move: {toward: self}, distance: 5}]}]",
       "goes inside the map of \"move\""},
      {"triggers: [{every: 1, if: health < 50%, do: []}]", "such as 0.5 for 50%"},
      {"triggers: [{every: 1, do: [{heal: 1, who: players, if: health < 0.5}]}]", "write it.health"},
      {"selectors: {a: {from: players, if: stacks(mark) > 0}}", "write stacks(it, ...)"},
      {"areas: {a: {circle: 100 + 5 * time}}", "takes no expression"},
      {"triggers: [{event: attacked, name: x, do: []}]\nattacks: {y: {seconds: 1}}",
       "there is no attack, item or part"},
      {"triggers: [{event: damaged, tag: magci, do: []}]", "NEVER_GIVEN"},
      {"areas: {a: {circle: 1, do: [{apply: mark}, {damage: stacks(magic)}]}}", "STALE_READ"},
      {"selectors: {a: {from: a}}", "UNKNOWN_NAME"},
      {"selectors: {self: {from: all}}", "is built in"},
      {"areas: {a: {circle: 1, speed: 5}}", "needs \"seconds\""},
      {"areas: {a: {ring: 5}}", "must be [inner_radius, radius]"},
      {"areas: {a: {delay: 1}}", "needs one of: circle"},
      {"phases: [{name: two}]", "unless a \"phase\" effect goes to it"},
      {"subtrees: {a: {decorators: [if: {condition: 'random(0, 1) < 1', aborts: self}], wait: 1}}",
       "cannot be random"},
      {"subtrees: {a: {move_to: {to: {from: players, by: random}}}}", "cannot be random"},
      {"players: {items: {a: {heal: 1, if: 'random(0, 1) < 1'}}}", "cannot be random"}};
  for (const auto& [rest, problem] : cases) EXPECT_THAT(ProblemOf(rest), HasSubstr(problem)) << rest;
}

}  // namespace
}  // namespace lairkeep::combat::test
