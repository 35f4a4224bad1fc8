// The order of effects, their bounds, and what becomes of them at a death, an interrupt or a reset.
#include "tests/combat/sim/stage.h"

namespace lairkeep::combat::test {
namespace {

std::vector<std::string> Cues(const Stage& stage) {
  std::vector<std::string> cues;
  for (const v1::Event& event : stage.All(EVENT_KIND_CUE)) cues.push_back(event.name());
  return cues;
}

TEST(Effects, RunFirstInFirstOutBeforeTheInputIsAnswered) {
  Stage stage(R"(
auras: {mark: {on_start: [{cue: started}], on_full: [{cue: full}]}}
triggers:
  - {event: damaged, of: boss, do: [{cue: first}, {apply: mark}, {cue: rest}, {cue: later, after: 0.1}]}
  - {event: damaged, do: [{cue: second, if: stacks(mark) == 1}]})");
  stage.Damage("boss", 1);
  EXPECT_THAT(Cues(stage), ElementsAre("first", "rest", "second", "started", "full"));
  EXPECT_THAT(stage.Run(1).Times(EVENT_KIND_CUE, "later"), ElementsAre(0.1));
}

TEST(Effects, ATreesListRunsBeforeItsNextNode) {
  Stage stage(R"(
variables: {n: 0}
attacks: {seen: {seconds: 9}}
tree: {sequence: [do: [{set: {key: n, value: n + 1}}], {decorators: [if: n == 1], attack: seen}]})");
  EXPECT_THAT(stage.BossActions(), ElementsAre("seen"));
}

TEST(Effects, VictoryComesBeforeAWipe) {
  Stage stage(
      "wipe_after: 0\ntriggers: [{event: died, of: boss, do: [{damage: 1e9, who: players}, {end_fight: "
      "wipe}]}]");
  stage.Damage("boss", 1000);
  EXPECT_EQ(stage.fight.status(), v1::ENCOUNTER_STATUS_VICTORY);
  EXPECT_THAT(stage.All(EVENT_KIND_DIED), SizeIs(2));
}

TEST(Effects, ADeadCastersGoOnWithItsLastPositionAndModifiers) {
  Stage stage(R"(
points: {post: [900, 0, 0]}
auras:
  fury: {modifiers: {damage_dealt: 1}, on_end: [{cue: ended}], on_death: [{cue: died}]}
  rot: {seconds: 3, every: 1, do: [{damage: 10}]}
adds:
  imp:
    health: 1
    triggers: [{event: spawned, do: [{apply: fury}, {apply: rot, who: players}, {cue: echo, after: 2}]}]
    tree: {wait: 9}
triggers: [{event: pulled, do: [{summon: {add: imp, where: post}}]}])");
  stage.Run(1).Damage("boss/imp-1", 1);
  stage.fight = Must(Fight::Restore(stage.definition, stage.fight.Save()));
  EXPECT_THAT(stage.Run(5).Blows("rot"), ElementsAre("ann 20", "ann 20", "ann 20"));
  EXPECT_THAT(Cues(stage), ElementsAre("died", "echo"));
  EXPECT_THAT(stage.Spots(EVENT_KIND_CUE), Each("900,0"));
}

TEST(Effects, AnInterruptCancelsWhatTheAttackHasYetToDoUnlessItIsDetached) {
  Stage stage(R"(
players: {health: 1000, attacks: {kick: {reach: 900, recovery: 0.1, do: [{interrupt: spell}]}}}
areas:
  bound: {circle: 900, delay: 2, do: [{damage: 1}]}
  free: {circle: 900, delay: 2, detached: true, do: [{damage: 2}]}
attacks:
  swing: {seconds: 1}
  cast: {seconds: 3, tags: [spell], do: [{area: bound}, {area: bound, after: 1}, {area: free}, {damage: 3, at: 2, who: players}, {damage: 4, after: 2, who: players}]}
  recover: {seconds: 9}
triggers: [{event: interrupted, name: cast, source: players, do: [{cue: fizzle}]}]
tree: {selector: [sequence: [attack: swing, attack: cast], attack: recover]})");
  stage.Run(0.5).Attack("ann", "kick");
  stage.Run(1).Attack("ann", "kick");
  EXPECT_THAT(stage.Run(4).Blows(), ElementsAre("ann 4", "ann 2"));
  EXPECT_THAT(stage.BossActions(), ElementsAre("swing", "cast", "recover"));
  EXPECT_EQ(stage.All(EVENT_KIND_AREA_ENDED).at(0).area_id(),
            stage.Named(EVENT_KIND_TELEGRAPH, "bound").at(0).area_id());
  EXPECT_THAT(Cues(stage), ElementsAre("fizzle"));
}

TEST(Effects, AResetClearsAllThatTheyLeftAndRunsNoHook) {
  Stage stage(R"(
boss: {health: 1000, leash: 500}
variables: {n: 0}
hit_boxes: {head: {start: [0, 0, 0], radius: 9}}
parts: {head: {box: head, breaks_at: 5}}
auras: {mark: {modifiers: {max_health: 1}, on_end: [{cue: ended}]}}
areas: {pool: {circle: 9, seconds: 99}}
triggers:
  - {event: pulled, times: 1, do: [{cue: pulled}, {set: {key: n, value: 7}}, {apply: mark, who: all}, {area: pool}, {cue: late, after: 3}]}
  - {first: 3, do: [{cue: timer}]}
tree: {wait: 1})",
              Four());
  stage.Input("DAMAGE target_id: 'boss' amount: 5 part: 'head'");
  stage.Leave("bob");
  stage.Run(1).Place("boss", 900);
  stage.Run(9).Join("bob");
  const v1::Encounter view = stage.View();
  EXPECT_THAT(Cues(stage), ElementsAre("pulled"));
  EXPECT_THAT(view.hazards(), IsEmpty());
  EXPECT_EQ(view.variables().at("n"), 0);
  EXPECT_EQ(view.actors(0).parts(0).damage(), 0);
  for (const v1::Actor& actor : view.actors()) EXPECT_THAT(actor.auras(), IsEmpty()) << actor.actor_id();
  EXPECT_EQ(stage.Actor("bob").max_health(), 100000);
  stage.Damage("boss", 1);
  EXPECT_THAT(Cues(stage.Run(3)), ElementsAre("pulled", "pulled", "timer", "late"));
}

TEST(Effects, OneThatFeedsItselfEndsTheFightNamingItsLine) {
  for (const auto& [trigger, reason] :
       {std::pair("{event: healed, do: [{heal: 1}]}",
                  "TICK_TOO_COSTLY: tick 1 passed the limit of 4000000 units of work, at line 3 "),
        {"{event: healed, do: [{heal: 1}, {heal: 1}]}", "TOO_MANY_EFFECTS: at tick 1, line 3 "},
        {"{event: healed, do: [{each: 5000, do: [{cue: x, after: 9}]}]}",
         "TOO_MANY_EFFECTS: at tick 1, line 3 "},
        {"{event: healed, do: [{each: 1e6, do: [{each: 1e6, do: []}]}]}", "TICK_TOO_COSTLY"}}) {
    Arena arena(absl::StrCat("id: b\nboss: {health: 9}\ntriggers: [", trigger, "]\ntree: {wait: 1}"),
                At("ann", 0));
    Events events;
    arena.fight.Tick(events);
    Must(arena.fight.Apply(
        Parse<v1::Command>("kind: COMMAND_KIND_INPUTS inputs {kind: INPUT_KIND_HEAL target_id: 'ann'}"),
        events));
    EXPECT_EQ(arena.fight.status(), v1::ENCOUNTER_STATUS_ABANDONED);
    EXPECT_THAT(events.texts.back(), testing::StartsWith(reason));
    Must(Fight::Restore(arena.definition, arena.fight.Save()));
  }
}

TEST(Auras, ApplyingAgainRefreshesTheDurationButNotThePulseAndDifferentOnesMultiply) {
  Stage stage(R"(
auras:
  rot: {seconds: 3, every: 2, max_stacks: 2, do: [{damage: 100 * amount}]}
  weak: {modifiers: {damage_taken: 0.5}}
  frail: {max_stacks: 9, modifiers: {damage_taken: 0.1}}
triggers:
  - {first: 0, do: [{apply: weak, who: players}, {apply: frail, stacks: 2, who: players}]}
  - {every: 1.5, first: 0, times: 3, do: [{apply: rot, who: players}]})");
  EXPECT_THAT(stage.Run(9).Times(EVENT_KIND_DAMAGE), ElementsAre(2, 4, 6));
  EXPECT_THAT(stage.Blows(), Each("ann 360"));
  EXPECT_THAT(stage.Times(EVENT_KIND_AURA_REMOVED), ElementsAre(6));
}

TEST(Auras, AnUntargetablePlayerIsLostAndMissedAndASilencedBossCannotAttack) {
  Stage stage(R"(
players: {health: 1000, attacks: {hide: {targets: self, recovery: 1, do: [{apply: hidden}]}, hush: {reach: 900, recovery: 1, do: [{apply: hushed}]}}}
auras: {hidden: {seconds: 9, flags: [untargetable]}, hushed: {seconds: 9, flags: [silenced]}}
areas: {wave: {circle: 9000, do: [{damage: 1}]}}
attacks: {wave: {seconds: 1, do: [{area: wave, at: 0.5}]}}
tree: {services: [detect: {radius: 9000, interval: 0.1, tick_on_entry: true}], attack: wave})",
              OnFloor("ann", 200) + OnFloor("bob", 300));
  stage.Attack("ann", "hide");
  EXPECT_EQ(stage.Run(0.9).Actor("boss").target_id(), "bob");
  stage.Attack("bob", "hush");
  EXPECT_THAT(stage.Run(5).Blows(), ElementsAre("bob 1"));
}

