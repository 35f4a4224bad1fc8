// What a boss file's effects leave in a fight. A field that is added here also goes into save.proto,
// save_script.cc, script_soundness.cc and hash.cc.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "combat/sim/script.h"
#include "combat/tree/memory.h"

namespace lairkeep::combat::sim {

// What the words of a list of effects stand for.
struct Scope {
  ActorId self = kNobody;
  ActorId subject = kNobody;
  ActorId source = kNobody;
  int32_t attack_tick = 0;  // When the attack of `self` that this comes of started; 0 if it comes of none.
  Vec3 here;
  float hits = 0;
  float amount = 0;
  std::array<Vec3, kMaxNames> names{};  // A place, or else a value in x.
};

// One effect on one actor or at one place, with everything worked out. Its verb says which fields count.
struct Step {
  int32_t effect = 0;
  Scope scope;
  bool waits = false;  // Nothing is worked out yet: the effect is to run in `ticks`.
  ActorId who = kNobody;
  ActorId other = kNobody;  // Whom an area faces, or whose threat changes.
  float amount = 0;
  int32_t ticks = 0;  // A duration, an area's delay, a count of adds, or the seed of a `set`'s rolls.
  Vec3 place;
  Vec3 aim;  // From an area's place, the way that it faces.
};

// A hit by an attack's box, or else by an area, or else by the one effect of its steps.
struct Hit {
  int32_t tick = 0;
  ActorId causer = kNobody;
  int32_t attack = kNone;
  int32_t area = kNone;
  int32_t area_id = 0;
  std::optional<float> damage;  // Besides that of the steps.
  std::vector<Step> steps;
};

struct Delayed {
  int32_t tick = 0;
  int32_t effect = 0;
  Scope scope;
  int32_t count = 0;  // If it is a whole list, from `effect` on.
};

struct HeldAura {
  int32_t aura = 0;
  ActorId caster = kNobody;
  int32_t stacks = 0;
  int32_t end_tick = tree::kNever;
  int32_t pulse_tick = tree::kNever;
};

// A blast or an area, from its telegraph to its end.
struct Hazard {
  int32_t area = 0;
  ActorId causer = kNobody;
  Vec3 position;
  int32_t land_tick = 0;
  float scale = 1;
  int32_t id = 0;
  int32_t start_tick = 0;
  ActorId target = kNobody;  // The actor that it was started on.
  int32_t attack_tick = 0;   // As in Scope, while an interrupt would cancel it.
  int32_t end_tick = 0;      // Of one that lasts.
  int32_t pulse_tick = 0;    // Its next, once it has landed.
  ActorId toward = kNobody;
  float yaw = 0;    // Before its own turning.
  float climb = 0;  // For each centimetre that it flies.
  int32_t hits = 0;
  bool done = false;            // To be removed. None is, between ticks.
  std::vector<ActorId> struck;  // By a continuous one.
};

struct Timer {
  int32_t tick = 0;  // When a timer fires next, or 0 for never; when an event's trigger is ready again.
  int32_t firings = 0;
};

struct ForcedMove {
  ActorId actor = kNobody;
  Vec3 goal;
  int32_t start_tick = 0;
  int32_t end_tick = 0;
};

// How an actor was when it died or vanished. An add's is kept for as long as an effect names it.
struct Remains {
  ActorId id = kNobody;
  Vec3 position;
  Vec3 forward;
  std::vector<HeldAura> auras;
};

// What is seldom read of a player.
struct Character {
  int32_t player_class = 0;
  std::vector<float> stats;          // One for each of the definition's.
  std::vector<int32_t> ready_ticks;  // One for each of the definition's cooldowns.
  // Since the last reset, and counted only if the boss file reads one of them.
  float damage_dealt = 0;
  float damage_taken = 0;
  float healing_done = 0;
};

struct ScriptState {
  Vec3 facing;  // The boss's at the start, which points are relative to. Set only if the file has a formula.
  std::vector<std::vector<Vec3>> points;
  std::vector<float> variables;
  std::vector<float> part_damage;
  std::vector<Delayed> delayed;  // In the order that they were put off.
  std::vector<ForcedMove> moves;
  std::vector<Remains> remains;
};

}  // namespace lairkeep::combat::sim
