// `lairkeep grant` and `lairkeep feed`.
#include <csignal>
#include <nlohmann/json.hpp>

#include "absl/strings/str_split.h"
#include "common/base/files.h"
#include "tests/combat/arena/arena.h"
#include "tests/inventory/support/replica.h"
#include "tests/support/operator.h"
#include "tests/support/program.h"
#include "tools/import/owner_list.h"

namespace lairkeep::combat {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class OperationsTest : public ArenaTest {
 protected:
  using Stub = test::InventoryCaller::Stub;

  std::vector<std::string> Command(std::vector<std::string> words) {
    words.insert(words.begin(), "lairkeep");
    words.insert(words.end(), {"--address", inventory_proxy_.address()});
    return words;
  }

  std::string Run(int exit_code, const std::vector<std::string>& words) {
    const test::Finished run = test::RunProgram(Command(words));
    EXPECT_EQ(run.exit_code, exit_code) << run.output;
    return run.output;
  }

  void Give(const std::string& reason) {
    Must(bags_->Call(&Stub::PickUpItem,
                     "inventory_id: 'ann-bag' item_id: 'gold' quantity: 1 reason: '" + reason + "'"));
  }

  static std::vector<std::string> Reasons(const std::string& output) {
    std::vector<std::string> reasons;
    for (const absl::string_view line : absl::StrSplit(output, '\n', absl::SkipEmpty())) {
      if (line[0] == '{') reasons.push_back(nlohmann::json::parse(line)["change"]["reason"]);
    }
    return reasons;
  }

  const test::Scratch folder_;
};

TEST_F(OperationsTest, AGrantReachesEachOwnerOnceWhateverBecomesOfItsInventories) {
  for (const char* fields :
       {"inventory_id: 'ann-armour' owner_id: 'ann' equipment: true",
        "inventory_id: 'ann-wallet' owner_id: 'ann' accepted_tags: 'Item.Currency'",
        "inventory_id: 'bo-bag' owner_id: 'bo' account_id: 'acct' slot_count: 1",
        "inventory_id: 'stash' owner_id: 'acct'", "inventory_id: 'cy-armour' owner_id: 'cy' equipment: true",
        "inventory_id: 'di-wallet' owner_id: 'di' accepted_tags: 'Item.Currency'"})
    CreateBag(fields);
  const auto grant = [&](int exit_code, std::vector<std::string> words) {
    words.insert(words.begin(), {"grant", "outage", "GOLD=50", "potion=2", "--reason", "sorry"});
    return Run(exit_code, words);
  };
  EXPECT_THAT(grant(1, {"--all", "--dry-run"}),
              AllOf(HasSubstr(R"(50 gold to "ann-wallet", 2 potion to "ann-bag")"),
                    HasSubstr(R"("acct": skipped, is an account)"),
                    HasSubstr(R"("cy": skipped, has no inventory that can)"),
                    HasSubstr(R"("di": skipped, has no inventory that accepts an item: potion)")));
  EXPECT_EQ(Held("potion"), 3);

  Must(WriteFile(folder_ / "list", "bo\nb\nacct\n"));
  EXPECT_THAT(grant(1, {"--owners-file", folder_ / "list"}),
              AllOf(HasSubstr("\n1 given\n"), HasSubstr(R"("b": skipped, is not an owner)")));
  const auto full = bags_->Get("bo-bag");
  ASSERT_EQ(full.mailbox_size(), 1);
  EXPECT_EQ(full.mailbox(0).quantity(), 2);
  const auto change =
      Must(bags_->Call(&Stub::ListChanges, "inventory_id: 'bo-bag' after_version: 1")).changes(0);
  EXPECT_EQ(change.source() + " " + change.reason(), "grant sorry");

  Must(bags_->Call(&Stub::DeleteInventory, "inventory_id: 'bo-bag'"));
  CreateBag("inventory_id: 'bo-new' owner_id: 'bo'");
  CreateBag("inventory_id: 'di-bag' owner_id: 'di'");
  EXPECT_THAT(grant(0, {"--all"}), HasSubstr("\n2 given\n1 given before\n"));
  EXPECT_EQ(Held("gold", "bo-new") + Held("gold", "stash") + Held("gold", "cy-armour"), 0);
  EXPECT_EQ(Held("gold", "ann-wallet") + Held("gold", "di-wallet"), 100);
  EXPECT_EQ(Held("potion") + Held("potion", "di-bag"), 7);
}

TEST_F(OperationsTest, TheFeedOutlastsAnOutageAndAKillAndStopsAtARewind) {
  const std::string cursor = folder_ / "cursor";
  const auto saved = [&] { return ReadFile(cursor, 1000).value_or(""); };
  const test::Backup backup(database_, "inventory");
  test::Program first(Command({"feed", "--cursor-file", cursor}));
  Give("one");
  first.AwaitLine(R"("one")");
  Cut(inventory_proxy_);
  first.AwaitLine("waiting for the service");
  Give("two\\302\\233");
  inventory_proxy_.Set(test::Proxy::Mode::kPass);
  const std::string last = first.AwaitLine(R"("two\u009b")");
  ASSERT_TRUE(
      Eventually([&] { return saved() == nlohmann::json::parse(last)["cursor"].get<std::string>() + "\n"; }));
  first.process().Signal(SIGKILL);
  first.AwaitExit();
  EXPECT_THAT(Reasons(first.Output()), testing::ElementsAre("", "one", "two\302\233"));

  Give("three");
  EXPECT_THAT(Reasons(Run(0, {"feed", "--cursor-file", cursor, "--from-now", "--until-caught-up"})),
              testing::ElementsAre("three"));

  backup.Restore();
  const std::string before = saved();
  EXPECT_THAT(Run(4, {"feed", "--cursor-file", cursor}), HasSubstr("rewound: "));
  EXPECT_EQ(saved(), before);
}

TEST(OwnerList, IsTheSameHoweverItWasSaved) {
  using std::string_literals::operator""s;
  const test::Scratch folder;
  const auto read = [&](const std::string& bytes) {
    Must(WriteFile(folder / "list", bytes));
    return inventory::ReadOwnerList(folder / "list");
  };
  for (const std::string& bytes : {"a\nb\n"s, "\xEF\xBB\xBF b \r\n\r\n\"a\"\r\nb\r\n\x1A"s, "a;;\r;;\rb,"s,
                                   "\xFF\xFE"
                                   "a\0\r\0\n\0b\0"s})
    EXPECT_THAT(Must(read(bytes)), testing::ElementsAre("a", "b"));
  EXPECT_THAT(read("a\nJos\xE9\n").status().ToString(), HasSubstr("line 2: the file is not UTF-8"));
  EXPECT_THAT(read("a\t5\n").status().ToString(), HasSubstr("line 1: it has several columns"));
  EXPECT_THAT(read("\n").status().ToString(), HasSubstr("has no owners"));
}

}  // namespace
}  // namespace lairkeep::combat