TEST(Areas, HaveAHeightTravelAlongPointsAndBlockSight) {
  Stage stage(R"(
players: {health: 1000, attacks: {shot: {damage: 1, reach: 9000, recovery: 0.1}}}
points: {track: [[0, 0, 0], [1000, 0, 0], [1000, 1000, 0]], block: [1500, 0, 0]}
areas:
  roller: {circle: 50, height: 100, along: track, speed: 1000, do: [{damage: 1}]}
  ice: {circle: 100, seconds: 3, blocks_sight: true}
blasts: {frost: {damage: 2, radius: 9000, falloff: 0}}
triggers: [{first: 0, do: [{area: roller}, {area: ice, where: block}]}, {first: 2.5, do: [{area: frost}]}])",
              OnFloor("ann", 1000, 580) + OnFloor("bob", 2000) +
                  "players {player_id: 'cat' position {x: 500 z: 190}}");
  EXPECT_EQ(stage.Attack("bob", "shot"), "REFUSED OBSTRUCTED");
  EXPECT_THAT(stage.Run(3).Blows(), ElementsAre("ann 1", "ann 2", "cat 2"));
  EXPECT_THAT(stage.Times(EVENT_KIND_DAMAGE, "roller"), ElementsAre(1.5));
  EXPECT_EQ(stage.Attack("bob", "shot"), "ACCEPTED");
}

