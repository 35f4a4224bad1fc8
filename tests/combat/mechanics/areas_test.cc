// Mechanics that are about where players stand.
#include "tests/combat/sim/stage.h"

namespace lairkeep::combat::test {
namespace {

TEST(Mechanic, AFrontalConeComesAtRandomIntervals) {
  // The cone's edge is 23 cm from Bob's centre, and 47 from Cat's.
  Stage stage(R"(
areas: {fire: {cone: [1000, 45], do: [{damage: 5}]}}
triggers: [{every: {min: 10, max: 20}, do: [{area: fire}]}])",
              OnFloor("ann", 1030) + OnFloor("bob", 500, 532) + OnFloor("cat", 500, -566) +
                  OnFloor("dan", -200) + OnFloor("eve", 1040));
  EXPECT_THAT(stage.Run(300).Victims(), ElementsAre("ann", "bob"));
  EXPECT_THAT(stage.Gaps(EVENT_KIND_BLAST), AllOf(Each(Between(10, 20)), Contains(Le(13)), Contains(Ge(17))));
}

TEST(Mechanic, ACleaveIsAimedAtTheTankAndHitsThoseBesideIt) {
  Stage stage(R"(
areas: {cleave: {cone: [600, 30], do: [{damage: 5}]}}
triggers: [{every: {min: 2, max: 5}, do: [{area: cleave, toward: target}]}])",
              Around(300) + OnFloor("eve", 100, 500));
  stage.Damage("boss", 9, "bob");
  EXPECT_THAT(stage.Forget().Run(30).Victims(), ElementsAre("bob", "eve"));
  EXPECT_THAT(stage.Gaps(EVENT_KIND_BLAST), Each(Between(2, 5)));
}

TEST(Mechanic, OneSlimeComesForEachPlayerThatAConeHits) {
  Stage stage(R"(
adds: {slime: {health: 1, tree: {wait: 1}}}
areas: {spray: {cone: [1200, 30], do: [{damage: 5}, {summon: {add: slime, where: subject, distance: 0}}]}}
triggers: [{first: 1, do: [{area: spray}]}])",
              Four());
  EXPECT_THAT(stage.Run(2).Spots(EVENT_KIND_SUMMONED), ElementsAre("200,0", "300,0", "1000,0"));
}

TEST(Mechanic, ACircleADonutAndTheWholeRoom) {
  Stage stage(R"(
areas:
  circle: {circle: 250, delay: 3, do: [{damage: 5}]}
  donut: {ring: [300, 1500], delay: 3, do: [{damage: 5}]}
triggers: [{first: 1, do: [{area: circle}, {area: donut}, {damage: 5, who: players, name: room}]}])",
              Four());
  const v1::Event warning = stage.Run(1).Named(EVENT_KIND_TELEGRAPH, "donut").at(0);
  EXPECT_EQ(warning.shape().ShortDebugString(),
            "kind: SHAPE_KIND_RING radius: 1500 inner_radius: 300 hint: AREA_HINT_AVOID");
  EXPECT_EQ(warning.end_tick() - warning.tick(), 90);
  EXPECT_THAT(stage.Run(3).Victims("circle"), ElementsAre("ann"));
  EXPECT_THAT(stage.Victims("donut"), ElementsAre("bob", "cat"));
  EXPECT_THAT(stage.Victims("room"), SizeIs(4));
}

TEST(Mechanic, BurnsALaneAndCrossesItAfterTheWarning) {
  Stage stage(R"(
points: {far_side: [0, 3000, 0]}
areas: {lane: {box: [3000, 600], delay: 8.25, do: [{damage: 5}]}}
triggers:
  - first: 1
    do: [{area: lane, toward: far_side}, {move: {to: far_side, seconds: 2}, after: 8.25}])",
              OnFloor("ann", 330, 2900) + OnFloor("bob", -340, 1000) + OnFloor("cat", 0, -100));
  EXPECT_THAT(stage.Run(12).Victims(), ElementsAre("ann"));
  EXPECT_THAT(stage.Times(EVENT_KIND_DAMAGE), ElementsAre(9.27));
  EXPECT_THAT(stage.Times(EVENT_KIND_FORCED_MOVE), ElementsAre(9.27));
  EXPECT_EQ(stage.Where("boss"), "0,3000");
}

