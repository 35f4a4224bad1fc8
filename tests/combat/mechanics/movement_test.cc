// Mechanics that move the boss or its victims.
#include <map>

#include "tests/combat/sim/stage.h"

namespace lairkeep::combat::test {
namespace {

TEST(Mechanic, FrontAndRearConesKnockBack) {
  Stage stage(R"(
areas:
  buffet: {cone: [600, 40], do: &throw [{damage: 5}, {move: {away_from: self, distance: 500, seconds: 1}}]}
  tail: {cone: [600, 40], yaw: 180, do: *throw}
triggers:
  - {every: {min: 15, max: 30}, do: [{area: buffet}]}
  - {every: {min: 15, max: 20}, do: [{area: tail}]})",
              Around(300));
  stage.Run(200);
  EXPECT_THAT((std::vector{stage.Where("ann"), stage.Where("bob"), stage.Where("cat")}),
              ElementsAre("800,0", "0,300", "-800,0"));
  EXPECT_THAT(stage.Gaps(EVENT_KIND_BLAST, "buffet"), Each(Between(15, 30)));
  EXPECT_THAT(stage.Gaps(EVENT_KIND_BLAST, "tail"), Each(Between(15, 20)));
}

TEST(Mechanic, KnocksBackTheMeleeAndAnAreaOnTimersWithAFirstDelay) {
  Stage stage(R"(
areas: {hand: {circle: 300, do: [{damage: 5}, {move: {away_from: here, distance: 100}}]}}
triggers:
  - {every: 25, first: 30, do: [{move: {away_from: self, distance: 10}, who: {from: players, within: 500}}]}
  - {every: 20, first: 25, do: [{area: hand, where: 'around(self, 900, 0)'}]})",
              Four());
  EXPECT_THAT(stage.Run(81).Times(EVENT_KIND_FORCED_MOVE), ElementsAre(25, 30, 45, 55, 65, 80));
  EXPECT_THAT((std::vector{stage.Where("ann"), stage.Where("bob"), stage.Where("cat"), stage.Where("dan")}),
              ElementsAre("230,0", "330,0", "1300,0", "2000,0"));
}

TEST(Mechanic, AnAddKnocksPlayersBackUntilAWallStopsThem) {
  Stage stage(R"(
points: {post: [1000, 0, 0]}
adds:
  puck:
    health: 1
    triggers: [{first: 2, do: [{move: {away_from: self, distance: 900, seconds: 0.5}, who: players}]}]
    tree: {wait: 1}
triggers: [{event: pulled, do: [{summon: {add: puck, where: post}}]}])",
              OnFloor("ann", 800) + OnFloor("bob", 1200) + Wall(1500, 1510));
  EXPECT_EQ(stage.Run(3).Where("ann"), "-100,0");
  EXPECT_EQ(stage.Where("bob"), "1466,0");
}

TEST(Mechanic, FliesOutOfMeleeReachForAPhaseAndLandsAgain) {
  Stage stage(R"(
players: {attacks: {cut: {damage: 1, reach: 200, recovery: 0.1}, shot: {damage: 1, reach: 3000, recovery: 0.1}}}
points: {sky: [0, 0, 2200]}
phases: [{name: air, at_health: 0.65}, {name: landed, at_health: 0.4}]
tree:
  selector:
    - {decorators: [if: {condition: phase == air, aborts: both}], sequence: [move_to: {to: sky, fly: true, within: 1}, wait: 1]}
    - sequence: [move_to: {to: home, fly: true, within: 1}, wait: 1])");
  stage.Damage("boss", 350, "ann");
  EXPECT_NEAR(stage.Run(4).Actor("boss").position().z(), 1300, 15);
  for (int second = 0; second < 20; ++second) EXPECT_EQ(stage.Run(1).Attack("ann", "shot"), "ACCEPTED");
  EXPECT_EQ(stage.Run(1).Attack("ann", "cut"), "REFUSED OUT_OF_REACH");
  stage.Damage("boss", 250, "ann");
  EXPECT_EQ(stage.Run(8).Attack("ann", "cut"), "ACCEPTED");
  EXPECT_THAT(stage.All(EVENT_KIND_RESET), IsEmpty());
}

