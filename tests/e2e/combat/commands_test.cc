#include <google/protobuf/util/json_util.h>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/base/files.h"
#include "tests/combat/arena/arena.h"
#include "tests/support/program.h"

namespace lairkeep::combat {
namespace {

using test::RunProgram;
using testing::HasSubstr;

class CommandsTest : public ArenaTest {
 protected:
  std::string File(const std::string& name, absl::string_view text) {
    Must(WriteFile(folder_ / name, text));
    return folder_ / name;
  }

  static std::string Json(const google::protobuf::Message& message) {
    google::protobuf::util::JsonPrintOptions options;
    options.add_whitespace = true;
    std::string json;
    EXPECT_TRUE(google::protobuf::util::MessageToJsonString(message, &json, options).ok());
    return json;
  }

  test::Scratch folder_;
  const std::unique_ptr<CombatReplica> combat_ = Start();
};

TEST_F(CommandsTest, TheDemoEndsInVictoryAndLootAndGoesTheSameWayAgain) {
  const std::vector<std::string> demo = {"lairkeep",
                                         "demo",
                                         "--speed",
                                         "0",
                                         "--inventory-address",
                                         inventory_address_,
                                         "--combat-address",
                                         combat_->address()};
  const auto story = [](const std::string& output) {
    return output.substr(0, output.find("inventory streams"));
  };
  const test::Finished first = RunProgram(demo);
  EXPECT_EQ(first.exit_code, 0) << first.output;
  EXPECT_THAT(first.output, HasSubstr("uses a potion"));
  EXPECT_THAT(first.output, HasSubstr("The fight is over: victory"));
  EXPECT_EQ(std::vector<std::string>(absl::StrSplit(first.output, " gains ")).size(), 5U);
  EXPECT_EQ(story(RunProgram(demo).output), story(first.output));
  // It ends with a command to paste.
  const std::vector<std::string> replay = absl::StrSplit(
      first.output.substr(first.output.rfind("lairkeep replay")), absl::ByAnyChar(" \n"), absl::SkipEmpty());
  EXPECT_THAT(RunProgram(replay).output, HasSubstr("replays exactly: victory"));
}

TEST_F(CommandsTest, TheDemoBringsARaidToABossThatHasClasses) {
  const auto run = RunProgram({"lairkeep", "demo", "--boss", "orrun", "--speed", "0", "--inventory-address",
                               inventory_address_, "--combat-address", combat_->address()});
  EXPECT_EQ(run.exit_code, 0) << run.output;
  EXPECT_THAT(run.output, HasSubstr("8 bots"));
  EXPECT_THAT(run.output, HasSubstr("The fight is over: victory"));
}

TEST_F(CommandsTest, TheDemoNamesAServiceThatItCannotReach) {
  const std::string nowhere = absl::StrCat("127.0.0.1:", test::FreePort());
  const auto run = RunProgram(
      {"lairkeep", "demo", "--inventory-address", inventory_address_, "--combat-address", nowhere});
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.output, HasSubstr("no service answers at " + nowhere));
}

TEST_F(CommandsTest, BossCheckAndPutShowLinesAndVersions) {
  const std::string good = File("good.yaml", absl::StrReplaceAll(kDummy, {{"1000000", "5"}}));
  const std::string bad = File("bad.yaml", absl::StrReplaceAll(kDummy, {{"name:", "nmae:"}}));
  EXPECT_EQ(RunProgram({"lairkeep", "boss", "check", good}).exit_code, 0);
  const auto refused = RunProgram({"lairkeep", "boss", "check", bad});
  EXPECT_EQ(refused.exit_code, 1);
  EXPECT_THAT(refused.output, HasSubstr("bad.yaml:2:1: error: "));
  EXPECT_EQ(RunProgram({"lairkeep", "boss", "put", bad, "--address", combat_->address()}).exit_code, 1);
  EXPECT_THAT(RunProgram({"lairkeep", "boss", "put", good, "--address", combat_->address()}).output,
              HasSubstr("is now at version 2"));
}

TEST_F(CommandsTest, ReplayReadsJsonAndBinaryAndSaysWhereAFightDiverges) {
  Must(combat_->CreateEncounter(absl::StrCat(kAnnFights, kManual)));
  Must(combat_->StepEncounter(
      "ticks: 30 inputs {kind: INPUT_KIND_POSE actor_id: 'ann' position {x: -0.0 y: 0.1}}"));
  Must(combat_->StepEncounter(
      "ticks: 30 inputs {kind: INPUT_KIND_DAMAGE target_id: 'ann' amount: 5 name: '\"}-0,'}"));
  auto reply = Must(combat_->GetRecording());
  for (const std::string& form :
       {Json(reply), Json(reply.recording()), reply.recording().SerializeAsString()}) {
    EXPECT_THAT(RunProgram({"lairkeep", "replay", File("r", form)}).output,
                HasSubstr("replays exactly: running at tick 60"));
  }
  EXPECT_THAT(RunProgram({"lairkeep", "replay", "--narrate", folder_ / "r"}).output,
              HasSubstr("1.0s    ann takes 5"));

  v1::GetRecordingResponse last;
  last.mutable_recording()->set_allocated_result(reply.mutable_recording()->release_result());
  reply.set_next_page_token("more");
  EXPECT_THAT(RunProgram({"lairkeep", "replay", File("r", Json(reply))}).output,
              HasSubstr("append the later pages"));
  EXPECT_EQ(RunProgram({"lairkeep", "replay", File("r", Json(reply) + Json(last))}).exit_code, 0);

  reply.mutable_recording()->mutable_commands(1)->mutable_command()->mutable_inputs(0)->set_amount(6);
  const auto diverged = RunProgram({"lairkeep", "replay", File("r", Json(reply) + Json(last))});
  EXPECT_EQ(diverged.exit_code, 1);
  EXPECT_THAT(diverged.output, HasSubstr("the replay diverged"));
  for (const char* junk : {"", "hello", "{\"a\": 1}", "{"}) {
    EXPECT_EQ(RunProgram({"lairkeep", "replay", File("r", junk)}).exit_code, 1) << junk;
  }
}

TEST_F(CommandsTest, AnOperatorListsAndRetriesADelivery) {
  Must(combat_->PutBoss(BossText(absl::StrReplaceAll(kDummy, {{"gold", "relic"}}))));
  Must(combat_->CreateEncounter(kAnnFights));
  Must(combat_->SubmitInputs(Damage("boss", kDummyHealth)));
  ASSERT_TRUE(Eventually([&] { return Is("last_error <> '' FROM combat.deliveries"); }));
  test::Sql(database_, "UPDATE combat.deliveries SET queued_at = now() - interval '8 days'");
  ASSERT_TRUE(Eventually([&] { return Is("due_at IS NULL FROM combat.deliveries"); }));
  const std::string listed =
      RunProgram({"lairkeep", "deliveries", "list", "--parked", "--address", combat_->address()}).output;
  EXPECT_THAT(listed, HasSubstr("100 relic, to \"ann-bag\""));
  PutItem("relic");
  EXPECT_EQ(RunProgram({"lairkeep", "deliveries", "retry", listed.substr(0, listed.find(' ')), "--address",
                        combat_->address()})
                .exit_code,
            0);
  AwaitDeliveries();
  EXPECT_EQ(Held("relic"), 100);
}

}  // namespace
}  // namespace lairkeep::combat