TEST(Mechanic, AllFloorSectionsButOneEruptAndTheSafeOneWalksBackAndForth) {
  Stage stage(R"(
points: {sections: [[0, 0, 0], [0, 500, 0], [0, 1000, 0], [0, 1500, 0]]}
variables: {beat: 0}
areas: {eruption: {box: [1000, 400], do: [{damage: 5}]}}
triggers:
  - every: if(time % 135 >= 90, 3, 10)
    do:
      - let: {safe: 3 - abs(3 - beat % 6)}
      - {each: sections, do: [{area: eruption, where: here, if: index != safe}]}
      - set: {key: beat, value: beat + 1})",
              OnFloor("0", 500) + OnFloor("1", 500, 500) + OnFloor("2", 500, 1000) + OnFloor("3", 500, 1500));
  for (const auto& [seconds, safe] : {std::pair(10, "0"),
                                      {10, "1"},
                                      {10, "2"},
                                      {10, "3"},
                                      {10, "2"},
                                      {10, "1"},
                                      {10, "0"},
                                      {10, "1"},
                                      {10, "2"},
                                      {3, "3"},
                                      {3, "2"}})
    EXPECT_THAT(stage.Forget().Run(seconds).Victims(), AllOf(SizeIs(3), testing::Not(Contains(safe))));
  stage.Run(35);
  EXPECT_THAT(stage.Forget().Run(25).Times(EVENT_KIND_DAMAGE), ElementsAre(132, 135, 145, 155));
}

TEST(Mechanic, CirclesAtFixedPointsGoOffInOrder) {
  Stage stage(R"(
points: {marks: [[1000, 0, 0], [200, 0, 0], [2000, 0, 0]]}
areas: {burst: {circle: 50, delay: 1, do: [{damage: 5}]}}
triggers: [{first: 0, do: [{each: marks, do: [{area: burst, where: here, after: 2 * index}]}]}])",
              Four());
  EXPECT_THAT(stage.Run(9).Targets(EVENT_KIND_DAMAGE), ElementsAre("cat", "ann", "dan"));
  EXPECT_THAT(stage.Times(EVENT_KIND_DAMAGE), ElementsAre(1, 3, 5));
}

TEST(Mechanic, LeavesLastingCloudsThatGrowFromATenthOfTheirSize) {
  Stage stage(R"(
areas: {cloud: {circle: 100, grow_to: 1000, seconds: 60, every: 1, do: [{damage: 5}]}}
triggers: [{every: 15, times: 2, do: [{area: cloud}]}])",
              OnFloor("ann", 580));
  stage.Run(20).Place("boss", -5000);
  EXPECT_FLOAT_EQ(stage.Run(25).View().hazards(0).shape().radius(), 550);
  EXPECT_THAT(stage.Run(60).Spots(EVENT_KIND_AREA_STARTED), ElementsAre("0,0", "-5000,0"));
  EXPECT_THAT(stage.Times(EVENT_KIND_DAMAGE), AllOf(SizeIs(30), Each(Between(45, 74))));
  EXPECT_THAT(stage.Times(EVENT_KIND_AREA_ENDED), ElementsAre(75, 90));
}

TEST(Mechanic, PuddlesEachNeedAPlayerOrBecomeAddsAndGiveResistance) {
  Stage stage(R"(
points: {puddles: [[500, 0, 0], [0, 500, 0], [-500, 0, 0], [0, -500, 0]]}
adds: {spirit: {health: 1, tree: {wait: 1}}}
auras: {wet: {seconds: 1.1, modifiers: {damage_taken: {fire: -0.8}}}}
areas:
  puddle: {circle: 150, delay: 5, bots: soak, on_pulse: [{summon: {add: spirit, where: here}, if: hits == 0}]}
  water: {circle: 150, seconds: 9, every: 1, dodgeable: false, do: [{apply: wet}]}
triggers:
  - {first: 0, do: [{area: puddle, where: puddles}, {area: water, where: puddles}]}
  - {first: 7, do: [{damage: 100, who: players, tags: [fire]}, {damage: 10, who: players, tags: [ice]}]})",
              OnFloor("ann", 500) + OnFloor("bob", -600) + OnFloor("cat", 2000));
  EXPECT_THAT(stage.Run(8).Spots(EVENT_KIND_SUMMONED), ElementsAre("0,500", "0,-500"));
  EXPECT_THAT(stage.Blows(), ElementsAre("ann 20", "bob 20", "cat 100", "ann 10", "bob 10", "cat 10"));
}

TEST(Mechanic, AStackMarkerOnARandomPlayerSharesItsDamageEvenWithADodger) {
  Stage stage(R"(
areas: {huddle: {circle: 300, delay: 5, follows: true, do: [{damage: 900 / hits}]}}
triggers: [{first: 0, do: [{area: huddle, where: {from: players, by: random, count: 1}}]}])",
              Around(2000));
  const std::string marked = stage.Targets(EVENT_KIND_TELEGRAPH).at(0);
  std::vector<std::string> others = {"ann", "bob", "cat", "dan"};
  std::erase(others, marked);
  for (const std::string& id : {marked, others[0], others[1]}) stage.Move(id, 700, 700);
  stage.Run(4.9).Dodge(others[1]);
  EXPECT_THAT(stage.Run(1).Blows(), UnorderedElementsAre(marked + " 300", others[0] + " 300"));
}

