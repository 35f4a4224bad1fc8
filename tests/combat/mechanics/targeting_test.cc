// Mechanics that are about whom a boss goes for, and when.
#include "tests/combat/sim/stage.h"

namespace lairkeep::combat::test {
namespace {

// Ann has the most threat, and Dan the least.
Stage Ranked(const std::string& text) {
  Stage stage(text, Four());
  for (const auto& [id, amount] : {std::pair("ann", 40.0F), {"bob", 30}, {"cat", 20}, {"dan", 10}})
    stage.Damage("boss", amount, id);
  return stage.Forget();
}

TEST(Mechanic, ChasesAndStrikesThePlayerWithMostThreat) {
  Stage stage(R"(
hit_boxes: {fist: {start: [120, 0, 0], radius: 60}}
attacks: {punch: {seconds: 1, hits: [{box: fist, from: 0.5, damage: 7}]}}
tree:
  services: [detect: {radius: 9000, by: threat, interval: 0.1, tick_on_entry: true}]
  sequence: [move_to: {within: 150}, turn_to, attack: punch])",
              OnFloor("ann", 900) + OnFloor("bob", -1500));
  stage.Damage("boss", 50, "bob");
  EXPECT_THAT(stage.Forget().Run(9).Victims(), ElementsAre("bob"));
  EXPECT_LT(stage.Actor("boss").position().x(), -1300);
}

TEST(Mechanic, StandsStillAndFacesAndStrikesThePlayerWithMostThreat) {
  Stage stage(R"(
attacks: {swing: {seconds: 2, do: [{damage: 7, at: 1}]}}
tree:
  services: [detect: {radius: 9000, by: threat, interval: 0.1, tick_on_entry: true}]
  sequence: [turn_to, {decorators: [in_range: 400], attack: swing}])",
              Around(300));
  stage.Run(1.5).Damage("boss", 50, "bob");
  EXPECT_THAT(stage.Forget().Run(9).Victims(), ElementsAre("bob"));
  EXPECT_EQ(stage.Where("boss"), "0,0");
  EXPECT_EQ(stage.Actor("boss").yaw(), 90);
}

TEST(Mechanic, PhasesStartAtFractionsOfHealthAndBringNewMoves) {
  Stage stage(R"(
phases: [{name: two, at_health: 0.65}, {name: three, at_health: 0.4}]
attacks: {cane: {seconds: 1}, hammer: {seconds: 1}}
tree: {selector: [{decorators: [if: phase >= two], attack: hammer}, attack: cane]})");
  for (const auto& [damage, phase, move] : {std::tuple(349.0F, "", "cane"),
                                            {1, "two", "hammer"},
                                            {249, "two", "hammer"},
                                            {1, "three", "hammer"}}) {
    stage.Damage("boss", damage);
    EXPECT_EQ(stage.Run(2).View().phase(), phase);
    EXPECT_EQ(stage.BossActions().back(), move);
  }
}

TEST(Mechanic, StrikesTheTankOnFixedAndRandomTimers) {
  Stage stage = Ranked(R"(
triggers:
  - {every: 10, do: [{damage: 5, who: target, name: lava}]}
  - {every: {min: 20, max: 45}, do: [{damage: 9, who: target, name: eruption}]})");
  EXPECT_THAT(stage.Run(400).Victims(), ElementsAre("ann"));
  EXPECT_THAT(stage.Gaps(EVENT_KIND_DAMAGE, "lava"), Each(10));
  EXPECT_THAT(stage.Gaps(EVENT_KIND_DAMAGE, "eruption"),
              AllOf(Each(Between(20, 45)), Contains(Le(30)), Contains(Ge(35))));
}

