// Mechanics that put lasting state on the boss or its victims.
#include "tests/combat/sim/stage.h"

namespace lairkeep::combat::test {
namespace {

const std::string kCaster = R"(
players:
  health: 1000
  attacks:
    cut: {damage: 1, reach: 9000, recovery: 1}
    bolt: {reach: 9000, recovery: 2, tags: [spell], if: "stacks(self, hushed) == 0", do: [{damage: 10, at: 1.5}]}
    cure: {targets: allies, reach: 9000, recovery: 1, do: [{remove: disease}]}
)";

TEST(Mechanic, CannotBeAttackedDuringAnIntro) {
  Arena arena(R"(
id: b
boss: {health: 1000, intro: 53}
auras: {rising: {seconds: 53, flags: [untargetable]}}
triggers: [{event: spawned, of: boss, do: [{apply: rising}]}]
tree: {wait: 1})",
              At("ann", 0));
  const auto strike = [&] { return arena.Input("DAMAGE target_id: 'boss' amount: 1"); };
  EXPECT_EQ(strike(), "REFUSED ACTOR_UNTARGETABLE");
  arena.Tick(53 * 30 - 1);
  EXPECT_EQ(strike(), "REFUSED ACTOR_UNTARGETABLE");
  arena.Tick();
  EXPECT_EQ(strike(), "ACCEPTED");
}

TEST(Mechanic, BurnsOrPoisonsOverTime) {
  Stage stage(R"(
auras:
  burn: {seconds: 8, every: 2, do: [{damage: 5}]}
  poison: {seconds: 3, every: 1, do: [{damage: 2}]}
hit_boxes: {claw: {start: [1000, 0, 0], radius: 50, do: [{apply: poison}]}}
attacks: {rake: {seconds: 500, hits: [{box: claw, to: 1}]}}
triggers: [{every: {min: 10, max: 14}, do: [{apply: burn, who: target}]}]
tree: {services: [detect: {radius: 9000, by: threat, interval: 1}], attack: rake})",
              Four());
  stage.Damage("boss", 10, "dan");
  const double lit = stage.Run(100).Times(EVENT_KIND_AURA_APPLIED, "burn").at(0);
  std::vector<double> pulses = stage.Times(EVENT_KIND_DAMAGE, "burn");
  pulses.resize(4);
  EXPECT_THAT(pulses, testing::Pointwise(testing::DoubleNear(0.001), {lit + 2, lit + 4, lit + 6, lit + 8}));
  EXPECT_THAT(stage.Gaps(EVENT_KIND_AURA_APPLIED, "burn"), Each(Between(10, 14)));
  EXPECT_THAT(stage.Victims("burn"), ElementsAre("dan"));
  EXPECT_THAT(stage.Blows("poison"), ElementsAre("cat 2", "cat 2", "cat 2"));
}

TEST(Mechanic, ADiseaseHurtsOverTimeAndHalvesFullHealthUntilItIsCured) {
  Stage stage(kCaster + R"(
auras:
  fever: {seconds: 21, every: 3, tags: [disease], modifiers: {max_health: -0.5}, do: [{damage: 50}]}
  hushed: {}
triggers: [{every: {min: 20, max: 25}, first: 1, do: [{apply: fever, who: {from: players, within: 500}}]}])",
              Four());
  EXPECT_EQ(stage.Run(7).Actor("ann").max_health(), 500);
  EXPECT_EQ(stage.Actor("ann").health(), 400);
  EXPECT_EQ(stage.Attack("cat", "cure", "target_id: 'ann'"), "ACCEPTED");
  EXPECT_EQ(stage.Run(3).Actor("ann").max_health(), 1000);
  EXPECT_EQ(stage.Actor("ann").health(), 800);
  EXPECT_EQ(stage.Actor("bob").health(), 350);
  stage.Move("cat", 400);
  EXPECT_THAT(stage.Run(70).Gaps(EVENT_KIND_AURA_APPLIED, "fever"), Each(Between(20, 25)));
}

