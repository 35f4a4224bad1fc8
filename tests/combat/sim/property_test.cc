// Random valid bosses under random commands. Each seed is a case, and a failure names it.
#include <cmath>
#include <cstdlib>
#include <map>
#include <set>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "combat/sim/replay.h"
#include "tests/combat/sim/common.h"
#include "tests/combat/sim/script_dice.h"

namespace lairkeep::combat::test {
namespace {

const char* const kParts = R"(
id: random
boss: {health: 900, leash: 2500, intro: 0.1}
wipe_after: 2
players:
  health: 900
  dodge: {do: @L}
  attacks:
    cut: {damage: [40, '90 + self.stats.luck'], reach: 900, recovery: 0.1, tags: [fire]}
    hex: {reach: 9000, recovery: 0.4, cooldown: 0.5, do: [{damage: 5, at: 0.3}, {each: 1, do: @L}]}
    aid: {targets: allies, reach: 9000, recovery: 0.1, do: @L}
  items: {potion: {heal: 99}, bomb: {if: time > 1, own_cooldown: 1, do: @L}}
  classes: {mage: {stats: {luck: 2}}, knight: {health: 2000, threat: 3}}
loot: {guaranteed: [{item: gold, quantity: [1, 9], if: '@B or true'}], party: {guaranteed: [item: gem]}}
phases:
  - {name: two, at_health: 0.6, pause: 0.2, damage_scale: 2, do: @L}
  - {name: three, after: 5, speed_scale: 3}
  - {name: four, after: 500, speed_scale: 3, pause: 0.1}
blackboard: {flag: bool, count: number, prey: actor, side: [ahead, left, right]}
variables: {total: 1}
points: {edge: [1e7, -1e7, 0], spots: [[300, 0, 0], [-500, 90, 200], [0, 0, 0]]}
selectors: {weakest: {from: all, by: lowest_health, count: 2}}
hit_boxes: {arm: {start: [0, 0, 0], end: [300, 0, 0], radius: 150}}
parts: {arm: {box: arm, takes: {fire: 2}, breaks_at: 100}}
blasts: {now: {damage: 50, radius: 400, falloff: 0.3, do: @L}, soon: {damage: 80, radius: 300, delay: 0.3}}
attacks:
  jab: {seconds: 0.2, hits: [{box: arm, damage: 60, do: @L}], lunge: {distance: 90}, track: 0.1}
  slam: {seconds: 0.5, blasts: [{blast: now, at: 0.1}, {blast: soon, where: prey}], do: [{area: z1, at: 0.2}, {each: 1, do: @L}]}
)";

class Dice : public ScriptDice {
 public:
  using ScriptDice::ScriptDice;

  std::string Boss() {
    std::string text = Fill(kParts);
    text += Auras();
    text += Areas();
    text += "triggers: " + Triggers(8);
    text += "\nsubtrees: {shared: " + Node(1, false, false);
    text += "}\nadds: {imp: {health: 60, intro: 0.1, triggers: " + Triggers(2);
    text += ", tree: " + Node(2, false, true);
    return text + "}}\ntree: {services: [detect: {radius: 4000, interval: 0.2}], selector: [" +
           Node(3, true, true) + ", attack: jab]}";
  }

  std::string Command() {
    std::string command = Any(
        {"JOIN player {player_id: '@P' inventory_id: 'bag' class_id: 'knight' stats {key: 'luck' value: @X}}",
         "LEAVE player_id: '@P'", "ITEM_CONSUMED use_id: @S", "ITEM_REFUSED use_id: @S", "PAUSE", "RESUME",
         "RESUME", "RESUME",
         "RADIAL_DAMAGE radial_damage {base_damage: 70 radius: 600 falloff: @S origin {x: @X}}"});
    if (Below(3) != 0) {
      command = absl::StrCat(
          "INPUTS inputs {actor_id: '@A' kind: INPUT_KIND_",
          Any({"POSE position {x: @X y: 40} yaw: @X", "POSE position {x: @X}", "DODGE", "DODGE tick: @S",
               "POSE tick: 1", "ATTACK name: 'cut' target_id: '@T'", "USE_ITEM item_id: 'potion'",
               "USE_ITEM item_id: 'bomb'", "ATTACK name: 'cut' part: 'arm'",
               "ATTACK name: 'hex' target_id: '@T'", "ATTACK name: 'aid' target_id: '@P'",
               "DAMAGE target_id: '@T' amount: @Se2", "HEAL target_id: '@T' amount: 99",
               "REVIVE target_id: '@P'", "SET_BLACKBOARD name: '@K' amount: @S target_id: '@T'"}),
          "}");
    }
    const auto actor = [&] { return Any({"ann", "bob", "cat", "boss", "boss", "boss/imp-1", "boss/imp-3"}); };
    return "kind: COMMAND_KIND_" +
           absl::StrReplaceAll(command,
                               {{"@P", Any({"ann", "bob", "cat"})},
                                {"@A", actor()},
                                {"@T", actor()},
                                {"@S", absl::StrCat(Below(4))},
                                {"@K", Any({"flag", "count", "prey", "side", "target"})},
                                {"@X", Any({"0", "0", "1e-30", "150", "-320", "1100", "1e7", "-1e7"})}});
  }

