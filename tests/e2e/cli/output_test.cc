// What every command does with its output.
#include <gmock/gmock.h>

#include <string>

#include "absl/strings/str_cat.h"
#include "common/base/files.h"
#include "tests/support/database.h"
#include "tests/support/expect.h"
#include "tests/support/program.h"

namespace lairkeep::test {
namespace {

TEST(Commands, F_A6_OutputThatCannotBeWrittenIsAFailure) {
  const std::string database = NewDatabase("inventory").connection_string();
  for (const char* command : {"token ann --player-secret a-secret-of-at-least-thirty-two-bytes", "audit",
                              "--version", "sim content/bosses/grux.yaml --runs 1 --json"}) {
    for (const auto& [sink, code] :
         {std::pair(">/dev/null", 0), std::pair(">/dev/full", 1), std::pair(">&-", 1)}) {
      const Finished run =
          RunProgram({"/bin/sh", "-c", absl::StrCat("\"$0\" ", command, " ", sink), LAIRKEEP_BINARY},
                     {"LAIRKEEP_DATABASE_URL=" + database});
      EXPECT_EQ(run.exit_code, code) << command << " " << sink;
      EXPECT_EQ(run.output.find("cannot write to standard output") != std::string::npos, code == 1)
          << run.output;
    }
  }
}

TEST(Commands, F_A5_ALogLineShowsAnOverrideOfDirectionEscaped) {
  const std::string reversal = {'\xE2', '\x80', '\xAE'};
  Program migrate(
      {"lairkeep", "migrate", "--startup-wait", "1m", "--database-url", "host=/none/" + reversal});
  EXPECT_THAT(migrate.AwaitLine("waiting"), testing::HasSubstr(R"(/none/\\xe2\\x80\\xae)"));
}

TEST(Commands, AnEconomyIsCheckedAndItsOddsPrintedWithNoService) {
  const Scratch folder;
  Must(WriteFile(folder / "bad.yaml", "exchanges:\n  buy: {rewards: [{table: box}]}\n"));
  const Finished bad = RunProgram({"lairkeep", "economy", "check", folder / "bad.yaml"});
  EXPECT_EQ(bad.exit_code, 1);
  EXPECT_THAT(bad.output, testing::HasSubstr("bad.yaml:2:"));
  EXPECT_THAT(RunProgram({"lairkeep", "economy", "odds", "relic_box", "content/economy.yaml"}).output,
              testing::ContainsRegex("hearthblade +1 +1% +2.53168% +roll 50"));
}

TEST(Commands, ABossFileMayBeUtf16) {
  const Scratch folder;
  std::string bytes = "\xFF\xFE";
  for (const char ascii : std::string("id: imp\nboss: {health: 1}\ntree: {wait: 1}\n"))
    bytes += {ascii, '\0'};
  Must(WriteFile(folder / "imp.yaml", bytes));
  EXPECT_THAT(RunProgram({"lairkeep", "boss", "check", folder / "imp.yaml"}).output,
              testing::HasSubstr("is valid"));
}

}  // namespace
}  // namespace lairkeep::test
