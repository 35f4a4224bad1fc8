// `lairkeep bench` against a real `lairkeep up`. Nothing here depends on how fast either is.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "tests/support/database.h"
#include "tests/support/expect.h"
#include "tests/support/program.h"

namespace lairkeep::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class BenchCommand : public testing::Test {
 protected:
  BenchCommand() { up_.AwaitLine("ready"); }

  Finished Bench(const std::string& service, std::vector<std::string> flags) {
    const int port = service == "inventory" ? inventory_port_ : combat_port_;
    flags.insert(flags.begin(), {"lairkeep", "bench", service, absl::StrCat("--address=127.0.0.1:", port),
                                 "--duration=500ms"});
    return RunProgram(flags);
  }

  std::string Query(const std::string& sql) { return Sql(Must(postgres::Database::Parse(url_)), sql); }

  const std::string url_ = NewDatabaseUrl();
  const int inventory_port_ = FreePort();
  const int combat_port_ = FreePort();
  Program up_{{"lairkeep", "up", "--database-url=" + url_, absl::StrCat("--inventory-port=", inventory_port_),
               absl::StrCat("--combat-port=", combat_port_)}};
};

TEST_F(BenchCommand, EachInventoryRunWritesToARealmOfItsOwn) {
  for (const char* flag : {"--watch", "--batch=5", "--through-client"}) {
    const Finished run = Bench("inventory", {"--bags=20", "--callers=4", flag});
    EXPECT_EQ(run.exit_code, 0) << run.output;
    EXPECT_THAT(run.output, ContainsRegex("writes: [0-9]+ a second.* 0 refused, 0 failed"));
  }
  EXPECT_EQ(Query("SELECT count(*) FROM inventory.inventories"), "60");
  EXPECT_EQ(Query("SELECT count(DISTINCT realm) FROM inventory.outcomes WHERE realm LIKE 'bench-%'"), "3");
  EXPECT_EQ(RunProgram({"lairkeep", "audit", "--database-url=" + url_}).exit_code, 0);
}

TEST_F(BenchCommand, CombatRunEndsTheFightsThatItPlayed) {
  for (const char* flag : {"--batch=false", "--batch"}) {
    const Finished run = Bench("combat", {"--fights=3", flag});
    EXPECT_EQ(run.exit_code, 0) << run.output;
    EXPECT_THAT(run.output, HasSubstr("fights: 3 running, 0 refused"));
  }
  EXPECT_EQ(Query("SELECT count(*) FROM combat.encounters WHERE closed_at IS NOT NULL"), "6");
}

TEST_F(BenchCommand, PassesOnTheServicesError) {
  const Finished run = Bench("inventory", {"--item=unobtainium"});
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.output, HasSubstr("unobtainium"));
}

TEST(BenchWithAKey, IsLetInOnlyWithIt) {
  const std::string url = "--database-url=" + NewDatabaseUrl(), key = "a-key-for-game-servers";
  ASSERT_EQ(RunProgram({"lairkeep", "migrate", "--default-content", url}).exit_code, 0);
  const std::string address = absl::StrCat("127.0.0.1:", FreePort());
  Program serve({"lairkeep", "serve", "inventory", "--listen", address, url, "--server-keys", key});
  serve.AwaitLine("ready");
  const std::vector<std::string> bench = {"lairkeep",         "bench",    "inventory", "--address", address,
                                          "--duration=100ms", "--bags=5", "--watch"};
  EXPECT_EQ(RunProgram(bench).exit_code, 1);
  const Finished run = RunProgram(bench, {"LAIRKEEP_KEY=" + key});
  EXPECT_EQ(run.exit_code, 0) << run.output;
}

TEST(BenchWithoutAService, SaysThatNothingAnswers) {
  for (const char* service : {"inventory", "combat"}) {
    const Finished run =
        RunProgram({"lairkeep", "bench", service, absl::StrCat("--address=127.0.0.1:", FreePort())});
    EXPECT_EQ(run.exit_code, 1);
    EXPECT_THAT(run.output, HasSubstr("no service answers"));
  }
}

}  // namespace
}  // namespace lairkeep::test
