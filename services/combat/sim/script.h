// A boss file's effects, and the auras, areas, triggers and parts that hold them, compiled.
// docs/boss-effects.md says what each setting means.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "combat/sim/events.h"
#include "combat/sim/formula.h"
#include "combat/sim/outline.h"
#include "combat/tree/program.h"

namespace lairkeep::combat::sim {

// Among the definition's effects.
using EffectList = tree::Range;

enum class Verb : uint8_t {
  kDamage,
  kHeal,
  kRevive,
  kApply,
  kRemove,
  kArea,
  kMove,
  kThreat,
  kSummon,
  kDespawn,
  kSet,
  kInterrupt,
  kCue,
  kPhase,
  kEndFight,
  kLet,
  kEach,
};

// The ways of a verb that has several.
enum class Manner : uint8_t {
  kUsual,  // Adds stacks or threat, moves to a place, sets a key.
  kExact,  // Sets stacks or threat, or deals damage that nothing scales.
  kScale,
  kTaunt,
  kToward,
  kAwayFrom,
  kVariable,
  kOnOwnFloor,  // The adds stand as high as their summoner, wherever the place is.
};

struct Effect {
  Verb verb = Verb::kDamage;
  Manner manner = Manner::kUsual;
  std::optional<bool> dodgeable;  // If not given, it is as its list is.
  int32_t line = 0;
  // The aura, set of auras, area, creature, key, variable, phase, status or name that the verb is about.
  int32_t index = kNone;
  Formula who = kNone;
  Formula condition = kNone;
  Formula after = kNone;
  int32_t at_tick = kNone;  // Of its attack.
  Formula amount = kNone;   // Also stacks, a count of adds, or the value to set, name or go through.
  Formula seconds = kNone;
  Formula distance = kNone;
  Formula where = kNone;
  Formula other = kNone;  // What an area faces, or whose threat changes.
  int32_t max_alive = 0;
  int32_t entry_name = kNone;  // kEach: the name of each entry. `index` is that of its number.
  Texts name;
  Texts cues;
  TagSet tags = 0;
  EffectList body;
};

enum class Quantity : uint8_t {
  kDamageDealt,
  kDamageTaken,
  kHealingTaken,
  kSpeed,
  kMaxHealth,
  kThreat,
  kRecovery,
};

struct Modifier {
  Quantity quantity = Quantity::kDamageDealt;
  TagSet tags = 0;  // 0 for any.
  Formula fraction = kNone;
};

// The bits of Body::flags. Auras give all but the last.
enum Flag : uint8_t {
  kUntargetable = 1,
  kImmune = 2,
  kStunned = 4,
  kRooted = 8,
  kSilenced = 16,
  kCarried = 32,  // By a forced move.
};

struct Aura {
  Texts name;
  int32_t line = 0;
  int32_t max_stacks = 1;
  Formula seconds = kNone;
  Formula every = kNone;
  uint8_t flags = 0;
  std::vector<Modifier> modifiers;
  bool varies =
      false;  // An expression gives its speed or full health, which are then worked out at each tick.
  EffectList on_start;
  EffectList pulse;
  EffectList on_full;
  EffectList on_end;
  EffectList on_death;
};

struct Falloff {
  float base_damage = 0;
  float minimum_damage = 0;
  float inner_radius = 0;
  float radius = 0;
  float exponent = 0;
};

// A blast is an area whose outline is a sphere.
struct Area {
  Texts name;
  Texts cues;
  TagSet tags = 0;
  int32_t line = 0;
  Outline outline;
  Falloff falloff;  // A blast's. Its base damage comes from `damage`.
  Formula damage = kNone;
  bool scaled = true;  // A blast's, by the phase's damage scale.
  Formula delay = kNone;
  Formula seconds = kNone;
  int32_t every_ticks = 0;
  float height = 0;
  float yaw = 0;
  Vec3 offset;
  float grow_to = 0;
  float turn_rate = 0;
  float speed = 0;
  int32_t along = kNone;  // Named points.
  int32_t max_hits = 0;
  bool follows = false;
  bool blocks_sight = false;
  bool detached = false;
  bool dodgeable = true;
  Formula affects = kNone;
  std::optional<v1::AreaHint> hint;
  EffectList effects;
  EffectList on_pulse;

  bool is_blast() const { return outline.kind == v1::SHAPE_KIND_UNSPECIFIED; }
  bool lasts() const { return seconds != kNone || along != kNone; }
  // It hits whomever it comes to touch, each once, rather than in pulses.
  bool is_continuous() const { return lasts() && every_ticks == 0; }
  bool is_projectile() const { return speed > 0 && along == kNone; }
  bool moves() const { return follows || speed > 0; }
  // Whether the way that it faces makes a difference.
  bool is_oriented() const { return !outline.is_round() || is_projectile() || offset != Vec3{}; }
};

enum class Happening : uint8_t {
  kPulled,
  kSpawned,
  kDamaged,
  kHealed,
  kDied,
  kDodged,
  kBlocked,
  kAttacked,
  kItemUsed,
  kInterrupted,
  kPartBroken,
  kTimer,
};

struct Trigger {
  Happening happening = Happening::kTimer;
  int32_t line = 0;
  Formula first = kNone;
  Formula every = kNone;
  Formula cooldown = kNone;
  int32_t times = 0;  // 0 for any number.
  Formula of = kNone;
  Formula source = kNone;
  Texts names;
  TagSet tags = 0;
  int32_t part = kNone;
  Formula condition = kNone;
  EffectList effects;
};

struct Part {
  struct Share {
    TagSet tag = 0;
    float share = 0;
  };

  Texts name;
  int32_t box = 0;
  std::vector<Share> shares;
  float other_share = 1;
  float breaks_at = 0;   // 0 for never.
  TagSet broken_by = 0;  // 0 for any damage.
};

struct NamedPoints {
  std::string name;
  bool is_list = false;
  std::vector<Vec3> points;  // From the floor under the boss's home, at yaw 0.
};

struct Variable {
  std::string name;
  float initial = 0;
};

}  // namespace lairkeep::combat::sim
