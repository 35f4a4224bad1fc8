#include <nlohmann/json.hpp>

#include "combat/rpc/replay_call.h"
#include "tests/combat/arena/arena.h"

namespace lairkeep::combat {
namespace {

using GetReplayTest = ArenaTest;

TEST_F(GetReplayTest, GivesTheStretchThatIsAskedFor) {
  const auto combat = Start();
  Must(combat->CreateEncounter(absl::StrCat(kAnnFights, kManual)));
  Must(combat->StepEncounter("ticks: 100"));
  Must(combat->StepEncounter("ticks: 50" + Damage("boss", 10)));
  const auto stretch = [&](const std::string& request) {
    const auto reply = Must(combat->GetReplay(request));
    EXPECT_EQ(reply.divergence(), "");
    return absl::StrCat(reply.from_tick(), " to ", reply.to_tick(), " of ", reply.end_tick());
  };
  EXPECT_EQ(stretch(""), "0 to 150 of 150");
  EXPECT_EQ(stretch("from_tick: 40 last_ticks: 1000"), "40 to 150 of 150");
  EXPECT_EQ(stretch("last_ticks: 30"), "120 to 150 of 150");
  EXPECT_EQ(stretch("from_tick: 9223372036854775807"), "150 to 150 of 150");
  const auto frames = nlohmann::json::parse(Must(combat->GetReplay("from_tick: 90")).frames_json());
  EXPECT_EQ(frames["replay"]["actors"][0]["tracks"]["health"].dump(), "[90,1000000,101,999990]");
  EXPECT_EQ(Verdict(combat->GetReplay("realm: 'eu'")), "NOT_FOUND ENCOUNTER_NOT_FOUND");
}

TEST_F(GetReplayTest, AStretchThatIsTooLargeEndsEarlyAndTheNextGoesOn) {
  const auto combat = Start();
  Must(combat->CreateEncounter(absl::StrCat(kAnnFights, kManual)));
  std::string blows;
  for (int blow = 0; blow < 1000; ++blow)
    absl::StrAppend(&blows, " inputs {kind: INPUT_KIND_DAMAGE target_id: 'boss' amount: 1 name: '",
                    std::string(128, 'x'), "'}");
  // Their recording also takes more than one page.
  for (int step = 0; step < 24; ++step) Must(combat->StepEncounter("ticks: 1" + blows));
  ASSERT_NE(Must(combat->GetRecording()).next_page_token(), "");
  // With no limit on time, which a sanitizer could reach first.
  postgres::Connection connection(database_);
  const auto replay_from = [&](int tick) {
    v1::GetReplayResponse response;
    const auto request =
        test::Parse<v1::GetReplayRequest>(absl::StrCat("encounter_id: 'f' from_tick: ", tick));
    EXPECT_EQ(Verdict(rpc::ServeReplay(connection, request, response, absl::InfiniteDuration())), "OK");
    return response;
  };
  const auto first = replay_from(0);
  EXPECT_GT(first.to_tick(), 0);
  EXPECT_LT(first.to_tick(), 24);
  EXPECT_EQ(first.end_tick(), 24);
  EXPECT_EQ(first.divergence(), "");
  EXPECT_LT(first.frames_json().size(), host::kMaxReplayFrameBytes + (64 << 10));
  EXPECT_EQ(replay_from(23).to_tick(), 24);
}

TEST_F(GetReplayTest, GivesUpWhenItsTimeEndsBeforeTheStretchBegins) {
  const auto combat = Start();
  Must(combat->CreateEncounter(absl::StrCat(kAnnFights, kManual)));
  Must(combat->StepEncounter("ticks: 100"));
  postgres::Connection connection(database_);
  const auto request = test::Parse<v1::GetReplayRequest>("encounter_id: 'f' from_tick: 50");
  v1::GetReplayResponse response;
  EXPECT_EQ(Verdict(rpc::ServeReplay(connection, request, response, absl::ZeroDuration())),
            "RESOURCE_EXHAUSTED REPLAY_TOO_LONG");
}

}  // namespace
}  // namespace lairkeep::combat
