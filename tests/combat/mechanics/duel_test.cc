// Mechanics of action games, where one player reads a boss's moves.
#include "tests/combat/sim/stage.h"

namespace lairkeep::combat::test {
namespace {

TEST(Mechanic, ChoosesByDistanceAndSideAndGoesOnWithAComboOnlyIfThePlayerStays) {
  const std::string text = R"(
hit_boxes: {cane: {start: [200, 0, 0], radius: 150}}
attacks:
  throw: {seconds: 9}
  tail: {seconds: 9}
  combo: {seconds: 2, hits: [{box: cane, from: 0.5, to: 0.6, damage: 5}, {box: cane, from: 1.4, to: 1.5, damage: 6}]}
  finisher: {seconds: 9}
tree:
  services: [detect: 9000]
  selector:
    - {decorators: [in_range: {min: 800}], attack: throw}
    - {decorators: [cone: {half_angle: 60, yaw: 180}], attack: tail}
    - sequence: [attack: combo, {decorators: [in_range: 300, force_success], attack: finisher}, wait: 9])";
  EXPECT_THAT(Stage(text, OnFloor("ann", 900)).Run(3).BossActions(), ElementsAre("throw"));
  EXPECT_THAT(Stage(text, OnFloor("ann", -200)).Run(3).BossActions(), ElementsAre("tail"));
  Stage stays(text);
  EXPECT_THAT(stays.Run(3).BossActions(), ElementsAre("combo", "finisher"));
  EXPECT_THAT(stays.Times(EVENT_KIND_DAMAGE), ElementsAre(0.5, 1.4));
  Stage leaves(text);
  leaves.Run(1.8).Move("ann", 400);
  EXPECT_THAT(leaves.Run(2).BossActions(), ElementsAre("combo"));
}

TEST(Mechanic, AHeldWindUpTracksThePlayerAndThenCommits) {
  const std::string text = R"(
hit_boxes: {cane: {start: [200, 0, 0], radius: 60}}
attacks: {smash: {seconds: 9, track: 2, hits: [{box: cane, from: 2.5, to: 2.6, damage: 5}]}}
tree: {services: [detect: 9000], attack: smash})";
  for (const double when : {1.5, 2.1}) {
    Stage stage(text);
    stage.Run(when).Move("ann", 0, 200);
    EXPECT_THAT(stage.Run(2).Blows(), SizeIs(when < 2 ? 1 : 0));
    EXPECT_EQ(stage.Actor("boss").yaw(), when < 2 ? 90 : 0);
  }
}

TEST(Mechanic, ThrowsWhenThePlayerHealsOrCasts) {
  Stage stage(R"(
players:
  health: 1000
  attacks: {cut: {damage: 1, reach: 900, recovery: 1}, bolt: {damage: 1, reach: 900, recovery: 1, tags: [spell]}}
  items: {flask: {heal: 100}}
blackboard: {opening: bool}
attacks: {throw: {seconds: 1}}
triggers:
  - {event: item_used, name: flask, do: &punish [{set: {key: opening, value: true}}]}
  - {event: attacked, of: players, tag: spell, do: *punish}
tree:
  selector:
    - {decorators: [blackboard: {key: opening, aborts: lower_priority}], sequence: [set: {key: opening}, attack: throw]}
    - wait: 99)");
  stage.Damage("ann", 500);
  stage.Run(2).Attack("ann", "cut");
  stage.Run(2).Use("ann", "flask");
  stage.Run(2).Attack("ann", "bolt");
  EXPECT_THAT(stage.Run(2).Times(EVENT_KIND_ACTION_STARTED, "throw"), ElementsAre(4.03, 6.03));
}

const std::string kStance = R"(
players:
  health: 1000
  attacks:
    heavy: {damage: 1, reach: 900, recovery: 0.5, do: [{apply: stance, stacks: 30, seconds: {min: 8, max: 20}}]}
    critical: {damage: 300, reach: 900, recovery: 0.5, if: stacks(broken) > 0, do: [{remove: broken}]}
    parry: {targets: self, recovery: 0.5, do: [{apply: parrying}]}
auras:
  stance: {max_stacks: 80, on_full: [{remove: stance}, {apply: broken}]}
  parried: {max_stacks: 2, on_full: [{remove: parried}, {apply: broken}]}
  broken: {seconds: 3, flags: [stunned]}
  parrying: {seconds: 0.2, flags: [immune]}
hit_boxes: {cane: {start: [200, 0, 0], radius: 60}}
attacks: {swing: {seconds: 2, hits: [{box: cane, from: 1, to: 1.1, damage: 5}]}}
triggers: [{event: blocked, of: players, do: [{interrupt: true, who: source}, {apply: parried, who: source}]}]
tree: {attack: swing}
)";