TEST(Mechanic, SpreadMarkersFollowSeveralPlayers) {
  Stage stage(R"(
areas: {mark: {circle: 300, delay: 5, follows: true, do: [{damage: 10}]}}
triggers: [{first: 0, do: [{area: mark, where: {from: players, count: 3}}]}])",
              Four());
  stage.Run(2).Move("ann", 2100);
  EXPECT_THAT(stage.Run(3).Targets(EVENT_KIND_DAMAGE), ElementsAre("ann", "dan", "bob", "cat"));
}

TEST(Mechanic, LinesOfVineGrowFromAPointAndBindAndBleed) {
  Stage stage(R"(
points: {seed: [0, 0, 0]}
auras: {bound: {seconds: 4, flags: [rooted], every: 2, do: [{damage: 5}]}}
areas: {vine: {box: [1, 200], grow_to: 2000, seconds: 10, do: [{apply: bound}]}}
triggers: [{first: 0, do: [{each: 2, do: [{area: vine, where: seed, toward: 'around(seed, 100, 90 * index)'}]}]}])",
              OnFloor("ann", 433) + OnFloor("bob", 0, 1632) + OnFloor("cat", -400) + "player_inputs: true");
  EXPECT_EQ(stage.Run(3).Walk("ann", 100), 0);
  EXPECT_THAT(stage.Run(12).Times(EVENT_KIND_AURA_APPLIED), ElementsAre(2, 8));
  EXPECT_THAT(stage.Blows(), ElementsAre("ann 5", "ann 5", "bob 5", "bob 5"));
  EXPECT_EQ(stage.Walk("ann", 100), 100);
}

TEST(Mechanic, AWeaponOrABreathSweepsThroughAnArcAndHitsEachPlayerOnce) {
  Stage stage(R"(
areas: {blade: {capsule: [500, 5], yaw: -100, turn_rate: 600, seconds: 0.4, follows: true, do: [{damage: 5}]}}
attacks: {sweep: {seconds: 9, do: [{area: blade, at: 1}]}}
tree: {attack: sweep})",
              Around(400));
  EXPECT_THAT(stage.Run(2).Targets(EVENT_KIND_DAMAGE), ElementsAre("dan", "ann", "bob"));
  EXPECT_THAT(stage.Times(EVENT_KIND_DAMAGE), ElementsAre(1.03, 1.17, 1.33));
}

TEST(Mechanic, TwoHalfTurnsOfATailAreSafeUnderneath) {
  Stage stage(R"(
areas:
  first: {box: [400, 60], offset: [250, 0, 0], yaw: 170, turn_rate: 360, seconds: 0.5, do: [{damage: 5}]}
  second: {box: [400, 60], offset: [250, 0, 0], yaw: -10, turn_rate: 360, seconds: 0.5, do: [{damage: 5}]}
attacks: {spin: {seconds: 9, do: [{area: first}, {area: second, at: 1}]}}
tree: {attack: spin})",
              Around(600) + OnFloor("eve", 100, 100));
  EXPECT_THAT(stage.Run(2).Victims("first"), ElementsAre("cat", "dan"));
  EXPECT_THAT(stage.Victims("second"), ElementsAre("ann", "bob"));
}

TEST(Mechanic, ProjectilesTravelAndStopAtTheirFirstVictimOrAtScenery) {
  const std::string text = R"(
areas:
  dagger: {circle: 5, speed: 6000, seconds: 2, max_hits: 1, do: [{damage: 5}], on_pulse: [{cue: clink, where: here}]}
triggers: [{first: 1, do: [{area: dagger, toward: target}]}])";
  const std::string players = OnFloor("ann", 3150) + OnFloor("bob", 3050);
  Stage open(text, players);
  EXPECT_THAT(open.Run(3).Blows(), ElementsAre("bob 5"));
  EXPECT_THAT(open.Times(EVENT_KIND_DAMAGE), ElementsAre(1.53));
  Stage sidestep(text, players);
  sidestep.Run(1.3).Move("bob", 3050, 50);
  EXPECT_THAT(sidestep.Run(2).Blows(), ElementsAre("ann 5"));
  Stage walled(text, players + Wall(3010, 3012));
  EXPECT_THAT(walled.Run(3).Blows(), IsEmpty());
  EXPECT_THAT(walled.Spots(EVENT_KIND_CUE), ElementsAre("3010,0"));
}

}  // namespace
}  // namespace lairkeep::combat::test