 private:
  std::string Node(int depth, bool under_selector, bool may_use_subtree) {
    std::string node = Body(depth, may_use_subtree);
    const std::string aborts =
        under_selector ? Any({"none", "self", "lower_priority", "both"}) : Any({"none", "self"});
    const std::string condition =
        Any({"blackboard: {key: flag, invert: true",
             "blackboard: {key: count, less_than: 3, notify: value_change", "blackboard: {key: prey",
             "blackboard: {key: side, not_equals: left", "in_range: {max: 500", "cone: {half_angle: 80",
             "cooldown: {seconds: 0.4", "reachable: {of: prey", "in_sight: {of: target",
             "if: {condition: 'total > 2 or stacks(magic) > 0'", "in_range: {max: 400, of: weakest",
             "cooldown: {min: 0.1, max: 0.5, first: 1"});
    std::vector<std::string> decorators;
    if (Below(3) == 0) decorators.push_back(absl::StrCat(condition, ", aborts: ", aborts, "}"));
    if (Below(3) == 0)
      decorators.push_back(Any({"loop: 2", "loop", "time_limit: 0.3", "chance: 0.6",
                                "if: 'random(0, 1) < 0.7'", "force_success"}));
    const std::string service = Any(
        {"", "", "", "", "speed: 1500", "speed: 0", "detect: {key: prey, radius: 900, by: threat}",
         "detect: {radius: 2000, by: nearest, interval: 0.1}", "distance: {key: count, to: prey}",
         "direction: side", "distance: {key: flag, at_least: 400, interval: 0.1, deviation: 0.1}",
         "random_roll: {key: count, max: 4, interval: 0.1}", "spawn_hazard: {blast: soon, interval: 0.2}"});
    return absl::StrCat("{", node, ", decorators: [", absl::StrJoin(decorators, ", "), "], services: [",
                        service, "]}");
  }

  std::string Body(int depth, bool may_use_subtree) {
    if (may_use_subtree && Below(10) == 0) return "subtree: shared";
    if (depth == 0 || Below(5) == 0) {
      return Fill(Any({"do: @L", "do: @L", "wait: @S", "move_to: {to: 'spots[total]', fly: true, timeout: 1}",
                       "wait: {seconds: 0.1, deviation: 0.1}", "attack: jab", "attack: slam",
                       "move_to: {timeout: 1, animation: run}", "move_to: home",
                       "turn_to: {to: prey, animation: spin}", "summon: {add: imp, count: 2, max_alive: 3}",
                       "set: {key: flag, value: true}", "set: {key: count}", "set: {key: prey, from: target}",
                       "set: {key: target}"}));
    }
    const std::string kind = Any({"selector", "sequence", "random", "simple_parallel"});
    std::vector<std::string> children(2 + Below(2));
    for (std::string& child : children) child = Node(depth - 1, kind == "selector", may_use_subtree);
    if (kind != "simple_parallel") return absl::StrCat(kind, ": [", absl::StrJoin(children, ", "), "]");
    return absl::StrCat(kind, ": {finish: ", Any({"immediate", "delayed"}), ", main: ", children[0],
                        ", background: ", children[1], "}");
  }
};

void ExpectSoundEvents(const Arena& arena) {
  std::map<std::string, int> open;  // By actor and animation.
  int64_t sequence = 0;
  for (const v1::Event& event : arena.events) {
    ASSERT_EQ(event.sequence(), ++sequence);
    const v1::Vector& at = event.position();
    ASSERT_TRUE(std::isfinite(event.amount() + event.health() + event.radius() + at.x() + at.y() + at.z()));
    const int change =
        int{event.kind() == EVENT_KIND_ACTION_STARTED} - int{event.kind() == EVENT_KIND_ACTION_ENDED};
    if (change == 0 || !event.actor_id().starts_with("boss")) continue;
    const int count = open[event.actor_id() + " " + event.name()] += change;
    ASSERT_TRUE(count == 0 || count == 1) << event.ShortDebugString();
  }
  for (const auto& [action, count] : open) EXPECT_EQ(count, 0) << action;
  EXPECT_EQ(arena.events.rbegin()->kind(), EVENT_KIND_ENDED);
}

// What the events have started and not ended is what the view shows.
class Ledger {
 public:
  void Check(const Arena& arena) {
    for (; read_ < arena.events.size(); ++read_) Read(arena.events[read_]);
    if (arena.fight.over()) return;
    const v1::Encounter view = arena.View();
    std::set<int32_t> areas;
    for (const v1::Hazard& hazard : view.hazards()) areas.insert(hazard.area_id());
    ASSERT_EQ(areas, areas_);
    std::set<std::string> auras;
    std::set<std::string> present;
    for (const v1::Actor& actor : view.actors()) {
      present.insert(actor.actor_id());
      ASSERT_TRUE(std::isfinite(actor.max_health() + actor.speed()) && actor.health() <= actor.max_health());
      for (const v1::Aura& aura : actor.auras()) auras.insert(actor.actor_id() + " " + aura.name());
    }
    // A player who has left keeps its auras.
    const auto shown = [&](std::set<std::string> held) {
      std::erase_if(held, [&](const std::string& each) {
        return !each.starts_with("boss") && !present.contains(each.substr(0, 3));
      });
      return held;
    };
    ASSERT_EQ(shown(announced_), auras);
    ASSERT_EQ(shown(hooked_), auras);
  }

