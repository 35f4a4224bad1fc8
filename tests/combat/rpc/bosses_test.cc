#include "combat/host/bosses.h"
#include "absl/strings/str_replace.h"
#include "tests/combat/arena/arena.h"

namespace lairkeep::combat {
namespace {

using BossesTest = ArenaTest;

std::string DummyWith(absl::string_view from, absl::string_view to) {
  return BossText(absl::StrReplaceAll(kDummy, {{from, to}}));
}

TEST_F(BossesTest, ANewVersionIsLiveOnEveryReplicaButARunningFightKeepsItsOwn) {
  auto first = Start();
  const auto second = Start();
  Must(first->CreateEncounter(absl::StrCat(kAnnFights, kManual)));
  EXPECT_EQ(Must(second->PutBoss(DummyWith("1000000", "77"))).version(), 2);
  const auto next = Must(first->CreateEncounter(absl::StrCat("encounter_id: 'g'", kAnnFights))).encounter();
  EXPECT_EQ(next.boss_version(), 2);
  EXPECT_EQ(next.actors(0).health(), 77);
  first.reset();
  EXPECT_EQ(second->Health("boss"), kDummyHealth);
  EXPECT_EQ(Must(second->GetRecording()).recording().boss_text(), kDummy);
  EXPECT_EQ(Must(second->GetBoss("boss_id: 'dummy' version: 1")).boss().text(), kDummy);
  EXPECT_EQ(Must(second->GetBoss("boss_id: 'dummy'")).boss().version(), 2);
  EXPECT_EQ(Verdict(second->GetBoss("boss_id: 'dummy' version: 3")), "NOT_FOUND BOSS_NOT_FOUND");
}

TEST_F(BossesTest, F_D17_APutForOneRealmIsRefusedAndAFightCanPinItsVersion) {
  const auto combat = Start();
  EXPECT_THAT(combat->PutBoss("realm: 'staging'" + DummyWith("1000000", "77")).status().ToString(),
              testing::HasSubstr("all realms share the bosses"));
  EXPECT_EQ(Must(combat->GetBoss("realm: 'staging' boss_id: 'dummy'")).boss().version(), 1);

  Must(combat->PutBoss("realm: 'default'" + DummyWith("1000000", "77")));
  EXPECT_EQ(Verdict(combat->CreateEncounter("boss_id: 'dummy' boss_version: 3")), "NOT_FOUND BOSS_NOT_FOUND");
  Must(combat->CreateEncounter("request_id: 'c' boss_id: 'dummy' boss_version: 1"));
  EXPECT_EQ(combat->Health("boss"), kDummyHealth);
  EXPECT_EQ(Verdict(combat->CreateEncounter("request_id: 'c' boss_id: 'dummy' boss_version: 2")),
            "INVALID_ARGUMENT REQUEST_ID_REUSED");
}

TEST_F(BossesTest, TheSameTextOrALateRetryMakesNoNewVersion) {
  const auto combat = Start();
  EXPECT_FALSE(Must(combat->PutBoss(BossText(kDummy))).changed());
  const std::string put = "request_id: 'p'" + DummyWith("1000000", "5");
  EXPECT_EQ(Must(combat->PutBoss(put)).version(), 2);
  EXPECT_EQ(Must(combat->PutBoss(DummyWith("1000000", "6"))).version(), 3);
  EXPECT_EQ(Must(combat->PutBoss(put)).version(), 2);
  EXPECT_EQ(Must(combat->GetBoss("boss_id: 'dummy'")).boss().version(), 3);
  EXPECT_EQ(Verdict(combat->PutBoss("request_id: 'p'" + BossText(kDummy))),
            "INVALID_ARGUMENT REQUEST_ID_REUSED");
}

TEST_F(BossesTest, AFileWithErrorsIsRefusedWithItsLinesAndADryRunListsThem) {
  const auto combat = Start();
  const std::string broken = "file_name: 'dummy.yaml'" + DummyWith("name:", "nmae:");
  const absl::Status status = combat->PutBoss(broken).status();
  EXPECT_TRUE(absl::IsInvalidArgument(status));
  EXPECT_THAT(std::string(status.message()), testing::HasSubstr("dummy.yaml:2:"));
  EXPECT_EQ(Must(combat->PutBoss("dry_run: true " + broken)).diagnostics(0).line(), 2);
  EXPECT_EQ(Must(combat->PutBoss("dry_run: true" + DummyWith("1000000", "5"))).version(), 0);
  EXPECT_EQ(Verdict(combat->PutBoss(BossText(std::string((1 << 20) + 1, '#')))),
            "INVALID_ARGUMENT LIMIT_EXCEEDED");
  EXPECT_EQ(Must(combat->GetBoss("boss_id: 'dummy'")).boss().version(), 1);
}

TEST_F(BossesTest, AnItemThatTheCatalogueLacksIsAWarning) {
  const auto combat = Start();
  EXPECT_EQ(Must(combat->PutBoss(DummyWith("gold", "GOLD"))).diagnostics_size(), 0);
  const auto put = Must(combat->PutBoss(DummyWith("gold", "glod")));
  EXPECT_TRUE(put.changed());
  ASSERT_EQ(put.diagnostics_size(), 1);
  EXPECT_EQ(put.diagnostics(0).line(), 10);
  EXPECT_THAT(put.diagnostics(0).message(), testing::StartsWith("NOT_IN_CATALOGUE: "));
}

TEST_F(BossesTest, BossesPageById) {
  const auto combat = Start();
  Must(combat->PutBoss(DummyWith("1000000", "5")));
  const auto first = Must(combat->ListBosses("page_size: 1"));
  EXPECT_EQ(first.bosses(0).boss_id(), "dummy");
  EXPECT_EQ(first.bosses(0).version(), 2);
  EXPECT_EQ(Must(combat->ListBosses("page_token: '" + first.next_page_token() + "'")).bosses(0).boss_id(),
            "grux");
}

TEST_F(BossesTest, DefaultsReplaceOlderDefaultsButNeverAUsersVersion) {
  const auto combat = Start();
  const auto version = [&] { return Must(combat->GetBoss("boss_id: 'grux'")).boss().version(); };
  Must(InstallDefaultBosses(database_));
  EXPECT_EQ(version(), 1);
  test::Sql(database_,
            "UPDATE combat.bosses SET text = text || '# from an older release' WHERE boss_id = 'grux'");
  Must(InstallDefaultBosses(database_));
  EXPECT_EQ(version(), 2);
  Must(combat->PutBoss(DummyWith("id: dummy", "id: grux")));
  Must(InstallDefaultBosses(database_));
  EXPECT_EQ(version(), 3);
}

}  // namespace
}  // namespace lairkeep::combat
