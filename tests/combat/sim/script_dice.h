// Random lists of effects, and the auras, areas, triggers and abilities that hold them.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "combat/tree/random.h"

namespace lairkeep::combat::test {

// Its texts name things that property_test.cc declares. Each list starts only auras and areas of a lower
// level than its own, so that few fights run away.
class ScriptDice {
 public:
  static constexpr int kLevels = 4;

  explicit ScriptDice(uint64_t seed) : random_{seed} {}

  int Below(size_t limit) { return static_cast<int>(random_.Between(0, static_cast<int64_t>(limit) - 1)); }
  std::string Any(const std::vector<const char*>& choices) { return choices[Below(choices.size())]; }

  // Fills each hole in turn: @N is a number, @B a condition, @W actors, @P a place, @S seconds, @L a list,
  // and @# a lower level.
  std::string Fill(const std::string& text, int level = kLevels, int depth = 2) {
    std::string filled;
    for (size_t at = 0; at < text.size(); ++at)
      filled += text[at] == '@' ? Hole(text[++at], level, depth) : text.substr(at, 1);
    return filled;
  }

  // Each aura's hooks begin with a cue, so that they can be counted.
  std::string Auras() {
    std::string text = "auras:\n";
    for (int level = 0; level < kLevels; ++level) {
      const auto hook = [&](const char* cue) {
        return absl::StrCat("[{cue: ", cue, level, ", who: subject}, ", Effect(level, 1), "]");
      };
      const std::string start = hook("+a");
      const std::string end = hook("-a");
      const std::string death = hook("-a");
      absl::StrAppend(&text, "  a", level, ": {tags: [magic], max_stacks: 3, on_start: ", start,
                      ", on_end: ", end, ", on_death: ", death);
      for (const auto& choices : std::vector<std::vector<const char*>>{
               {"", ", seconds: @S", ", seconds: 0.4"},
               {"", ", every: @S, do: @L", ", on_full: @L"},
               {"", "", "", ", flags: [stunned]", ", flags: [immune]", ", flags: [untargetable]",
                ", flags: [rooted, silenced]"},
               {"", ", modifiers: {damage_dealt: 0.5, speed: -0.4, recovery: 1}",
                ", modifiers: {max_health: -0.3, threat: 2}",
                ", modifiers: {damage_taken: {fire: -0.5}, healing_taken: 'subject.stats.luck / 0.001', "
                "max_health: 'self.hp * 1e9'}"}})
        text += Fill(Any(choices), level, 1);
      text += "}\n";
    }
    return text;
  }

  std::string Areas() {
    std::string text = "areas:\n";
    for (int level = 0; level < kLevels; ++level) {
      absl::StrAppend(&text, "  z", level, ": {");
      for (const auto& choices : std::vector<std::vector<const char*>>{
               {"circle: 600", "ring: [100, 900]", "cone: [1500, 70]", "box: [1e7, 300]",
                "capsule: [800, 200], offset: [50, 9, 0]"},
               {"", "", ", delay: @S", ", height: 90"},
               {"", ", follows: true", ", seconds: 0.5, every: 0.2, grow_to: 1200",
                ", seconds: @S, speed: 3000, max_hits: 1",
                ", seconds: 0.6, turn_rate: 700, follows: true, blocks_sight: true",
                ", seconds: 0.3, detached: true"},
               {"", "", ", dodgeable: false", ", affects: {from: all, within: 2000}",
                ", affects: {from: players, dead: true}"},
               {", do: @L", ", do: [{damage: 90 / hits}]", ", do: @L, on_pulse: @L"}})
        text += Fill(Any(choices), level, 1);
      text += "}\n";
    }
    return text + "  roller: {circle: 300, along: spots, speed: 5000, do: [{damage: 9}]}\n";
  }

  std::string Triggers(int count) {
    std::vector<std::string> triggers(static_cast<size_t>(count));
    for (std::string& trigger : triggers) {
      const std::string event =
          Any({"pulled", "spawned", "damaged", "damaged, tag: fire", "healed", "died", "died, of: adds",
               "dodged", "blocked", "attacked", "item_used", "interrupted", "part_broken"});
      trigger =
          Fill(Below(3) == 0
                   ? Any({"{every: 0.7, first: @S, do: @L}",
                          "{every: {min: 0.3, max: 1}, if: '@B', times: 5, do: @L}"})
                   : "{event: " + event +
                         Any({", cooldown: 0.5", ", cooldown: 0.2, source: @W", ", times: 3"}) + ", do: @L}");
    }
    return "[" + absl::StrJoin(triggers, ", ") + "]";
  }