TEST(Mechanic, SlowsCastingNearTheBossAndSilencesOnATimer) {
  Stage stage(kCaster + R"(
auras:
  dulled: {seconds: 5, modifiers: {recovery: {spell: 2}}}
  hushed: {seconds: 4, tags: [disease], on_start: [{interrupt: spell}]}
triggers:
  - {every: 11, do: [{apply: dulled, who: {from: players, within: 500}}]}
  - {every: {min: 15, max: 25}, first: 105, do: [{apply: hushed, who: players}]})",
              Four());
  stage.Run(11).Attack("ann", "bolt");
  stage.Attack("bob", "cut");
  stage.Attack("cat", "bolt");
  EXPECT_THAT(stage.Run(9).Times(EVENT_KIND_DAMAGE, "bolt"), ElementsAre(12.5, 15.5));
  std::vector<int64_t> recoveries;
  for (const v1::Event& event : stage.All(EVENT_KIND_ACTION_STARTED))
    recoveries.push_back(event.end_tick() - event.tick());
  EXPECT_THAT(recoveries, ElementsAre(180, 30, 60));

  EXPECT_EQ(stage.Forget().Run(84).Attack("dan", "bolt"), "ACCEPTED");
  EXPECT_EQ(stage.Run(2).Attack("dan", "bolt"), "REFUSED CONDITION_NOT_MET");
  EXPECT_EQ(stage.Attack("dan", "cut"), "ACCEPTED");
  EXPECT_THAT(stage.Run(100).Blows("bolt"), IsEmpty());
  EXPECT_THAT(stage.Gaps(EVENT_KIND_AURA_APPLIED, "hushed"), Each(Between(15, 25)));
}

TEST(Mechanic, BerserkBringsARoomWideBoltAndAFrenzyComesOnTopOfIt) {
  Stage stage(R"(
auras:
  berserk: {modifiers: {damage_dealt: 4}, every: 2, do: [{damage: 10, who: players}]}
  frenzy: {modifiers: {damage_dealt: 0.25}}
triggers:
  - {first: 360, do: [{apply: berserk}]}
  - {event: damaged, of: boss, if: health < 0.05, times: 1, do: [{apply: frenzy}]})",
              OnFloor("ann", 200) + OnFloor("bob", 8000));
  EXPECT_THAT(stage.Run(364).Blows(), ElementsAre("ann 50", "bob 50", "ann 50", "bob 50"));
  EXPECT_THAT(stage.Times(EVENT_KIND_DAMAGE), ElementsAre(362, 364));
  stage.Damage("boss", 951);
  EXPECT_THAT(Amounts(stage.Forget().Run(2).All(EVENT_KIND_DAMAGE)), ElementsAre(62.5, 62.5));
}

TEST(Mechanic, GainsAStackOfDamageOnATimerUpToALimit) {
  Stage stage(R"(
auras: {growth: {max_stacks: 30, modifiers: {damage_dealt: 0.15}}}
triggers: [{every: 30, do: [{apply: growth}, {damage: 100, who: target}]}])");
  const std::vector<std::string> blows = stage.Run(32 * 30).Blows();
  EXPECT_THAT((std::vector{blows.at(0), blows.at(1), blows.at(29), blows.at(31)}),
              ElementsAre("ann 115", "ann 130", "ann 550", "ann 550"));
}

TEST(Mechanic, InjectsANonTankWhoExplodesAndLeavesACloudOnExpiryOrDispel) {
  Stage stage(kCaster + R"(
auras:
  injected: {seconds: 10, tags: [disease], on_end: [{area: burst, where: subject}, {area: cloud, where: subject}]}
  hushed: {}
areas:
  burst: {circle: 300, do: [{damage: 100}]}
  cloud: {circle: 50, seconds: 60, every: 100}
triggers:
  - {every: 1, times: 5, do: [{apply: injected, who: {from: players, except: target, without: injected, by: random, count: 1}}]})",
              Around(2000));
  EXPECT_THAT(stage.Run(5).Targets(EVENT_KIND_AURA_APPLIED), UnorderedElementsAre("bob", "cat", "dan"));
  stage.Attack("ann", "cure", "target_id: 'cat'");
  EXPECT_THAT(stage.Blows(), ElementsAre("cat 100"));
  stage.Move("bob", 2100);
  EXPECT_THAT(stage.Run(9).Blows(), UnorderedElementsAre("cat 100", "ann 100", "bob 100", "dan 100"));
  EXPECT_THAT(stage.Spots(EVENT_KIND_AREA_STARTED), UnorderedElementsAre("-2000,0", "2100,0", "0,-2000"));
}

