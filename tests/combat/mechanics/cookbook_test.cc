// Runs the manual's own blocks: each recipe of the cookbook, and each example of the language's pages.
#include <map>

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "combat/content/compile.h"
#include "tests/combat/sim/stage.h"

namespace lairkeep::combat::test {
namespace {

// A page's YAML blocks, each with the heading above it.
std::multimap<std::string, std::string> ManualBlocks(const std::string& page) {
  std::multimap<std::string, std::string> blocks;
  std::string heading;
  std::string* block = nullptr;
  const std::string text = ReadProjectFile(page);
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    if (line == "```") {
      block = nullptr;
    } else if (block != nullptr) {
      absl::StrAppend(block, line, "\n");
    } else if (line == "```yaml") {
      block = &blocks.emplace(heading, "")->second;
    } else if (absl::ConsumePrefix(&line, "## ")) {
      heading = std::string(line);
    }
  }
  return blocks;
}

void ExpectNoDiagnostic(const Stage& stage) {
  for (const v1::Diagnostic& diagnostic :
       CompileBoss("block.yaml", stage.Recording().boss_text()).diagnostics)
    ADD_FAILURE() << FormatDiagnostic(diagnostic);
}

struct RecipeCheck {
  std::string heading;
  std::string setup;
  void (*check)(Stage&);
};

const RecipeCheck kRecipeChecks[] = {
    {"Damage over time and dispel", Four(),
     [](Stage& stage) {
       EXPECT_THAT(stage.Run(24).Times(EVENT_KIND_DAMAGE), ElementsAre(7, 9, 11, 13, 15, 17));
       EXPECT_THAT(stage.Victims(), SizeIs(1));
       const std::string victim = stage.Forget().Run(4).Targets(EVENT_KIND_DAMAGE).at(0);
       EXPECT_EQ(stage.Attack("bob", "cleanse", "target_id: '" + victim + "'"), "ACCEPTED");
       EXPECT_THAT(stage.Run(15).Blows(), ElementsAre(victim + " 40"));
     }},
    {"Tank swap", Four(),
     [](Stage& stage) {
       EXPECT_EQ(stage.Attack("ann", "taunt"), "ACCEPTED");
       EXPECT_EQ(stage.Run(13).Attack("bob", "taunt"), "ACCEPTED");
       EXPECT_EQ(stage.Run(12).Attack("ann", "taunt"), "ACCEPTED");
       EXPECT_THAT(stage.Run(4).Blows(),
                   ElementsAre("ann 100", "ann 150", "ann 200", "bob 100", "bob 150", "bob 200", "ann 100"));
     }},
    {"Enrage", Four(),
     [](Stage& stage) {
       EXPECT_THAT(stage.Run(290).Forget().Run(12).Blows(), ElementsAre("ann 100", "ann 500"));
       EXPECT_THAT(stage.Times(EVENT_KIND_PHASE_CHANGED), ElementsAre(300));
     }},
    {"Stack", Around(1000),
     [](Stage& stage) {
       EXPECT_THAT(Amounts(stage.Run(16).All(EVENT_KIND_DAMAGE)), ElementsAre(1200));
       stage.Forget().Run(26);
       for (const char* player : {"ann", "bob", "cat", "dan"}) stage.Move(player, 2000);
       EXPECT_THAT(stage.Run(4).Blows(), UnorderedElementsAre("ann 300", "bob 300", "cat 300", "dan 300"));
     }},
    {"Spread", Four(),
     [](Stage& stage) {
       stage.Run(12).Move("cat", 3000);
       EXPECT_THAT(stage.Run(3).Blows(),
                   UnorderedElementsAre("ann 250", "ann 250", "bob 250", "bob 250", "cat 250", "dan 250"));
     }},
    {"Soak", OnFloor("ann", 800, 800) + OnFloor("bob", 200),
     [](Stage& stage) {
       EXPECT_THAT(stage.Run(17).Blows(), UnorderedElementsAre("ann 100", "ann 500", "bob 500"));
       stage.Move("bob", 800, -800);
       EXPECT_THAT(stage.Forget().Run(30).Blows(), UnorderedElementsAre("ann 100", "bob 100"));
     }},
    {"Puddle under a player", Four(),
     [](Stage& stage) {
       stage.Run(7).Move("dan", 2000, 900);
       stage.Run(4.5).Move("dan", 2000);
       EXPECT_THAT(stage.Run(10).Blows(), ElementsAre("dan 80", "dan 80"));
       EXPECT_THAT(stage.Spots(EVENT_KIND_AREA_STARTED), ElementsAre("2000,900"));
       stage.Forget().Move("ann", 2000, 900);
       EXPECT_EQ(stage.Run(60).Times(EVENT_KIND_AREA_ENDED).at(0), 70);
       EXPECT_THAT(stage.Victims(), Contains("ann"));
     }},
    {"Rotating beam", Around(1000) + OnFloor("eve", 1000, -360),
     [](Stage& stage) {
       EXPECT_THAT(stage.Run(30).Blows(), ElementsAre("ann 300", "bob 300", "cat 300", "dan 300"));
       EXPECT_THAT(stage.Times(EVENT_KIND_DAMAGE),
                   testing::Pointwise(testing::DoubleNear(0.2), {12.0, 14.25, 16.5, 18.75}));
     }},
    {"Projectile volley",
     OnFloor("ann", 1000) + OnFloor("bob", 1500) + OnFloor("cat", 1732, -1000) + OnFloor("dan", 2000, 260),
     [](Stage& stage) {
       EXPECT_THAT(stage.Run(11).Blows(), ElementsAre("ann 120", "cat 120"));
       EXPECT_THAT(stage.All(EVENT_KIND_AREA_STARTED), SizeIs(5));
     }},
    {"Knock-back", Four(),
     [](Stage& stage) {
       EXPECT_EQ(stage.Run(16.3).Dodge("bob"), "ACCEPTED");
       EXPECT_THAT(stage.Run(2).Blows(), ElementsAre("ann 100"));
       EXPECT_EQ(stage.Where("ann"), "800,0");
       EXPECT_EQ(stage.Where("bob"), "300,0");
     }},
    {"Interruptible cast", OnFloor("ann", 200) + OnFloor("bob", 2000),
     [](Stage& stage) {
       EXPECT_THAT(stage.Run(9).Blows(), ElementsAre("ann 400", "bob 400"));
       stage.Forget().Await(EVENT_KIND_ACTION_STARTED, "dirge");
       EXPECT_EQ(stage.Run(2.9).Attack("ann", "kick"), "ACCEPTED");
       EXPECT_THAT(stage.Run(9).Blows(), IsEmpty());
       EXPECT_THAT(stage.Run(5).Blows(), SizeIs(2));
     }},
    {"Poise and stagger", Four(),
     [](Stage& stage) {
       stage.Damage("boss", 200, "ann");
       stage.Run(6).Damage("boss", 200, "ann");
       EXPECT_EQ(stage.Stacks("boss", "strain"), 200);
       stage.Run(1).Damage("boss", 100, "ann");
       stage.Run(1).Damage("boss", 100, "ann");
       EXPECT_EQ(stage.Stacks("boss", "strain"), 0);
       EXPECT_THAT(stage.Blows(), ElementsAre("boss 200", "boss 200", "boss 100", "boss 150"));
       EXPECT_THAT(stage.Run(5).Times(EVENT_KIND_AURA_REMOVED, "staggered"), ElementsAre(11));
     }},
    {"Shield until the adds die", Four(),
     [](Stage& stage) {
       stage.Damage("boss", 500, "ann");
       const std::vector<std::string> stones = stage.Run(1).Targets(EVENT_KIND_SUMMONED);
       EXPECT_THAT(stones, SizeIs(3));
       for (const std::string& stone : stones) {
         stage.Input("DAMAGE target_id: 'boss' actor_id: 'ann' amount: 100");
         EXPECT_EQ(stage.Actor("boss").health(), 500);
         stage.Damage(stone, 200, "ann");
         stage.Run(1);
       }
       stage.Damage("boss", 100, "ann");
       EXPECT_EQ(stage.Actor("boss").health(), 400);
     }},
    {"Hide behind a pillar", Four() + "obstacles {min {x: 1200 y: -100} max {x: 1400 y: 100 z: 500}}",
     [](Stage& stage) {
       stage.Run(12).Move("bob", 1500);
       EXPECT_THAT(stage.Run(4).Blows(), UnorderedElementsAre("ann 900", "cat 900"));
     }},
    {"Shared health", Four(),
     [](Stage& stage) {
       const std::string twin = stage.Run(1).Targets(EVENT_KIND_SUMMONED).at(0);
       stage.Damage("boss", 100, "ann");
       stage.Damage(twin, 250, "bob");
       EXPECT_EQ(stage.Run(1).Actor("boss").health(), 650);
       EXPECT_EQ(stage.Actor(twin).health(), 650);
       stage.Damage(twin, 650, "bob");
       EXPECT_EQ(stage.Run(1).fight.status(), v1::ENCOUNTER_STATUS_VICTORY);
     }},
    {"Parry", OnFloor("ann", 200),
     [](Stage& stage) {
       EXPECT_EQ(stage.Run(0.5).Attack("ann", "parry"), "ACCEPTED");  // Too early.
       stage.Await(EVENT_KIND_ACTION_STARTED, "slash");
       EXPECT_THAT(stage.Blows(), ElementsAre("ann 250"));
       EXPECT_EQ(stage.Forget().Run(0.8).Attack("ann", "parry"), "ACCEPTED");
       EXPECT_THAT(stage.Run(3).Blows(), IsEmpty());
       EXPECT_EQ(stage.Stacks("boss", "reeling"), 1);
       EXPECT_THAT(stage.BossActions(), IsEmpty());
       EXPECT_THAT(stage.Run(2).Blows(), ElementsAre("ann 250"));
     }},
};

TEST(Cookbook, EachRecipeIsCleanAndDoesWhatItSays) {
  std::multimap<std::string, std::string> recipes = ManualBlocks("docs/boss-cookbook.md");
  for (const auto& [heading, setup, check] : kRecipeChecks) {
    SCOPED_TRACE(heading);
    const auto recipe = recipes.extract(heading);
    ASSERT_FALSE(recipe.empty()) << "the cookbook has no such recipe";
    Stage stage(recipe.mapped(), setup);
    ExpectNoDiagnostic(stage);
    check(stage);
  }
  EXPECT_THAT(recipes, IsEmpty()) << "these recipes have no check";
}

TEST(Cookbook, EachExampleOfTheLanguageIsCleanAndRuns) {
  for (const char* page : {"docs/boss-effects.md", "docs/boss-expressions.md"}) {
    const auto blocks = ManualBlocks(page);
    EXPECT_FALSE(blocks.empty()) << page;
    for (const auto& [heading, block] : blocks) {
      SCOPED_TRACE(absl::StrCat(page, ": ", heading));
      Stage stage(block, Four());
      ExpectNoDiagnostic(stage);
      EXPECT_EQ(stage.Run(30).fight.status(), v1::ENCOUNTER_STATUS_RUNNING);
    }
  }
}

}  // namespace
}  // namespace lairkeep::combat::test