TEST(Mechanic, MovesAmongEightAirPointsLeftRightOrAcrossAtEvenOdds) {
  Stage stage(R"(
boss: {health: 1000, speed: 9000}
points: {ring: [[0, 0, 900], [100, 0, 900], [200, 0, 900], [300, 0, 900], [400, 0, 900], [500, 0, 900], [600, 0, 900], [700, 0, 900]]}
variables: {at: 0}
tree:
  sequence:
    - random: [set: {key: at, value: at + 1}, set: {key: at, value: at - 1}, set: {key: at, value: at + 4}]
    - move_to: {to: "ring[at]", fly: true, within: 1}
    - do: [{cue: arrived}]
    - wait: 0.1)");
  std::map<int64_t, int> steps;
  int64_t at = 0;
  for (const v1::Event& event : stage.Run(100).All(EVENT_KIND_CUE)) {
    EXPECT_EQ(event.position().z(), 900);
    const int64_t point = std::lround(event.position().x() / 100);
    ++steps[(point - std::exchange(at, point) + 8) % 8];
  }
  const double third = static_cast<double>(stage.All(EVENT_KIND_CUE).size()) / 3;
  const auto even = Between(0.85 * third, 1.15 * third);
  EXPECT_THAT(steps, ElementsAre(testing::Pair(1, even), testing::Pair(4, even), testing::Pair(7, even)));
}

TEST(Mechanic, AMassFearMakesPlayersRunAndComesWithAnEruption) {
  Stage stage(R"(
players: {health: 1000, attacks: {shot: {damage: 1, reach: 9000, recovery: 1}}}
auras:
  fear:
    seconds: 3
    flags: [stunned]
    every: 1
    on_start: &run [{move: {toward: 'around(subject, 500, random(0, 360))', seconds: 1}}]
    do: *run
  dread: {every: 22, do: [{apply: fear, who: players}, {area: eruption}]}
blasts: {eruption: {damage: 5, radius: 5000, falloff: 0}}
phases: [{name: three, at_health: 0.4, do: [{apply: dread}]}])",
              Four() + "player_inputs: true");
  stage.Run(29.97).Damage("boss", 600);
  EXPECT_EQ(stage.Run(23.5).Attack("ann", "shot"), "REFUSED ACTOR_STUNNED");
  EXPECT_EQ(stage.Walk("ann", 100), 0);
  EXPECT_NE(stage.Where("dan"), "2000,0");
  EXPECT_EQ(stage.Run(3).Attack("ann", "shot"), "ACCEPTED");
  EXPECT_THAT(stage.Run(20).Times(EVENT_KIND_AURA_APPLIED, "fear"), ElementsAre(52, 74));
  EXPECT_THAT(stage.Times(EVENT_KIND_DAMAGE, "eruption"), ElementsAre(52, 74));
}

TEST(Mechanic, PlayersWhoHideOutsideTheRoomAreTeleportedIn) {
  Stage stage(R"(
points: {middle: [500, 0, 0]}
areas: {eruption: {circle: 100, on_pulse: [{move: middle, who: {from: players, of: middle, beyond: 1200}}]}}
triggers: [{every: 10, do: [{area: eruption, where: middle}]}])",
              Four());
  EXPECT_THAT(stage.Run(10).Targets(EVENT_KIND_FORCED_MOVE), ElementsAre("dan"));
  EXPECT_EQ(stage.Where("dan"), "500,0");
  stage.Move("bob", -3000);
  EXPECT_THAT(stage.Run(10).Targets(EVENT_KIND_FORCED_MOVE), ElementsAre("dan", "bob"));
  EXPECT_EQ(stage.Times(EVENT_KIND_FORCED_MOVE), stage.Times(EVENT_KIND_BLAST));
}

