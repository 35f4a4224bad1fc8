// What reports hold. tests/web looks at the pages in a browser.
#include "tools/balance/reports/report.h"

#include <nlohmann/json.hpp>

#include "tests/combat/harness/party.h"
#include "tests/combat/sim/common.h"
#include "tests/tools/balance/imp.h"

namespace lairkeep::combat::test {
namespace {

using balance::Duels;
using balance::Imp;
using nlohmann::json;

json PageData(const std::string& page) {
  const std::string opening = R"(type="application/json">)";
  const size_t start = page.find(opening) + opening.size();
  return json::parse(page.substr(start, page.find("</script>", start) - start));
}

json FramesOf(const std::string& page) { return PageData(page)["bosses"][0]["replays"][0]; }

json TrackAt(const json& track, int64_t tick) {
  json value;
  for (size_t index = 0; index < track.size() && track[index] <= tick; index += 2) value = track[index + 1];
  return value;
}

TEST(Report, IsTheSameBytesOnAnyNumberOfThreads) {
  const auto everything = [](int threads) {
    // More runs than one thread's wave.
    const balance::Study study = Must(RunStudy({Imp(), Imp({{"33.37", "41.3"}})}, Duels(70), threads));
    return absl::StrCat(report::StudyText(study), report::StudyJson(study), Must(report::StudyPage(study)));
  };
  const std::string alone = everything(1);
  EXPECT_TRUE(everything(2) == alone);
  EXPECT_TRUE(everything(7) == alone);
}

TEST(Report, FiguresAgreeWithTheFights) {
  const balance::Study study = Must(RunStudy({Imp()}, Duels(40), 2));
  const json boss = json::parse(report::StudyJson(study))["bosses"][0];
  const std::vector<int> wins = study.findings[0].RunsEnding(balance::Ending::kWin);
  EXPECT_EQ(boss["wins"], wins.size());
  EXPECT_EQ(boss["fights_by_deaths"], (json{wins.size(), 40 - wins.size()}));
  EXPECT_NEAR(boss["time_to_kill"]["max"], study.findings[0].scores[wins.back()].ticks / 30.0, 1e-5);
  int binned = 0;
  for (const int count : boss["time_to_kill"]["histogram"]["wins"]) binned += count;
  EXPECT_EQ(binned, boss["wins"]);
  EXPECT_EQ(boss["loot"][1], json::parse(R"({"item": "gold", "chance": 1, "quantity": 7})"));
  EXPECT_EQ(boss["trees"][0]["nodes"][3]["decorators"], json::array({"weight 1", "phase = late"}));
  EXPECT_THAT(report::StudyText(study), testing::EndsWith("Never ran:\n  imp.yaml:16: sequence\n"));
}

json FiguresOf(const std::string& text, balance::Plan plan) {
  plan.runs = 4;
  plan.time_limit_seconds = 21;
  return json::parse(
      report::StudyJson(Must(RunStudy({{"b.yaml", CompileBoss("b.yaml", text)}}, plan, 1))))["bosses"][0];
}

TEST(Report, GivesEachMechanicsFailureRate) {
  const std::string text = Dummy(R"(
points: {spot: [900, 900, 0]}
areas:
  fire: {circle: 300, delay: 2, do: [{damage: 1}]}
  pool: {circle: 100, delay: 4, bots: soak}
triggers: [{every: 10, first: 0, times: 2, do: [{area: fire, where: players}, {area: pool, where: spot, after: 3}]}]
tree: {services: [detect: 9000], wait: 1})");
  for (const int skill : {0, 1}) {
    EXPECT_EQ(FiguresOf(text, {.players = 1, .skill = static_cast<double>(skill)})["mechanics"],
              (json{{{"mechanic", "fire"}, {"task", "avoid"}, {"times", 2}, {"failure_rate", 1 - skill}},
                    {{"mechanic", "pool"}, {"task", "soak"}, {"times", 2}, {"failure_rate", 1 - skill}}}));
  }
}

TEST(Report, SaysWhoWasStuckAndWhere) {
  const std::string text =
      "{id: b, name: Imp, boss: {health: 9}, players: {attacks: {cut: {damage: 1, reach: 99, recovery: 1}}}, "
      "tree: {services: [detect: 9000], move_to: {}}}";
  const json stuck = FiguresOf(text, {.players = 1, .arena = Parse<v1::Setup>(R"(
      obstacles {min {x: 500 y: -500} max {x: 520 y: 500 z: 400}} obstacles {min {x: -520 y: -500} max {x: -500 y: 500 z: 400}}
      obstacles {min {x: -520 y: 500} max {x: 520 y: 520 z: 400}} obstacles {min {x: -520 y: -520} max {x: 520 y: -500 z: 400}})")})
      ["stuck"];
  EXPECT_EQ(stuck[0],
            (json{{"actor", "Imp"}, {"stuck_in", 1}, {"first_at", 0.03333333}, {"x", 0}, {"y", 0}}));
  EXPECT_EQ(stuck[1]["actor"], "a bot");
  EXPECT_EQ(FiguresOf(text, {.players = 1})["stuck"], json::array());
}

TEST(Report, F_G5_EveryoneStandsOnOneFloor) {
  const auto heights = [](const std::string& arena) {
    const v1::Setup setup = balance::SetupOfRun(*Imp({{"speed: 0", "half_height: 400"}}).boss.definition,
                                                {.players = 1, .arena = Must(balance::ParseArena(arena))}, 0);
    return std::pair(setup.boss_position().z(), setup.players(0).position().z());
  };
  EXPECT_EQ(heights("{}"), std::pair(400.0F, 88.0F));
  EXPECT_EQ(heights(R"({"boss_position": {"z": 1400}})"), std::pair(1400.0F, 1088.0F));
  EXPECT_EQ(heights(R"({"players": [{"player_id": "a", "position": {"z": 500}}]})"),
            std::pair(400.0F, 500.0F));
}

TEST(Report, AServersDamageIsNotThePartysAndUnnamedDamageHasALabel) {
  Arena arena(Dummy(), At("ann", 0));
  arena.Damage("boss", 5);
  arena.Damage("boss", 7, "ann");
  const json boss = PageData(Must(report::RecordingPage(arena.Recording())))["bosses"][0];
  EXPECT_EQ(boss["damage_dealt"],
            json::parse(R"x([{"attack": "(unnamed)", "damage": 7, "hits": 1, "dodged": 0, "kills": 0}])x"));
  EXPECT_EQ(boss["damage_by_others"][0]["damage"], 5);
}

TEST(Report, CopesWithNoWinAndASinglePair) {
  const balance::Subject immortal = Imp({{"health: 400", "health: 1e9"}});
  const balance::Study study = Must(RunStudy({immortal, immortal}, Duels(1), 1));
  EXPECT_TRUE(json::parse(report::StudyJson(study))["bosses"][1]["time_to_kill"].is_null());
  EXPECT_THAT(report::StudyText(study),
              testing::AllOf(HasSubstr("0 wins, 1 wipe"), HasSubstr("too few fights")));
}

TEST(Report, NamesCannotLeaveThePagesDataOrDriveATerminal) {
  const std::string name = "</script><!--{{script}}";
  balance::Subject subject = Imp({{"dart", "'" + name + "'"}});
  subject.file = "\x1b[2J\xff";
  const balance::Study study = Must(RunStudy({subject}, Duels(1), 1));
  const std::string page = Must(report::StudyPage(study));
  EXPECT_EQ(page.find("<!--"), std::string::npos);
  EXPECT_EQ(PageData(page)["bosses"][0]["damage_dealt"][0]["attack"], name);
  EXPECT_THAT(report::StudyText(study), testing::AllOf(HasSubstr(name), testing::Not(HasSubstr("\x1b"))));
}

TEST(ReplayFrames, ShowsEveryTickAsTheFightHadIt) {
  Arena arena = GruxOpening("swing", At("ann", 250) + At("bob", -900));
  std::vector<v1::Encounter> views;
  views.reserve(40);
  for (int tick = 0; tick < 40; ++tick) views.push_back(arena.Tick().View());
  arena.Tick().Leave("bob");
  const json replay = FramesOf(Must(report::RecordingPage(arena.Recording())));
  const json& boss = replay["actors"][0]["tracks"];
  size_t boxes = 0;
  for (const v1::Encounter& view : views) {
    EXPECT_EQ(TrackAt(boss["boxes"], view.tick()).size(), view.actors(0).hit_boxes().size());
    EXPECT_EQ(TrackAt(boss["path"], view.tick()).back(), view.actors(0).active_path().rbegin()->index());
    EXPECT_EQ(TrackAt(replay["actors"][1]["tracks"]["health"], view.tick()), view.actors(1).health());
    boxes += view.actors(0).hit_boxes().size();
  }
  EXPECT_EQ(boxes, 9U);
  EXPECT_EQ(replay["actors"][2]["tracks"]["present"], (json{0, true, arena.fight.tick(), false}));
}

TEST(ReplayFrames, ALongFightStopsAtItsBudgetAndCanBeTakenUpFromThere) {
  Arena arena(Grux(), At("ann", 1500) + "player_inputs: true");
  Party(arena, 1, 1, 9).Play(40 * 30);
  const v1::Recording recording = arena.Recording();
  const json first = FramesOf(Must(report::RecordingPage(recording, 0, 8'000)));
  const int stop = first["to"];
  EXPECT_THAT(stop, testing::AllOf(testing::Gt(kIntroTicks), testing::Lt(1000)));
  EXPECT_LT(first.dump().size() - first["curves"].dump().size(), 8'000U);
  EXPECT_EQ(first["curves"][0]["permille"].end()[-2], 1200) << "the plots cover the whole fight";

  const json rest = FramesOf(Must(report::RecordingPage(recording, stop / 30)));
  EXPECT_EQ(rest["to"], 1200);
  EXPECT_EQ(TrackAt(rest["actors"][0]["tracks"]["pose"], stop),
            TrackAt(first["actors"][0]["tracks"]["pose"], stop));
  EXPECT_THAT(report::RecordingPage(recording, 41).status().ToString(), HasSubstr("from 0 to 40"));
}

TEST(ReplayFrames, ARecordingThatDivergesIsShownAsFarAsItWasRun) {
  v1::Recording recording = Arena(Grux(), At("ann", 250)).Tick(120).Recording();
  recording.mutable_checkpoints(1)->set_hash(1);
  const std::string page = Must(report::RecordingPage(recording));
  EXPECT_THAT(PageData(page)["divergence"].get<std::string>(), HasSubstr("between ticks 30 and 60"));
  EXPECT_EQ(FramesOf(page)["end"], 60);
}

}  // namespace
}  // namespace lairkeep::combat::test