TEST(Points, TurnWithTheBossAndMayBeReplaced) {
  const std::string text =
      "points: {a: [100, 0, 0], b: [[1, 2, 3]]}\ntriggers: [{first: 0, do: [{cue: x, where: a}, {cue: x, "
      "where: b}]}]";
  const Stage stage(text,
                    OnFloor("ann", 0) + "boss_yaw: 90 points {name: 'b' positions {x: 5} positions {y: 6}}");
  EXPECT_THAT(stage.Spots(EVENT_KIND_CUE), ElementsAre("0,100", "5,0", "0,6"));
  for (const auto& [points, problem] :
       {std::pair("name: 'c' positions {}", "names \"c\", and the boss file has [a, b]"),
        {"name: 'a' positions {} positions {}", "which is one point"},
        {"name: 'b'", "at least one entry"}}) {
    EXPECT_THAT(Fight::Create(stage.definition, Parse<v1::Setup>(absl::StrCat("points {", points, "}")))
                    .status()
                    .ToString(),
                HasSubstr(problem));
  }
}

const char* const kShove =
    "triggers: [{first: 1, do: [{move: {to: 'around(it, 600, 0)', seconds: 1}, who: all}]}]";

TEST(ForcedMoves, CorrectAClientThatIgnoresOneButYieldToTheServer) {
  Stage stage(kShove, OnFloor("ann", 200) + OnFloor("bob", 200) + "player_inputs: true");
  EXPECT_EQ(stage.Run(1.5).Input("POSE position {x: 200 z: 88}", "ann"), "CORRECTED TOO_FAST");
  EXPECT_EQ(stage.Where("ann"), "500,0");
  stage.Move("bob", 250);
  EXPECT_EQ(stage.Run(0.6).Where("bob"), "250,0");
  EXPECT_EQ(stage.Walk("ann", -500), -60) << "it has banked nothing meanwhile";
  const v1::Event move = stage.All(EVENT_KIND_FORCED_MOVE).at(1);
  EXPECT_EQ(
      absl::StrCat(move.target_id(), " ", Stage::Spot(move.position()), " ", move.end_tick() - move.tick()),
      "ann 800,0 30");
}