TEST(Mechanic, ASlamThrowsOrPullsEveryoneWhoThenSlowsTurnsToStoneAndShatters) {
  Stage stage(R"(
auras:
  slowed: {max_stacks: 5, every: 1, modifiers: {speed: -0.2}, do: [{apply: slowed}], on_full: [{remove: slowed}, {apply: stone}]}
  stone: {flags: [stunned]}
triggers:
  - first: 1
    do:
      - each: players
        do:
          - let: {thrown: "random(0, 1) < 0.5"}
          - {move: {away_from: self, distance: 300}, if: thrown}
          - {move: {toward: self, distance: 300}, if: not thrown}
          - {apply: slowed}
          - {remove: stone, after: 10}
          - damage: '1000 - distance(subject, it)'
            who: {from: players, of: subject, except: subject, within: 1000}
            after: 10)",
              Around(3000) + OnFloor("eve", 9000) + OnFloor("fay", 0, 9000) + "player_inputs: true seed: 2");
  std::set<int64_t> distances;
  for (const v1::Event& move : stage.Run(1).All(EVENT_KIND_FORCED_MOVE))
    distances.insert(std::lround(std::hypot(move.position().x(), move.position().y())) % 3000);
  EXPECT_THAT(distances, ElementsAre(300, 2700));
  EXPECT_FLOAT_EQ(stage.Actor("ann").speed(), 480);
  EXPECT_NEAR(stage.Run(2).Walk("ann", 1000), 240, 1);
  EXPECT_TRUE(stage.Run(2).Actor("ann").stunned());
  stage.Move("ann", 100);
  stage.Move("bob", 300);
  stage.Move("cat", 1200);
  EXPECT_THAT(stage.Run(6).Blows(), ElementsAre("bob 800", "ann 800", "cat 100", "bob 100"));
  EXPECT_FALSE(stage.Actor("ann").stunned());
}

TEST(Mechanic, ALeapLandsWhereThePlayerWas) {
  Stage stage(R"(
areas: {landing: {circle: 200, do: [{damage: 5}]}}
attacks:
  leap:
    seconds: 9
    do:
      - let: {spot: target.position}
      - {move: {to: spot, seconds: 1}, who: self, at: 0.5}
      - {area: landing, where: spot, at: 1.5}
tree: {services: [detect: 9000], attack: leap})",
              OnFloor("ann", 1500) + OnFloor("bob", 1600));
  stage.Move("ann", 1500, 400);
  EXPECT_EQ(stage.Run(1).Where("boss"), "750,0");
  EXPECT_THAT(stage.Run(1).Victims(), ElementsAre("bob"));
  EXPECT_EQ(stage.Where("boss"), "1500,0");
}

TEST(Mechanic, BitesRunsAndHopsBackByLunging) {
  Stage stage(R"(
hit_boxes: {jaws: {start: [100, 0, 0], radius: 50}}
attacks:
  double_bite: {seconds: 2, lunge: {distance: 200}, hits: [{box: jaws, from: 0.9, to: 1, damage: 5}, {box: jaws, from: 1.9, damage: 6}]}
  run: {seconds: 1, lunge: {distance: 1500}, hits: [{box: jaws, damage: 7}]}
  hop: {seconds: 0.5, lunge: {distance: -400}}
tree: {sequence: [attack: double_bite, attack: run, attack: hop, wait: 9]})",
              OnFloor("ann", 250) + OnFloor("bob", 1200));
  EXPECT_THAT(stage.Run(5).Blows(), ElementsAre("ann 5", "ann 6", "ann 7", "bob 7"));
  EXPECT_EQ(stage.Where("boss"), "1300,0");
}

TEST(Mechanic, MovesBetweenAreasAndRestsAtANestWhenWeak) {
  Stage stage(R"(
boss: {health: 1000, speed: 1000}
points: {grounds: [[3000, 0, 0], [0, 3000, 0]], nest: [-3000, 0, 0]}
variables: {visit: 0}
auras: {asleep: {flags: [stunned], every: 1, do: [{heal: 10}]}}
triggers: [{event: damaged, of: boss, do: [{remove: asleep}]}]
tree:
  selector:
    - decorators: [if: health < 0.2]
      sequence: [move_to: {to: nest, within: 1, fly: true}, do: [{apply: asleep}]]
    - sequence: [move_to: {to: "grounds[visit]", within: 1}, set: {key: visit, value: visit + 1}, wait: 10])");
  EXPECT_EQ(stage.Run(5).Where("boss"), "3000,0");
  EXPECT_EQ(stage.Run(15).Where("boss"), "0,3000");
  stage.Damage("boss", 900);
  EXPECT_EQ(stage.Run(30).Where("boss"), "-3000,0");
  EXPECT_THAT(stage.Actor("boss").health(), Between(270, 290));
  stage.Damage("boss", 1);
  EXPECT_EQ(stage.Run(8).Where("boss"), "3000,0");
}

}  // namespace
}  // namespace lairkeep::combat::test