const std::string kCharges = R"(
players: {health: 1e6, attacks: {cut: {damage: 100, reach: 9000, recovery: 1}}}
auras:
  plus:
    tags: [charge]
    every: 5
    do:
      - {damage: 30, who: {from: players, of: subject, within: 1000, with: minus}}
      - {apply: boost, set_stacks: count(pluses)}
  minus:
    tags: [charge]
    every: 5
    do:
      - {damage: 30, who: {from: players, of: subject, within: 1000, with: plus}}
      - {apply: boost, set_stacks: count(minuses)}
  boost: {max_stacks: 25, modifiers: {damage_dealt: 0.1}}
selectors:
  pluses: {from: players, of: subject, within: 1000, with: plus, except: subject}
  minuses: {from: players, of: subject, within: 1000, with: minus, except: subject}
triggers:
  - every: 30
    do:
      - {remove: charge, who: players}
      - {apply: plus, who: players, if: "random(0, 1) < 0.5"}
      - {apply: minus, who: {from: players, without: plus}}
)";

TEST(Mechanic, EachPlayerGetsOneOfTwoChargesAtEvenOdds) {
  Stage stage(kCharges, Around(2000));
  int pluses = 0;
  for (int round = 0; round < 50; ++round) {
    stage.Run(30);
    for (const char* id : {"ann", "bob", "cat", "dan"}) {
      ASSERT_EQ(stage.Stacks(id, "plus") + stage.Stacks(id, "minus"), 1);
      pluses += stage.Stacks(id, "plus");
    }
  }
  EXPECT_THAT(pluses, Between(80, 120));
}

TEST(Mechanic, AChargeHurtsUnlikeNeighboursAndEachLikeOneIsAStackOfDamage) {
  Stage stage(kCharges,
              OnFloor("ann", 200) + OnFloor("bob", 300) + OnFloor("cat", 400) + OnFloor("dan", 5000));
  const auto charge = [&](const char* id) { return stage.Stacks(id, "plus"); };
  for (int round = 0; round < 50 && !(charge("ann") == charge("bob") && charge("ann") != charge("cat"));
       ++round)
    stage.Run(30);
  EXPECT_THAT(stage.Forget().Run(5).Blows(), UnorderedElementsAre("cat 30", "cat 30", "ann 30", "bob 30"));
  for (const char* id : {"ann", "cat"}) stage.Forget().Attack(id, "cut");
  EXPECT_THAT(stage.Blows(), ElementsAre("boss 100"));
  stage.Forget().Attack("bob", "cut");
  EXPECT_THAT(stage.Blows(), ElementsAre("boss 110"));
  stage.Move("dan", 500);
  for (int round = 0; round < 99 && charge("ann") + charge("bob") + charge("cat") + charge("dan") != 4;
       ++round)
    stage.Run(30);
  stage.Run(5).Forget().Attack("bob", "cut");
  EXPECT_THAT(stage.Blows(), ElementsAre("boss 130"));
}

TEST(Mechanic, FireBurnsUntilThePlayerHasRolledThreeTimes) {
  Stage stage(R"(
players: {health: 1000, dodge: {do: [{remove: fire, stacks: 1}]}}
auras: {fire: {max_stacks: 3, every: 1, do: [{damage: 5}]}}
triggers: [{event: pulled, do: [{apply: fire, stacks: 3, who: source}]}])");
  for (int roll = 0; roll < 3; ++roll) stage.Run(2).Dodge("ann");
  EXPECT_THAT(stage.Run(9).Blows(), SizeIs(6));
}

TEST(Mechanic, RoarsWindAndHeavyHitsStopAPlayerWhoDoesNotDodge) {
  Stage stage(kCaster + R"(
auras: {flinch: {seconds: 1, flags: [stunned]}, hushed: {tags: [disease]}}
areas: {roar: {circle: 500, do: [{apply: flinch}]}}
triggers:
  - {first: 1, do: [{area: roar}]}
  - {event: damaged, of: players, if: amount >= 100, do: [{apply: flinch}]})",
              Four() + "player_inputs: true");
  stage.Run(0.8).Dodge("bob");
  stage.Run(0.7).Damage("cat", 100);
  stage.Damage("dan", 99);
  for (const auto& [id, free] : {std::pair("ann", false), {"bob", true}, {"cat", false}, {"dan", true}}) {
    EXPECT_EQ(stage.Attack(id, "cut"), free ? "ACCEPTED" : "REFUSED ACTOR_STUNNED") << id;
    EXPECT_EQ(stage.Walk(id, 50), free ? 50 : 0) << id;
  }
  EXPECT_EQ(stage.Run(0.5).Attack("ann", "cut"), "ACCEPTED");
}

}  // namespace
}  // namespace lairkeep::combat::test