TEST(Mechanic, StanceDamageBuildsUpResetsAndBreaksTheBossForACriticalHit) {
  Stage stage(kStance);
  stage.Attack("ann", "heavy");
  stage.Run(7).Attack("ann", "heavy");
  EXPECT_EQ(stage.Run(7.9).Stacks("boss", "stance"), 60);
  EXPECT_EQ(stage.Run(12.2).Stacks("boss", "stance"), 0);
  EXPECT_EQ(stage.Attack("ann", "critical"), "REFUSED CONDITION_NOT_MET");
  for (int hit = 0; hit < 3; ++hit) stage.Run(0.5).Attack("ann", "heavy");
  EXPECT_TRUE(stage.All(EVENT_KIND_ACTION_ENDED).back().interrupted());
  EXPECT_THAT(stage.Forget().Run(2.5).BossActions(), IsEmpty());
  EXPECT_EQ(stage.Attack("ann", "critical"), "ACCEPTED");
  EXPECT_THAT(stage.Tick().BossActions(), ElementsAre("swing"));
}

TEST(Mechanic, ParriesCountTowardsTheirOwnBreak) {
  Stage stage(kStance);
  stage.Run(0.9).Attack("ann", "parry");
  EXPECT_EQ(stage.Run(0.2).Stacks("boss", "parried"), 1);
  stage.Run(0.8).Attack("ann", "parry");
  EXPECT_TRUE(stage.Run(0.2).Actor("boss").stunned());
  EXPECT_THAT(stage.Blows(), IsEmpty());
  EXPECT_THAT(stage.Run(5).Blows(), ElementsAre("ann 5"));
}

TEST(Mechanic, AShieldStopsOneWeaponButOnlyPartOfAnother) {
  Stage stage(R"(
players: {health: 1000, attacks: {guard: {targets: self, recovery: 1, do: [{apply: guarding}]}}}
auras: {guarding: {seconds: 1.5, modifiers: {damage_taken: {physical: -1, holy: -0.4}}}}
triggers:
  - every: 1
    do: [{damage: 100, who: target, tags: [physical]}, {damage: 100, who: target, tags: [holy]}])");
  stage.Attack("ann", "guard");
  EXPECT_THAT(stage.Run(2).Blows(), ElementsAre("ann 0", "ann 60", "ann 100", "ann 100"));
}

TEST(Mechanic, AnItemPinsTheBossTwiceAndOnlyInTheFirstPhase) {
  const std::string text = R"(
players:
  items:
    shackle: {if: phase == start and pins < 2, do: [{apply: pinned, who: boss}, {set: {key: pins, value: pins + 1}}]}
variables: {pins: 0}
auras: {pinned: {seconds: 3, flags: [stunned]}}
phases: [{name: two, at_health: 0.5}])";
  Stage stage(text);
  for (const char* verdict : {"ACCEPTED", "ACCEPTED", "REFUSED CONDITION_NOT_MET"}) {
    EXPECT_EQ(stage.Run(5).Use("ann", "shackle"), verdict);
    EXPECT_EQ(stage.Actor("boss").stunned(), verdict[0] == 'A');
  }
  Stage late(text);
  late.Damage("boss", 500);
  EXPECT_EQ(late.Run(1).Use("ann", "shackle"), "REFUSED CONDITION_NOT_MET");
}

const std::string kWyvern = R"(
boss: {health: 10000}
players:
  attacks:
    cut: {damage: 100, reach: 200, recovery: 0.1, tags: [cut]}
    bash: {damage: 100, reach: 200, recovery: 0.1, tags: [blunt]}
    shot: {damage: 100, reach: 2000, recovery: 0.1, tags: [shot]}
hit_boxes:
  head: {start: [400, 0, 0], radius: 80}
  back: {start: [0, 0, 50], radius: 200}
  wings: {start: [0, -400, 0], end: [0, 400, 0], radius: 80}
  tail: {start: [-300, 0, 0], end: [-700, 0, 0], radius: 50}
parts:
  head: {box: head, takes: {cut: 0.6, blunt: 0.65, shot: 0.5}, breaks_at: 170}
  back: {box: back, takes: 0.25, breaks_at: 50}
  wings: {box: wings, breaks_at: 100}
  tail: {box: tail, breaks_at: 200, broken_by: [cut]}
loot:
  guaranteed: [{item: scale}, {item: tail, if: broken(tail)}, {item: plate, if: broken(head)}]
)";

std::vector<std::string> Names(const std::vector<v1::Event>& events) {
  std::vector<std::string> names;
  names.reserve(events.size());
  for (const v1::Event& event : events) names.push_back(event.name());
  return names;
}

TEST(Mechanic, EachPartTakesItsShareOfEachTypeAndBreaksAfterEnough) {
  Stage stage(kWyvern, OnFloor("ann", 600));
  EXPECT_EQ(stage.Attack("ann", "cut"), "REFUSED OUT_OF_REACH");
  for (const char* attack : {"cut", "bash", "shot"}) {
    EXPECT_THAT(stage.All(EVENT_KIND_PART_BROKEN), IsEmpty());
    EXPECT_EQ(stage.Run(0.1).Attack("ann", attack, "part: 'head'"), "ACCEPTED");
  }
  for (const char* part : {"back", "back", "wings", "head"})
    stage.Run(0.1).Attack("ann", "shot", absl::StrCat("part: '", part, "'"));
  EXPECT_THAT(stage.Blows(),
              ElementsAre("boss 60", "boss 65", "boss 50", "boss 25", "boss 25", "boss 100", "boss 50"));
  EXPECT_THAT(Names(stage.All(EVENT_KIND_PART_BROKEN)), ElementsAre("head", "back", "wings"));
}