 private:
  std::string Hole(char kind, int level, int depth) {
    const auto one_of = [&](const std::vector<const char*>& plain, const std::vector<const char*>& nested) {
      return Fill(Any(depth <= 0 || Below(2) == 0 ? plain : nested), level, depth - 1);
    };
    switch (kind) {
      case 'N':
        return one_of(
            {"0", "3", "40", "1e12", "-7", "total", "time", "subject.hp", "self.stats.luck", "boss.height",
             "count(players)", "stacks(subject, magic)", "threat(subject)", "subject.damage_dealt",
             "boss.count"},
            {"@N * @N", "(@N) / (@N)", "@N - @N", "(@N) % (@N)", "random(@N, @N)", "floor(max(@N, @N))",
             "distance(@P, @P)", "angle(@P, @P)", "if(@B, @N, @N)", "1e12 * 1e12 * 1e12 * 1e12 * @N"});
      case 'B':
        return one_of({"true", "subject.alive", "target", "broken(arm)", "phase >= two",
                       "subject.class == mage", "not self.attacking"},
                      {"@N < @N", "@B or @B", "not (@B and @B)", "@N != @N"});
      case 'W':
        return one_of({"self", "subject", "subject", "target", "players", "adds.imp", "boss", "weakest",
                       "[self, prey]"},
                      {"{from: all, by: random, count: 2}", "{from: players, dead: true}",
                       "{from: players, by: threat, skip: 1}",
                       "{from: all, of: '@P', within: '0 + @N', in_sight: true, by: nearest}",
                       "{from: weakest, without: magic, except: subject, if: 'it.health < 1 or @B'}"});
      case 'P':
        return one_of({"self", "subject", "home", "target.position", "edge"},
                      {"spots[@N]", "around(@P, @N, @N)", "around(@P, 99, 0, @N)"});
      case 'S':
        return Any({"0.1", "0.5", "{min: 0.05, max: 1}", "'min(random(0, 2), total)'"});
      case '#':
        return absl::StrCat(Below(static_cast<size_t>(level)));
      default: {
        std::vector<std::string> effects(1 + static_cast<size_t>(Below(3)));
        for (std::string& effect : effects) effect = Effect(level, depth);
        return "[" + absl::StrJoin(effects, ", ") + "]";
      }
    }
  }

  std::string Effect(int level, int depth) {
    if (depth > 0 && Below(8) == 0) {
      return Fill(Any({"{each: @W, as: one, do: [{let: {spot: one.position, n: '0 + @N'}}, {move: spot, "
                       "after: 0.1}, {heal: n}]}",
                       "{each: spots, do: @L}", "{each: 2, after: @S, do: @L}"}),
                  level, depth - 1);
    }
    std::string effect = Any({"damage: 'min(@N, 60)'",
                              "damage: 30, tags: [fire], dodgeable: true",
                              "damage: 200",
                              "heal: '0 + @N'",
                              "revive: true",
                              "remove: magic",
                              "remove: a1, stacks: 1",
                              "move: {to: '@P'}",
                              "move: {to: '@P', seconds: @S}",
                              "move: {away_from: '@P', distance: '0 + @N', seconds: @S}",
                              "move: {toward: '@P'}",
                              "threat: taunt",
                              "threat: {scale: '0 + @N', against: adds}",
                              "threat: '0 + @N'",
                              "summon: {add: imp, where: '@P', max_alive: 3}",
                              "despawn: true",
                              "set: {key: total, value: '0 + @N'}",
                              "set: {key: prey, value: @W}",
                              "set: {key: flag, value: '@B'}",
                              "interrupt: true",
                              "cue: boom",
                              "phase: four",
                              "end_fight: victory, dodgeable: false, if: 'time > 7'"});
    if (level > 0 && Below(2) == 0) {
      effect = Any({"apply: a@#", "apply: a@#, stacks: 2", "apply: a@#, set_stacks: '0 + @N', seconds: @S",
                    "area: z@#, where: self", "area: z@#, where: @W", "area: z@#, toward: '@P'", "area: soon",
                    "area: roller"});
    }
    if (Below(2) == 0) {
      effect += ", who: @W";
    } else if (effect.starts_with("damage")) {
      effect += ", who: subject";
    }
    if (Below(5) == 0) effect += ", after: @S";
    if (Below(5) == 0 && !effect.starts_with("end_fight")) effect += ", if: '@B'";
    return "{" + Fill(effect, level, 2) + "}";
  }

  tree::Random random_;
};

}  // namespace lairkeep::combat::test
