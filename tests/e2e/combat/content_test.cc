#include <filesystem>

#include "absl/strings/str_replace.h"
#include "common/base/files.h"
#include "tests/combat/arena/arena.h"
#include "tests/inventory/support/replica.h"
#include "tests/support/program.h"
#include "tools/import/content_apply.h"
#include "tools/import/line_diff.h"

namespace lairkeep::combat {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class ContentTest : public ArenaTest {
 protected:
  using Stub = test::InventoryCaller::Stub;

  // The flags must win over the variable.
  std::string Run(int exit_code, std::vector<std::string> command) {
    command.insert(command.begin(), "lairkeep");
    command.insert(command.end(),
                   {"--inventory-address", inventory_address_, "--combat-address", combat_->address()});
    const test::Finished run = test::RunProgram(command, {"LAIRKEEP_INVENTORY_ADDRESS=" + nowhere_});
    EXPECT_EQ(run.exit_code, exit_code) << run.output;
    return run.output;
  }

  std::string Text(const std::string& name) { return Must(ReadFile(folder_ / name, 1 << 20)); }
  void Edit(const std::string& name, absl::string_view from, absl::string_view to) {
    ASSERT_THAT(Text(name), HasSubstr(std::string(from)));
    Must(WriteFile(folder_ / name, absl::StrReplaceAll(Text(name), {{from, to}})));
  }

  lairkeep::content::LiveContent Live() {
    lairkeep::content::LiveContent live;
    Must(lairkeep::content::FetchItemsAndEconomy({inventory_address_}, live, std::cerr));
    Must(lairkeep::content::FetchBosses({combat_->address()}, live));
    return live;
  }