TEST(ForcedMoves, AreOnlyAnnouncedForABossThatTheGameMoves) {
  Stage stage(kShove, OnFloor("ann", 200) + "external_movement: true");
  EXPECT_THAT(stage.Run(3).Spots(EVENT_KIND_FORCED_MOVE), ElementsAre("600,0", "800,0"));
  EXPECT_EQ(stage.Where("boss"), "0,0");
}

const char* const kLaggingHit = R"(
variables: {power: 10}
auras: {daze: {flags: [stunned]}}
areas: {wave: {circle: 900, do: [{damage: 1, dodgeable: false}, {damage: power * hits}, {apply: daze}]}}
triggers:
  - {first: 1, do: [{area: wave}, {set: {key: power, value: 99}, after: 0.05}]}
  - {event: damaged, if: amount > 1, do: [{cue: ouch}]})";

TEST(WaitingHits, KeepTheAmountOfTheirOwnTickAndADodgeSparesAllButTheUndodgeable) {
  Stage stage(kLaggingHit, OnFloor("ann", 200) + OnFloor("bob", 200));
  for (const char* id : {"ann", "bob"})
    stage.Input("POSE position {x: 200 z: 88} tick: 1 actor_id: '" + std::string(id) + "'");
  EXPECT_THAT(stage.Run(1.2).Blows(), ElementsAre("ann 1", "bob 1"));
  stage.fight = Must(Fight::Restore(stage.definition, stage.fight.Save()));
  EXPECT_EQ(stage.Input("DODGE actor_id: 'bob' tick: 30"), "ACCEPTED");
  EXPECT_THAT(stage.Run(1).Blows(), ElementsAre("ann 1", "bob 1", "ann 20"));
  EXPECT_THAT(stage.Targets(EVENT_KIND_AURA_APPLIED), ElementsAre("ann"));
  EXPECT_EQ(stage.All(EVENT_KIND_CUE).at(0).hit_tick(), 31);
}

TEST(WaitingHits, EachCountsAndAllComeBeforeTheirAreasOnPulse) {
  Stage stage(R"(
variables: {n: 0}
auras: {safe: {}}
areas:
  dome:
    circle: 900
    do: [{apply: safe}, {set: {key: n, value: n + 1}}]
    on_pulse: [{damage: n, who: {from: players, without: safe}}]
triggers: [{first: 1, do: [{area: dome}]}])",
              Four());
  for (const char* id : {"ann", "bob"})
    stage.Input("POSE position {x: 200 z: 88} tick: 1 actor_id: '" + std::string(id) + "'");
  stage.fight = Must(Fight::Restore(stage.definition, stage.Run(1.1).fight.Save()));
  EXPECT_THAT(stage.Run(1).Blows(), ElementsAre("cat 2", "dan 2"));
}

TEST(Hits, OneThatCannotBeDodgedRunsInOrderAndImmunityBlocksAHitOnce) {
  Stage stage(R"(
auras: {mark: {}, ward: {flags: [immune]}}
areas:
  sure: {circle: 250, dodgeable: false, do: [{apply: mark}, {damage: 10 * stacks(mark)}]}
  mixed: {circle: 250, do: [{damage: 5}, {apply: mark, dodgeable: false}]}
triggers: [{first: 1, do: [{area: sure}]}, {first: 2, do: [{apply: ward, who: players}, {area: mixed}]}])");
  EXPECT_THAT(stage.Run(3).Blows(), ElementsAre("ann 10"));
  EXPECT_THAT(stage.All(EVENT_KIND_BLOCKED), SizeIs(1));
}

TEST(Effects, AnAddThatVanishesDoesNoMore) {
  Stage stage(R"(
attacks: {fade: {seconds: 1, do: [despawn]}, boom: {seconds: 1, do: [{damage: 1}]}}
adds:
  imp: {health: 1, tree: {services: [detect: 900], sequence: [do: [despawn], attack: boom]}}
  wisp: {health: 1, tree: {services: [detect: 900], attack: fade}}
triggers: [{first: 0, do: [{summon: imp}, {summon: wisp}]}])");
  EXPECT_THAT(stage.Run(3).All(EVENT_KIND_DESPAWNED), SizeIs(2));
  EXPECT_THAT(stage.Blows(), IsEmpty());
}

