// Mechanics that bring helpers.
#include "tests/combat/sim/stage.h"

namespace lairkeep::combat::test {
namespace {

TEST(Mechanic, FortyAddsComeInPairsFromTwoCavesOnATimer) {
  Stage stage(R"(
points: {caves: [[0, 2000, 0], [0, -2000, 0]]}
adds: {whelp: {health: 1, tree: {wait: 9}}}
triggers: [{every: 90, first: 0, do: [{each: 20, do: [{summon: {add: whelp, where: caves}, after: 0.6 * index}]}]}])");
  EXPECT_THAT(stage.Run(89).Spots(EVENT_KIND_SUMMONED),
              AllOf(SizeIs(40), Contains("0,2000").Times(20), Contains("0,-2000").Times(20)));
  EXPECT_THAT(stage.Gaps(EVENT_KIND_SUMMONED), Each(0.6));
  EXPECT_THAT(stage.Forget().Run(1).Times(EVENT_KIND_SUMMONED), ElementsAre(90));
}

TEST(Mechanic, AGuardComesFromAPointPulsesAndEmpowersItselfUntilDisarmed) {
  Stage stage(R"(
players: {health: 1e6, attacks: {disarm: {reach: 9000, recovery: 1, do: [{apply: disarmed}]}}}
points: {gate: [500, 0, 0]}
auras:
  ignited: {seconds: 60, modifiers: {damage_dealt: 1}}
  disarmed: {seconds: 5, on_start: [{remove: ignited}]}
blasts: {nova: {damage: 10, radius: 400, falloff: 0}}
adds:
  guard:
    health: 1
    triggers:
      - {every: 15, do: [{area: nova}]}
      - {every: {min: 18, max: 21}, if: stacks(disarmed) == 0, do: [{apply: ignited}]}
    tree: {wait: 9}
triggers: [{every: 30, do: [{summon: {add: guard, where: gate, max_alive: 2}}]}])");
  EXPECT_THAT(stage.Run(61).Times(EVENT_KIND_SUMMONED), ElementsAre(30, 60));
  EXPECT_THAT(stage.Spots(EVENT_KIND_SUMMONED), Each("500,0"));
  EXPECT_THAT(stage.Times(EVENT_KIND_AURA_APPLIED), ElementsAre(Between(48, 51)));
  EXPECT_THAT(stage.Blows(), ElementsAre("ann 10", "ann 20"));
  stage.Run(12).Attack("ann", "disarm", "target_id: 'boss/guard-1'");
  EXPECT_THAT(stage.Forget().Run(2).Blows(), ElementsAre("ann 10", "ann 10"));
}

const std::string kSubmerging = R"(
auras:
  submerged:
    seconds: 90
    flags: [untargetable]
    on_start:
      - {threat: clear, who: players}
      - {each: 8, do: [{summon: {add: son, distance: 0, where: {from: players, by: random, count: 1}}}]}
adds: {son: {health: 1, tree: {wait: 9}}}
triggers:
  - {first: 180, do: [{apply: submerged}]}
  - {event: died, of: adds.son, if: count(adds.son) == 0, do: [{remove: submerged, who: boss}]}
)";

TEST(Mechanic, SubmergesForAWhileWithAnAddAtEachOfEightRandomPlayers) {
  Stage stage(kSubmerging, Four());
  stage.Run(179).Damage("boss", 5, "bob");
  EXPECT_TRUE(stage.Run(1).Actor("boss").untargetable());
  EXPECT_EQ(stage.Threat("bob"), 0);
  const std::vector<std::string> spots = stage.Spots(EVENT_KIND_SUMMONED);
  EXPECT_THAT(spots, AllOf(SizeIs(8), Each(testing::AnyOf("200,0", "300,0", "1000,0", "2000,0"))));
  EXPECT_GT(std::set(spots.begin(), spots.end()).size(), 1U);
  EXPECT_THAT(stage.Run(100).Times(EVENT_KIND_AURA_REMOVED), ElementsAre(270));
}

TEST(Mechanic, IsUntargetableUntilItsAddsAreDead) {
  Stage stage(R"(
auras: {hidden: {flags: [untargetable]}}
adds: {guard: {health: 1, tree: {wait: 1}}}
triggers:
  - {first: 1, do: [{apply: hidden}, {summon: {add: guard, count: 3}}]}
  - {event: died, of: adds, if: count(adds) == 0, do: [{remove: hidden, who: boss}]})");
  EXPECT_THAT(stage.Run(600).Targets(EVENT_KIND_SUMMONED), SizeIs(3));
  for (const std::string& add : stage.Targets(EVENT_KIND_SUMMONED)) {
    EXPECT_EQ(stage.Input("DAMAGE target_id: 'boss' amount: 1"), "REFUSED ACTOR_UNTARGETABLE");
    stage.Damage(add, 1);
  }
  EXPECT_EQ(stage.Input("DAMAGE target_id: 'boss' amount: 1"), "ACCEPTED");
}

const std::string kTwins = R"(
points: {platforms: [[2000, 2000, 0], [2000, -2000, 0]]}
auras:
  dormant: {flags: [untargetable], on_end: [{apply: berserk, after: 360}]}
  berserk: {}
  surge: {seconds: 10, modifiers: {damage_dealt: 0.5}}
adds:
  left:
    health: 100
    triggers:
      - {every: 19, do: [{apply: surge}]}
      - &leash {every: 1.5, if: distance(home) > 2560, do: [{damage: 7, name: shock, who: {from: players, by: random, count: 1}}]}
    tree: &watch {services: [detect: {radius: 9000, by: threat, interval: 0.1, tick_on_entry: true}], wait: 9}
  right:
    health: 100
    triggers: [{every: 3, do: [{damage: 3, name: field, who: {from: players, within: 500}}]}, *leash]
    tree: *watch
triggers:
  - event: spawned
    of: boss
    do: [{apply: dormant}, {summon: {add: left, where: "platforms[0]"}}, {summon: {add: right, where: "platforms[1]"}}]
  - {event: died, of: adds, if: count(adds) == 0, do: [{remove: dormant, who: boss, after: 13}]}
  - event: died
    of: adds
    if: count(adds) == 1
    do:
      - {summon: {add: left, where: "platforms[0]", max_alive: 1}, after: 5, if: count(adds) == 1}
      - {summon: {add: right, where: "platforms[1]", max_alive: 1}, after: 5, if: count(adds) == 1}
      - {heal: it.max_hp, who: adds, after: 5}
  - every: 20
    if: count(adds) == 2
    do:
      - let: {a: adds.left, b: adds.right}
      - let: {tank_a: a.target, tank_b: b.target, threat_a: 'threat(a.target, a)', threat_b: 'threat(b.target, b)'}
      - let: {spot_a: tank_a.position}
      - {move: tank_b, who: tank_a}
      - {move: spot_a, who: tank_b}
      - {threat: {set: threat_a, against: a}, who: tank_b}
      - {threat: {clear: true, against: a}, who: tank_a}
      - {threat: {set: threat_b, against: b}, who: tank_a}
      - {threat: {clear: true, against: b}, who: tank_b}
tree: {services: [detect: 9000], wait: 9}
)";

