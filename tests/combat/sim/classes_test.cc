// Players' classes, stats and abilities, and who is paid.
#include "tests/combat/sim/stage.h"

namespace lairkeep::combat::test {
namespace {

const char* const kClasses = R"(
players:
  health: 100
  attacks: {punch: {damage: 10 + self.stats.attack_power, reach: 900, recovery: 0.1}}
  items:
    feather: {targets: allies, own_cooldown: 60, do: [{revive: 5}]}
    tonic: {if: self.health < 0.5, do: [{heal: 1}]}
  classes:
    rogue: {speed: 900, stats: {attack_power: 1}}
    knight:
      health: 500
      threat: 5
      attacks: {taunt: {reach: 900, recovery: 0.1, cooldown: 8, do: [{threat: taunt}]}}
    priest:
      attacks:
        mend: {targets: allies, reach: 500, recovery: 0.1, do: [{heal: 40}]}
        raise: {targets: allies, reach: 500, recovery: 2, do: [{revive: true, at: 1}]}
loot:
  if: subject.damage_dealt + subject.healing_done > 0
  guaranteed: [item: gold]
  party: {guaranteed: [{item: sword}]}
)";

Stage ThreeClasses() {
  return Stage(kClasses,
               Hero("ann", 200, 0, "stats {key: 'Attack Power' value: 4} stats {key: 'unread' value: 1}") +
                   Hero("bob", 300, 0, "class_id: 'knight'") + Hero("cat", 400, 0, "class_id: 'priest'") +
                   "party_inventory_id: 'chest'");
}

TEST(Classes, GiveHealthSpeedThreatStatsAndAttacks) {
  Stage stage = ThreeClasses();
  EXPECT_EQ(stage.Actor("ann").class_id(), "rogue");
  EXPECT_EQ(stage.Actor("ann").speed(), 900);
  EXPECT_EQ(stage.Actor("bob").max_health(), 500);
  for (const char* id : {"ann", "bob"}) stage.Attack(id, "punch");
  EXPECT_THAT(stage.Blows(), ElementsAre("boss 15", "boss 10"));
  EXPECT_EQ(stage.Threat("bob"), 50);
  EXPECT_EQ(stage.Run(1).Attack("ann", "taunt"), "REFUSED ATTACK_NOT_FOUND");
  EXPECT_EQ(
      stage.Try("kind: COMMAND_KIND_JOIN player {player_id: 'dan' class_id: 'bard'}").status().message(),
      "CLASS_NOT_FOUND: the boss file has no class \"bard\"; it has [rogue, knight, priest]");
  EXPECT_THAT(stage.View().actors(), SizeIs(4));
}

TEST(Classes, JoiningAgainReplacesStatsOnlyIfItGivesAny) {
  Stage stage = ThreeClasses();
  stage.Join("ann");
  EXPECT_EQ(stage.Actor("ann").stats().at("attack_power"), 5);
  stage.Apply("kind: COMMAND_KIND_JOIN player {player_id: 'ann' stats {key: 'attackpower' value: 9}}");
  EXPECT_EQ(stage.Actor("ann").stats().at("attack_power"), 10);
}

TEST(Abilities, ATauntPutsThePlayerOnTopAndHasItsOwnCooldown) {
  Stage stage = ThreeClasses();
  stage.Damage("boss", 500, "ann");
  EXPECT_EQ(stage.Attack("bob", "taunt"), "ACCEPTED");
  EXPECT_EQ(stage.Run(1).Actor("boss").target_id(), "bob");
  EXPECT_EQ(stage.Threat("bob"), 500);
  EXPECT_EQ(stage.Attack("bob", "taunt"), "REFUSED NOT_READY");
  EXPECT_EQ(stage.Actor("bob").cooldowns(0).ready_tick(), 241);
  EXPECT_EQ(stage.Attack("bob", "punch"), "ACCEPTED");
}

TEST(Abilities, AClientHealsAndRevivesAlliesInReachAndADodgeBreaksItsCast) {
  Stage stage = ThreeClasses();
  stage.Damage("ann", 50);
  EXPECT_EQ(stage.Attack("cat", "mend", "target_id: 'boss'"), "REFUSED WRONG_ACTOR_KIND");
  EXPECT_EQ(stage.Attack("cat", "raise", "target_id: 'ann'"), "REFUSED ACTOR_ALIVE");
  EXPECT_EQ(stage.Attack("cat", "mend", "target_id: 'ann'"), "ACCEPTED");
  EXPECT_EQ(stage.Actor("ann").health(), 90);
  stage.Run(1).Move("bob", 2000);
  EXPECT_EQ(stage.Attack("cat", "mend", "target_id: 'bob'"), "REFUSED OUT_OF_REACH");
  stage.Damage("ann", 90);
  EXPECT_EQ(stage.Attack("cat", "mend", "target_id: 'ann'"), "REFUSED ACTOR_DEAD");
  stage.Attack("cat", "raise", "target_id: 'ann'");
  stage.Run(0.5).Dodge("cat");
  EXPECT_EQ(stage.Run(2).Actor("ann").health(), 0);
  stage.Attack("cat", "raise", "target_id: 'ann'");
  EXPECT_EQ(stage.Run(1).Actor("ann").health(), 100);
}

TEST(Abilities, AnItemsConditionIsCheckedBeforeItIsTakenAndAgainAfter) {
  Stage stage = ThreeClasses();
  EXPECT_EQ(stage.Use("ann", "tonic"), "REFUSED CONDITION_NOT_MET");
  stage.Damage("ann", 60);
  EXPECT_EQ(stage.Input("USE_ITEM actor_id: 'ann' item_id: 'tonic'"), "PENDING");
  stage.Input("HEAL target_id: 'ann' amount: 60");
  EXPECT_TRUE(stage.Apply("kind: COMMAND_KIND_ITEM_CONSUMED use_id: 1").refund);
  for (const char* verdict : {"ACCEPTED", "REFUSED NOT_READY"}) {
    stage.Damage("cat", 100);
    EXPECT_EQ(stage.Use("ann", "feather", "target_id: 'cat'"), verdict);
  }
}

TEST(Loot, GoesToThoseWhomItsConditionNamesEvenIfTheyLeftAndOnceToTheParty) {
  Stage stage = ThreeClasses();
  stage.Damage("bob", 40);
  stage.Attack("cat", "mend", "target_id: 'bob'");
  stage.Attack("ann", "punch");
  stage.Leave("ann");
  stage.Damage("boss", 1000);
  std::vector<std::string> paid;
  const v1::Result result = stage.fight.Result();
  for (const v1::Loot& loot : result.loot())
    paid.push_back(absl::StrCat(loot.player_id(), "/", loot.inventory_id(), "/", loot.items(0).item_id()));
  EXPECT_THAT(paid, ElementsAre("ann/bag/gold", "cat/bag/gold", "/chest/sword"));
  Must(Fight::Restore(stage.definition, stage.fight.Save()));
}

TEST(Loot, ConditionsSeeTheAddsAndWithNoInventoryForThePartyAWinnerGetsItsShare) {
  std::set<std::string> winners;
  for (int seed = 1; seed < 12; ++seed) {
    Stage stage(R"(
adds: {drake: {health: 1, tree: {wait: 1}}}
triggers: [{first: 0, do: [{summon: drake}]}]
loot: {guaranteed: [item: gold], party: {guaranteed: [{item: gold, quantity: 50, if: count(adds.drake) > 0}]}})",
                absl::StrCat(At("ann", 0), At("bob", 0), "players {player_id: 'bagless'} seed: ", seed));
    stage.Damage("boss", 1000);
    const v1::Result result = stage.fight.Result();
    ASSERT_THAT(result.loot(), SizeIs(3));
    for (const v1::Loot& loot : result.loot()) {
      if (loot.items(0).quantity() == 51) winners.insert(loot.player_id());
    }
  }
  EXPECT_THAT(winners, ElementsAre("ann", "bob"));
}