TEST(Effects, ListsOfListsOfActorsAreBoundedToo) {
  std::string text = "selectors:\n  s0: players\n";
  for (int level = 1; level < 40; ++level)
    absl::StrAppend(&text, "  s", level, ": [s", level - 1, ", s", level - 1, "]\n");
  for (const char* trigger : {"{first: 0, do: [{damage: 1, who: s39}]}", "{event: pulled, of: s39, do: []}"})
    EXPECT_EQ(Stage(absl::StrCat(text, "triggers: [", trigger, "]")).fight.status(),
              v1::ENCOUNTER_STATUS_ABANDONED);
}

TEST(Effects, ManyCostlyInputsInOneCallAreRefusedRatherThanEndTheFight) {
  Stage stage("triggers: [{event: healed, do: [{each: 150000, do: []}]}]");
  std::string call = "kind: COMMAND_KIND_INPUTS";
  for (int input = 0; input < 4; ++input) call += " inputs {kind: INPUT_KIND_HEAL target_id: 'ann'}";
  const Outcome outcome = stage.Apply(call);
  EXPECT_EQ(outcome.verdicts.at(2).reason(), "");
  EXPECT_THAT(outcome.verdicts.at(3).reason(), testing::StartsWith("CALL_TOO_COSTLY"));
  EXPECT_FALSE(stage.fight.over());
}

TEST(Auras, AnExpressionForSpeedFollowsWhatItReadsAndTheDeadAreKnownByTheAurasThatTheyHad) {
  Stage stage(R"(
auras: {limp: {modifiers: {speed: subject.health - 1}}}
triggers:
  - {first: 0, do: [{apply: limp, who: players}]}
  - {first: 2, do: [{revive: true, who: {from: players, dead: true, with: limp}}]})");
  stage.Run(1).Damage("ann", 50'000);
  EXPECT_EQ(stage.Tick().Actor("ann").speed(), 300);
  stage.Damage("ann", 50'000);
  EXPECT_EQ(stage.Run(1).Actor("ann").speed(), 600);
  EXPECT_THAT(stage.All(EVENT_KIND_REVIVED), SizeIs(1));
}

TEST(Triggers, EveryFilterSeesOneWhoHasJustDied) {
  Stage stage(R"(
selectors: {near: {from: [players, adds], within: 500}}
triggers:
  - {event: died, of: target, do: [{cue: target}]}
  - {event: died, of: near, do: [{cue: near}]}
  - {event: damaged, of: {from: near, except: target}, do: [{cue: other}]})",
              Four());
  for (const char* id : {"dan", "bob", "ann"}) stage.Damage(id, 1e6);
  EXPECT_THAT(stage.Targets(EVENT_KIND_CUE, "target"), SizeIs(1));
  EXPECT_THAT(stage.Targets(EVENT_KIND_CUE, "near"), SizeIs(2));
  EXPECT_THAT(stage.Targets(EVENT_KIND_CUE, "other"), SizeIs(1));
}

TEST(Areas, ANamedSelectorMeasuresFromTheCentreToo) {
  Stage stage(R"(
selectors: {close: {from: players, within: 350}}
areas: {pool: {circle: 9000, affects: close, do: [{damage: 1}]}}
triggers: [{first: 1, do: [{area: pool, where: {from: players, by: farthest, count: 1}}, {damage: 2, who: close}]}])",
              Four());
  EXPECT_THAT(stage.Run(2).Blows(), UnorderedElementsAre("dan 1", "ann 2", "bob 2"));
}

TEST(Effects, DamageThatIsNotScaledIgnoresAuras) {
  Stage stage(R"(
auras: {rage: {modifiers: {damage_dealt: 1}}}
triggers: [{first: 1, do: [{apply: rage}, {damage: 5, who: players}, {damage: 5, scaled: false, who: players}]}])");
  EXPECT_THAT(stage.Run(2).Blows(), ElementsAre("ann 10", "ann 5"));
}

TEST(Trees, ACooldownHasAFirstTimeAndARange) {
  Stage stage(R"(
attacks: {cast: {seconds: 1}}
tree:
  services: [detect: {radius: 500, interval: 0.1}]
  selector: [{decorators: [cooldown: {min: 4, max: 8, first: 10, aborts: lower_priority}], attack: cast}, wait: 999])",
              OnFloor("ann", 900));
  stage.Run(19.95).Move("ann", 200);
  EXPECT_EQ(stage.Run(200).Times(EVENT_KIND_ACTION_STARTED).at(0), 30);
  EXPECT_THAT(stage.Gaps(EVENT_KIND_ACTION_STARTED),
              AllOf(Each(Between(5, 9)), Contains(Le(6)), Contains(Ge(8))));
}

}  // namespace
}  // namespace lairkeep::combat::test
