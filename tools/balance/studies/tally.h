// What happened in one fight, or in many, as sums.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "combat/sim/definition.h"

namespace lairkeep::combat::balance {

// A game server may label each blow as it likes. Labels beyond this many are counted as kOtherAttacks.
inline constexpr size_t kMaxAttackNames = 1'024;
inline constexpr char kOtherAttacks[] = "(others)";
inline constexpr char kPartySuffix[] = " (for the party)";  // After the id of an item of loot.
inline constexpr char kUnnamedAttack[] = "(unnamed)";

struct AttackTally {
  double damage = 0;  // By the rule, even where the victim had less health.
  int64_t hits = 0;
  int64_t dodged = 0;  // Or blocked.
  int64_t kills = 0;
};

struct LootTally {
  int64_t drops = 0;  // Players who got any.
  double quantity = 0;
};

// Of an area that has a hint, or of an attack.
struct MechanicTally {
  int64_t times = 0;
  int64_t failures = 0;  // For an attack: the times that it was not interrupted.
};

// Of one kind of actor that found no way to walk.
struct StuckTally {
  int64_t fights = 0;
  // The first time, in the first such fight.
  int32_t tick = 0;
  Vec3 position;
};

struct NodeTally {
  int64_t runs = 0;
  int64_t fights = 0;  // In which it ran at all.
};

struct Tally {
  // Of no fight. It lists, at 0, everything that the boss's side can hurt with and every item of loot.
  explicit Tally(const Definition& definition);

  // Counts a step of a single fight. Nodes are counted if `events` wants node runs.
  void Count(const Definition& definition, const Events& events);

  void CountStuck(const std::string& who, int32_t tick, Vec3 position);

  // Both are of one definition.
  void Add(const Tally& other);

  double DamageTaken() const;

  int64_t deaths = 0;  // Of players.
  int64_t items_used = 0;
  int64_t resets = 0;
  std::map<std::string, AttackTally> taken;            // By players, by the attack's name.
  std::map<std::string, AttackTally> dealt;            // By players, to the boss and its adds.
  std::map<std::string, AttackTally> dealt_by_others;  // To those, by the game server or by an AI actor.
  std::map<std::string, double> healing;               // By players, to players.
  std::map<std::string, LootTally> loot;
  std::vector<MechanicTally> areas;
  std::vector<MechanicTally> attacks;
  std::map<std::string, StuckTally> stuck;
  std::vector<int64_t> phases;                // For each, the fights that entered it.
  std::vector<std::vector<NodeTally>> nodes;  // By creature, then by node.

 private:
  void CountNote(const Definition& definition, const Note& note);

  std::set<int32_t> failed_areas_;  // Their ids, in a single fight.
};

}  // namespace lairkeep::combat::balance