TEST(Mechanic, BoltsTheTankOnlyWhileItIsOutOfMelee) {
  Stage stage(R"(
triggers: [{every: 2.5, if: distance(target) > 500, do: [{damage: 5, who: {from: players, by: threat, count: 1}}]}])",
              Four());
  stage.Damage("boss", 100, "ann");
  stage.Run(1).Damage("boss", 105, "cat");
  stage.Forget();
  stage.Run(5).Move("ann", 900);
  stage.Run(5).Move("ann", 400);
  EXPECT_THAT(stage.Run(9).Times(EVENT_KIND_DAMAGE), ElementsAre(7.5, 10));
  EXPECT_THAT(stage.Victims(), ElementsAre("cat"));
}

TEST(Mechanic, TwoFireballsSecondsApartEachGoToARandomPlayer) {
  Stage stage(R"(
selectors: {anyone: {from: players, by: random, count: 1}}
triggers: [{every: 20, do: [{damage: 5, who: anyone}, {damage: 5, who: anyone, after: 4}]}])",
              Four());
  EXPECT_THAT(stage.Run(45).Times(EVENT_KIND_DAMAGE), ElementsAre(20, 24, 40, 44));
  const std::vector<std::string> targets = stage.Run(400).Targets(EVENT_KIND_DAMAGE);
  int pairs_apart = 0;
  for (size_t index = 0; index + 1 < targets.size(); index += 2)
    pairs_apart += targets[index] != targets[index + 1];
  EXPECT_THAT(pairs_apart, Between(11, 21));
  EXPECT_THAT(stage.Victims(), SizeIs(4));
}

TEST(Mechanic, StrikesTheHealthierOfTwoNonTanksInMeleeOrElseTheTankAndAddsThreat) {
  Stage stage = Ranked(R"(
selectors:
  next_two: {from: players, within: 500, except: target, by: threat, count: 2}
triggers:
  - every: 1
    do:
      - let: {first: next_two, second: {from: next_two, skip: 1}}
      - {damage: 100, who: 'if(not first, target, if(second.hp > first.hp, second, first))'}
      - {threat: 1000, who: {from: players, within: 500, by: threat, count: 3}})");
  stage.Move("cat", 400);
  stage.Move("dan", 450);
  EXPECT_THAT(stage.Run(3).Blows(), ElementsAre("bob 100", "cat 100", "bob 100"));
  EXPECT_THAT(
      (std::vector{stage.Threat("ann"), stage.Threat("bob"), stage.Threat("cat"), stage.Threat("dan")}),
      ElementsAre(3040, 3030, 3020, 10));
  for (const char* id : {"bob", "cat", "dan"}) stage.Move(id, 900);
  EXPECT_THAT(stage.Forget().Run(1).Blows(), ElementsAre("ann 100"));
}

TEST(Mechanic, StrikesTheSecondInThreat) {
  Stage stage = Ranked(
      "triggers: [{every: 8, do: [{damage: 5, who: {from: players, by: threat, skip: 1, count: 1}}]}]");
  stage.Run(8).Damage("boss", 25, "dan");
  EXPECT_THAT(stage.Run(8).Victims(), testing::IsSupersetOf({"bob", "dan"}));
  EXPECT_THAT(stage.Blows(), ElementsAre("bob 5", "boss 25", "dan 5"));
}

TEST(Mechanic, ThreatIsWipedAtEachChangeOfPhase) {
  Stage stage = Ranked(R"(
phases:
  - {name: air, at_health: 0.65, do: [{threat: clear, who: players}]}
  - {name: ground, at_health: 0.4, do: [{threat: clear, who: players}]})");
  for (const char* newcomer : {"dan", "cat"}) {
    stage.Damage("boss", 260, "ann");
    EXPECT_THAT(stage.Tick().Actor("boss").threat(), IsEmpty());
    stage.Damage("boss", 1, newcomer);
    EXPECT_EQ(stage.Tick(4).Actor("boss").target_id(), newcomer);
  }
}