TEST(Mechanic, OnlyCuttingSeversTheTailAndBrokenPartsAddRewards) {
  Stage stage(kWyvern, OnFloor("ann", -800));
  for (const char* attack : {"bash", "bash", "shot", "cut", "cut"}) {
    EXPECT_THAT(stage.All(EVENT_KIND_PART_BROKEN), IsEmpty());
    EXPECT_EQ(stage.Run(0.1).Attack("ann", attack, "part: 'tail'"), "ACCEPTED");
  }
  stage.Damage("boss", 10000);
  EXPECT_THAT(Names(stage.All(EVENT_KIND_LOOT)), ElementsAre("scale", "tail"));
}

TEST(Mechanic, AFlashBringsAFlyerDownOnlyAFewTimes) {
  Stage stage(R"(
players:
  items:
    flash:
      do:
        - let: {works: boss.height > 100 and flashes < 2}
        - {move: {to: 'around(boss, 0, 0, -boss.height)', seconds: 0.5}, who: boss, if: works}
        - {apply: downed, who: boss, if: works}
        - {set: {key: flashes, value: flashes + 1}, if: works}
variables: {flashes: 0}
points: {sky: [0, 0, 600]}
auras: {downed: {seconds: 4, flags: [stunned]}}
tree: {sequence: [move_to: {to: sky, fly: true, within: 1}, wait: 1]})");
  for (const float height : {100.0F, 100.0F, 700.0F}) {
    EXPECT_EQ(stage.Run(9).Actor("boss").position().z(), 700);
    stage.Use("ann", "flash");
    EXPECT_EQ(stage.Run(1).Actor("boss").position().z(), height);
  }
}

TEST(Mechanic, AStatusBuildsUpAndDecaysAndItsThresholdRises) {
  Stage stage(R"(
players:
  attacks:
    dart:
      reach: 900
      recovery: 0.1
      do:
        - {apply: dose, stacks: 60}
        - let: {enough: stacks(dose) >= threshold}
        - {apply: asleep, if: enough}
        - {remove: dose, if: enough}
        - {set: {key: threshold, value: threshold + 100}, if: enough}
variables: {threshold: 100}
auras:
  dose: {max_stacks: 1000, every: 10, do: [{remove: dose, stacks: 25}]}
  asleep: {seconds: 0.1, flags: [stunned]})");
  const auto darts_to_sleep = [&] {
    int darts = 0;
    for (stage.Run(1); darts < 9 && !stage.Actor("boss").stunned(); ++darts)
      stage.Run(0.1).Attack("ann", "dart");
    return darts;
  };
  stage.Attack("ann", "dart");
  EXPECT_EQ(stage.Run(10).Stacks("boss", "dose"), 35);
  EXPECT_EQ(darts_to_sleep(), 2);
  EXPECT_EQ(darts_to_sleep(), 4);
  EXPECT_EQ(darts_to_sleep(), 5);
}

TEST(Mechanic, EnragesForAWhileAfterEnoughDamage) {
  Stage stage(R"(
auras:
  anger: {max_stacks: 300, on_full: [{remove: anger}, {apply: enraged}]}
  enraged: {seconds: 80, modifiers: {speed: 0.2, damage_dealt: 0.3}}
triggers: [{event: damaged, of: boss, if: stacks(enraged) == 0, do: [{apply: anger, stacks: amount}]}])");
  for (const float damage : {200.0F, 99.0F, 1.0F, 300.0F}) stage.Run(10).Damage("boss", damage);
  EXPECT_FLOAT_EQ(stage.Actor("boss").speed(), 360);
  EXPECT_THAT(stage.Run(100).Times(EVENT_KIND_AURA_APPLIED, "enraged"), ElementsAre(30));
  EXPECT_THAT(stage.Times(EVENT_KIND_AURA_REMOVED, "enraged"), ElementsAre(110));
}

TEST(Mechanic, CanBeCapturedInsteadOfKilled) {
  Stage stage(R"(
players:
  items:
    trap: {do: [{apply: trapped, who: boss}]}
    tranquilliser: {if: "stacks(boss, trapped) > 0 and boss.health <= 0.2", do: [{end_fight: victory}]}
auras: {trapped: {seconds: 10, flags: [rooted]}}
loot: {guaranteed: [{item: hide, if: not boss.alive}, {item: ruby, if: boss.alive}]})");
  stage.Use("ann", "trap");
  EXPECT_EQ(stage.Use("ann", "tranquilliser"), "REFUSED CONDITION_NOT_MET");
  stage.Damage("boss", 800);
  EXPECT_EQ(stage.Use("ann", "tranquilliser"), "ACCEPTED");
  EXPECT_EQ(stage.fight.status(), v1::ENCOUNTER_STATUS_VICTORY);
  EXPECT_THAT(Names(stage.All(EVENT_KIND_LOOT)), ElementsAre("ruby"));
}

}  // namespace
}  // namespace lairkeep::combat::test