Stage Twins() {
  Stage stage(kTwins, OnFloor("ann", 1800, 2000) + OnFloor("bob", 1800, -2000));
  stage.Damage("boss/left-1", 30, "ann");
  stage.Damage("boss/right-2", 20, "bob");
  return stage;
}

TEST(Mechanic, TwoMinionsStartOnPlatformsWhereOneEmpowersItselfAndTheOtherPulses) {
  Stage stage = Twins();
  EXPECT_THAT(stage.Spots(EVENT_KIND_SUMMONED), ElementsAre("2000,2000", "2000,-2000"));
  EXPECT_THAT(stage.Run(19).Blows("field"), AllOf(SizeIs(6), Each("bob 3")));
  EXPECT_THAT(stage.Run(20).Times(EVENT_KIND_AURA_APPLIED, "surge"), ElementsAre(19, 38));
}

TEST(Mechanic, TheTwoTanksSwapPlacesAndThreat) {
  Stage stage = Twins();
  EXPECT_EQ(stage.Run(20.2).Where("ann"), "1800,-2000");
  EXPECT_EQ(stage.Where("bob"), "1800,2000");
  EXPECT_THAT((std::vector{stage.Threat("bob", "boss/left-1"), stage.Threat("ann", "boss/right-2"),
                           stage.Threat("ann", "boss/left-1")}),
              ElementsAre(30, 20, 0));
  EXPECT_EQ(stage.Actor("boss/left-1").target_id(), "bob");
}

TEST(Mechanic, AMinionFarFromHomeHasARandomPlayerShocked) {
  Stage stage = Twins();
  EXPECT_THAT(stage.Run(4).Blows("shock"), IsEmpty());
  stage.Place("boss/left-1", -600, 2000);
  EXPECT_THAT(stage.Run(12).Gaps(EVENT_KIND_DAMAGE, "shock"), Each(1.5));
  EXPECT_THAT(stage.Victims("shock"), ElementsAre("ann", "bob"));
}

TEST(Mechanic, MinionsMustDieTogetherAndTheBossWakesLaterWithItsOwnBerserkTimer) {
  Stage stage = Twins();
  stage.Run(1).Damage("boss/left-1", 100);
  EXPECT_EQ(stage.Run(5).Actor("boss/left-3").health(), 100);
  EXPECT_EQ(stage.Actor("boss/right-2").health(), 100);
  stage.Run(4).Damage("boss/left-3", 100);
  stage.Run(4).Damage("boss/right-2", 100);
  EXPECT_EQ(stage.Run(12.9).Input("DAMAGE target_id: 'boss' amount: 1"), "REFUSED ACTOR_UNTARGETABLE");
  EXPECT_EQ(stage.Run(0.1).Input("DAMAGE target_id: 'boss' amount: 1"), "ACCEPTED");
  EXPECT_THAT(stage.Run(400).All(EVENT_KIND_SUMMONED), SizeIs(3));
  EXPECT_THAT(stage.Times(EVENT_KIND_AURA_REMOVED, "dormant"), ElementsAre(27));
  EXPECT_THAT(stage.Times(EVENT_KIND_AURA_APPLIED, "berserk"), ElementsAre(387));
}

}  // namespace
}  // namespace lairkeep::combat::test