TEST(Abilities, OneMayReviveOthersThanItsTarget) {
  Stage stage(
      "players: {attacks: {mass: {targets: self, recovery: 1, do: [{revive: 50, who: {from: players, dead: "
      "true}}]}}}",
      Four());
  for (const char* id : {"bob", "cat"}) stage.Damage(id, 100);
  EXPECT_EQ(stage.Attack("ann", "mass"), "ACCEPTED");
  EXPECT_THAT(stage.Targets(EVENT_KIND_REVIVED), ElementsAre("bob", "cat"));
}

TEST(ServerDamage, TakesTagsAPartAndModifiers) {
  Stage stage(R"(
hit_boxes: {head: {start: [0, 0, 0], radius: 9}}
parts: {head: {box: head, takes: {fire: 2, other: 0.5}}}
auras: {oiled: {modifiers: {damage_taken: {fire: 1}}}}
triggers: [{first: 0, do: [{apply: oiled}]}])");
  for (const char* more : {"", "tags: 'fire' tags: 'unknown'", "part: 'head'", "part: 'head' tags: 'fire'"})
    stage.Input(absl::StrCat("DAMAGE target_id: 'boss' amount: 10 ", more));
  EXPECT_THAT(stage.Blows(), ElementsAre("boss 10", "boss 20", "boss 5", "boss 40"));
  EXPECT_EQ(stage.All(EVENT_KIND_DAMAGE).back().part(), "head");
  EXPECT_EQ(stage.Input("DAMAGE target_id: 'boss' amount: 1 part: 'tail'"), "REFUSED PART_NOT_FOUND");
  EXPECT_EQ(Verdict(stage.Try(
                "kind: COMMAND_KIND_INPUTS inputs {kind: INPUT_KIND_DODGE actor_id: 'ann' part: 'head'}")),
            "INVALID_ARGUMENT INVALID_FIELD");
}

}  // namespace
}  // namespace lairkeep::combat::test