 private:
  void Read(const v1::Event& event) {
    const v1::EventKind kind = event.kind();
    if (kind == EVENT_KIND_RESET) areas_ = {}, announced_ = hooked_ = {};
    if (kind == EVENT_KIND_TELEGRAPH || kind == EVENT_KIND_AREA_STARTED) areas_.insert(event.area_id());
    if (kind == EVENT_KIND_BLAST) areas_.erase(event.area_id());
    if (kind == EVENT_KIND_AURA_APPLIED) announced_.insert(event.target_id() + " " + event.name());
    const bool hook = kind == EVENT_KIND_CUE && event.name() != "boom";
    const std::string held = event.target_id() + " " + event.name().substr(hook ? 1 : 0);
    bool paired = true;
    if (kind == EVENT_KIND_AREA_ENDED) paired = areas_.erase(event.area_id()) == 1;
    if (kind == EVENT_KIND_AURA_REMOVED) paired = announced_.erase(held) == 1;
    if (hook) paired = event.name()[0] == '+' ? hooked_.insert(held).second : hooked_.erase(held) == 1;
    EXPECT_TRUE(paired) << event.ShortDebugString();
  }

  int read_ = 0;
  std::set<int32_t> areas_;
  std::set<std::string> announced_;
  std::set<std::string> hooked_;
};

TEST(AnyBoss, KeepsItsPromisesUnderAnyCommands) {
  std::map<v1::EventKind, int> seen;
  const char* const more = std::getenv("LAIRKEEP_TEST_BOSSES");
  for (uint64_t seed = 1; seed <= (more == nullptr ? 120 : std::stoull(more)); ++seed) {
    Dice dice(seed);
    const std::string boss = dice.Boss();
    SCOPED_TRACE(absl::StrCat("seed ", seed, boss));
    Arena arena(boss, absl::StrCat(At("ann", 0), At("bob", 700, 90), Wall(400, 420), "seed: ", seed,
                                   " external_movement: ", seed % 4 == 0));
    Arena twin = arena;
    Ledger ledger;
    for (int step = 0; step < 100; ++step) {
      // Restoring also checks that every number of the state is finite and within its range.
      if (step % 3 == 0) twin.fight = Must(Fight::Restore(twin.definition, twin.fight.Save()));
      const auto command = Parse<v1::Command>(dice.Command());
      ASSERT_EQ(arena.Try(command).status(), twin.Try(command).status());
      const int ticks = dice.Below(7);
      arena.Tick(ticks);
      twin.Tick(ticks);
      ledger.Check(arena);
      ASSERT_FALSE(HasFailure());
    }
    ASSERT_TRUE(Bytes(arena.events) + arena.fight.Save() == Bytes(twin.events) + twin.fight.Save());
    if (!arena.fight.over()) arena.Apply("kind: COMMAND_KIND_END");
    ExpectSoundEvents(arena);
    EXPECT_EQ(arena.Actor("boss").speed(),
              arena.View().phase() == "three" || arena.View().phase() == "four" ? 900 : 300);
    ASSERT_EQ(Must(Replay(arena.definition, arena.Recording())).divergence, "");
    for (const v1::Event& event : arena.events) ++seen[event.kind()];
  }
  EXPECT_THAT(seen, SizeIs(v1::EventKind_MAX)) << "some kind of event never happened";
}

}  // namespace
}  // namespace lairkeep::combat::test