  const test::Scratch folder_;
  const std::string nowhere_ = absl::StrCat("127.0.0.1:", test::FreePort());
  const std::unique_ptr<CombatReplica> combat_ = Start();
};

TEST_F(ContentTest, AFolderHoldsAnyContentAndIsAppliedInASafeOrderOrNotAtAll) {
  Must(bags_->Call(&Stub::PutItems, R"(items {
    item_id: '=odd "one"' name: ' a\nb\033[31m\342\200\256 ' has_index: true tags: 'a, b' max_held: 1000000000000000
    properties [{key: 'Name' value: '0.500000'}, {key: 'name' value: 'True'}, {key: 'empty'}]
    conditions {kind: CONDITION_KIND_CONTEXT key: 'level' comparison: COMPARISON_GREATER value: '3'}
    rules {bind: BIND_ON_PICK_UP lifetime_seconds: 5}})"));
  Must(combat_->PutBoss(BossText(absl::StrReplaceAll(kDummy, {{"id: dummy", "id: ../imp"}}))));
  // It has the name that the dummy's file would get.
  const std::string draft = absl::StrReplaceAll(kDummy, {{"id: dummy", "id: draft"}});
  std::filesystem::create_directory(folder_ / "bosses");
  Must(WriteFile(folder_ / "bosses/dummy.yaml", draft));
  Run(0, {"content", "export", folder_.path()});
  EXPECT_EQ(Text("bosses/dummy.yaml"), draft);
  EXPECT_EQ(Text("bosses/dummy-2.yaml"), kDummy);
  EXPECT_THAT(Text("bosses/___imp.yaml"), HasSubstr("id: ../imp"));
  EXPECT_THAT(Text("items.json"), HasSubstr(R"(" a\nb\u001b[31m\u202e ")"));
  std::filesystem::remove(folder_ / "bosses/dummy.yaml");
  Edit("bosses/grux.yaml", "\n", "\r\n");
  EXPECT_EQ(Run(0, {"content", "diff", folder_.path()}), "");

  // Orrun is then only live.
  std::filesystem::rename(folder_ / "bosses/orrun.yaml", folder_ / "orrun");
  Edit("economy.yaml", "  orrun_chest:\n    rewards", "  chest:\n    rewards");
  Edit("economy.yaml", "{item: ore, quantity: 3}", "{tag: Item.Rock, quantity: 3}");
  Edit("bosses/dummy-2.yaml", "gold", "coin");
  EXPECT_THAT(
      Run(1, {"content", "apply", folder_.path()}),
      AllOf(HasSubstr(R"(tag "Item.Rock", which no item has)"),
            HasSubstr(R"(dummy-2.yaml: error: the boss "dummy" names the item "coin")"),
            HasSubstr(R"(not in the folder: error: the boss "orrun" names the exchange "orrun_chest")")));
  EXPECT_THAT(Run(1, {"economy", "put", folder_ / "economy.yaml"}), HasSubstr(R"(the boss "orrun" pays)"));

  std::filesystem::rename(folder_ / "orrun", folder_ / "bosses/orrun.yaml");
  Edit("bosses/orrun.yaml", "exchange: orrun_chest", "exchange: daily_reward");
  Edit("items.json", "Item.Material", "Item.Rock.Soft");
  Edit("items.json", R"("lairkeep_items": [)", R"("lairkeep_items": [{"item_id": "coin"},)");
  Edit("items.json", R"("Description": "Plain and sharp.")", "");
  EXPECT_THAT(Run(3, {"content", "diff", folder_.path()}),
              AllOf(HasSubstr("+ coin"), HasSubstr("! sword loses properties"),
                    HasSubstr("-  exchange: orrun_chest\n+  exchange: daily_reward\n")));
  EXPECT_THAT(Run(1, {"content", "apply", folder_.path()}), HasSubstr("--allow-clearing"));
  EXPECT_THAT(Run(0, {"content", "apply", folder_.path(), "--allow-clearing"}),
              testing::EndsWith(
                  "the catalogue is now at version 4\nthe boss \"orrun\" is now at version 2\n"
                  "the economy is now at version 2\nthe boss \"dummy\" is now at version 2\napplied\n"));

  // A tag that the live economy names stays until that economy has gone.
  Edit("items.json", "Item.Rock", "Item.Stone");
  Edit("economy.yaml", "Item.Rock", "Item.Stone");
  EXPECT_THAT(
      Run(0, {"content", "apply", folder_.path()}),
      testing::EndsWith(
          "version 5\nthe economy is now at version 3\nthe catalogue is now at version 6\napplied\n"));
  EXPECT_EQ(Run(0, {"content", "diff", folder_.path()}), "");

  // Each part is edited by someone else between the plan and its first put.
  Edit("items.json", "Oak", "Ash");
  Edit("bosses/dummy-2.yaml", "name: Dummy", "name: Mine");
  const auto files = Must(lairkeep::content::ReadContentFolder(folder_.path(), /*with_bosses=*/true));
  const std::function<void()> edits[] = {[&] { PutItem("theirs"); },
                                         [&] { Must(bags_->Call(&Stub::PutEconomy, "text: 'offers: {}'")); },
                                         [&] { Must(combat_->PutBoss(BossText(kDummy))); }};
  for (const auto& edit : edits) {
    const auto live = Live();
    const auto plan = lairkeep::content::PlanContent(files, live);
    edit();
    const absl::Status status =
        ApplyPlan(plan, live, {{inventory_address_}, {combat_->address()}}, std::cerr);
    EXPECT_TRUE(absl::IsAborted(status)) << status;
  }
  EXPECT_THAT(Live().catalog.Find("shield")->properties().at("Description"), HasSubstr("Oak"));
}

TEST(DiffLines, ShowsEachChangeWithThreeLinesAroundIt) {
  EXPECT_THAT(
      lairkeep::content::DiffLines("a\nb\nc\nd\ne\nf\ng\nh\ni\nj\n", "x\033\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\n"),
      testing::ElementsAre("@@ -1 +1 @@", "-a", "+x\\x1b", " b", " c", " d", "@@ -8 +8 @@", " h", " i", " j",
                           "+k"));
}

}  // namespace
}  // namespace lairkeep::combat