TEST(Mechanic, LightningChainsFromTheTankToTheNearestNotYetStruck) {
  Stage stage = Ranked(R"(
triggers:
  - every: 15
    do:
      - let: {second: {from: players, of: target, except: target, within: 800, by: nearest}}
      - let: {third: {from: players, of: second, except: [target, second], within: 800, by: nearest}}
      - let: {fourth: {from: players, of: third, except: [target, second, third], within: 800, by: nearest}}
      - each: [target, second, third, fourth]
        do: [{damage: 100 - 20 * index}])");
  EXPECT_THAT(stage.Run(15).Blows(), ElementsAre("ann 100", "bob 80", "cat 60"));
}

TEST(Mechanic, AnIntervalFollowsTheBosssHealth) {
  Stage stage("triggers: [{every: 8 + 12 * boss.health, do: [{cue: inject}]}]");
  stage.Run(19).Damage("boss", 500);
  stage.Run(10).Damage("boss", 250);
  EXPECT_THAT(stage.Run(30).Times(EVENT_KIND_CUE), ElementsAre(20, 34, 45, 56));
}

TEST(Mechanic, ALastingRockfallOnARandomPlayerComesSoonerEachTime) {
  Stage stage(R"(
variables: {gap: 32}
areas: {rocks: {circle: 40, seconds: 9, every: 3, do: [{damage: 5}]}}
triggers:
  - every: max(gap, 4)
    first: 30
    do: [{area: rocks, where: {from: players, by: random, count: 1}}, {set: {key: gap, value: gap - 2}}])",
              Four());
  EXPECT_THAT(stage.Run(115).Times(EVENT_KIND_AREA_STARTED), ElementsAre(30, 60, 88, 114));
  EXPECT_THAT(stage.Times(EVENT_KIND_DAMAGE), testing::IsSupersetOf({30, 33, 36, 60}));
  EXPECT_THAT(stage.Run(150).Victims(), SizeIs(Ge(3)));
}

TEST(Mechanic, CastsFollowAFixedTimeline) {
  Stage stage(R"(
attacks: {rune: {seconds: 4}, mist: {seconds: 2.5}}
tree: {sequence: [wait: 6, attack: rune, wait: 3, attack: mist, attack: rune, wait: 100]})");
  EXPECT_THAT(stage.Run(30).Times(EVENT_KIND_ACTION_STARTED), ElementsAre(6, 13, 15.5));
}

TEST(Mechanic, FightingAndDancingAlternateWithATeleportAndACloud) {
  Stage stage(R"(
points: {platform: [-2000, 0, 0]}
areas: {cloud: {circle: 500, seconds: 45, every: 1, do: [{damage: 5}]}}
attacks:
  swing: {seconds: 2, do: [{damage: 1, at: 1}]}
  dance: {seconds: 45, do: [{move: platform, who: self}, {area: cloud}]}
tree:
  services: [detect: {radius: 9000, by: threat, interval: 0.5, tick_on_entry: true}]
  sequence:
    - {decorators: [time_limit: 90, loop, force_success], sequence: [move_to: {within: 250}, attack: swing]}
    - attack: dance)",
              OnFloor("ann", 200) + OnFloor("bob", -1700));
  EXPECT_EQ(stage.Run(89).Where("boss"), "0,0");
  EXPECT_EQ(stage.Run(1).Where("boss"), "-2000,0");
  EXPECT_THAT(stage.Forget().Run(45).Blows(), AllOf(SizeIs(44), Each("bob 5")));
  EXPECT_THAT(stage.Run(85).Blows("swing"), AllOf(SizeIs(Ge(35)), Each("ann 1")));
  EXPECT_THAT(stage.Run(60).Times(EVENT_KIND_ACTION_STARTED, "dance"), ElementsAre(225));
  EXPECT_THAT(stage.Times(EVENT_KIND_ACTION_ENDED, "dance"), ElementsAre(135, 270));
}

}  // namespace
}  // namespace lairkeep::combat::test
