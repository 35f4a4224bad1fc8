// A boss file's expressions and selectors, compiled. content/ has checked their types.
#pragma once

#include <bitset>
#include <cstdint>
#include <optional>

#include "combat/sim/limits.h"

namespace lairkeep::combat::sim {

inline constexpr int32_t kNone = -1;

// The index of an expression's outermost term among the definition's; or kNone.
using Formula = int32_t;

// The first four are held as a float. An actor will do for a place or for a list of actors, and such a list
// stands for its first where one actor is wanted.
enum class Type : uint8_t { kNumber, kBool, kEnum, kActor, kActors, kPlace, kPoints };

enum class Op : uint8_t {
  // With no operand.
  kConstant,
  kVariable,
  kNamed,  // By `let` or `each`.
  kPhase,
  kTime,
  kHits,
  kAmount,
  kBroken,
  kSelf,
  kSubject,
  kSource,
  kIt,
  kHere,
  kSelect,
  // Of the actor `a`.
  kKey,
  kOwnKey,  // Likewise, but a player stands for the boss.
  kHealth,
  kHp,
  kMaxHp,
  kStat,
  kClass,
  kHeight,
  kAlive,
  kPresent,
  kAttacking,
  kDodging,
  kDamageDealt,
  kDamageTaken,
  kHealingDone,
  kStacks,
  kHome,
  kPosition,
  // On numbers.
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kRemainder,
  kLess,
  kAtMost,
  kEqual,
  kMin,
  kMax,
  kRandom,
  kFloor,
  kAbs,
  // The rest.
  kNot,
  kAnd,
  kOr,
  kIf,
  kCount,
  kThreat,
  kDistance,
  kAngle,
  kPoint,  // Entry `a` of a named list of points, or the whole list.
  kAround,
  kUnion,
};

struct Term {
  Op op = Op::kConstant;
  Type type = Type::kNumber;
  int32_t index = 0;  // Of the variable, name, key, stat, part, set of auras, points or selector.
  Formula a = kNone;
  Formula b = kNone;
  Formula c = kNone;
  Formula d = kNone;
  float value = 0;  // kConstant.
};

using AuraSet = std::bitset<kMaxListEntries>;
using ClassSet = std::bitset<kMaxListEntries>;

enum class Pool : uint8_t { kAll, kPlayers, kAdds, kGiven };
enum class Order : uint8_t { kArrival, kRandom, kNearest, kFarthest, kThreat, kLowestHealth, kHighestHealth };

struct Selector {
  Pool pool = Pool::kAll;
  int32_t creature = kNone;  // kAdds: only this kind.
  Formula given = kNone;     // kGiven.
  Formula of = kNone;        // Given whenever anything is measured from it.
  Formula within = kNone;
  Formula beyond = kNone;
  Formula except = kNone;
  Formula condition = kNone;
  int32_t with = kNone;  // This and the next are sets of auras.
  int32_t without = kNone;
  std::optional<ClassSet> classes;
  std::optional<bool> in_sight;
  bool dead = false;
  Order order = Order::kArrival;
  Formula skip = kNone;
  Formula count = kNone;

  // Whether it takes or leaves each actor without a look at the others.
  bool is_filter() const { return skip == kNone && count == kNone; }
};

}  // namespace lairkeep::combat::sim
