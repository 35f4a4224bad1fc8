// Finding and naming the actors of a fight.
#pragma once

#include <cstddef>
#include <string>

#include "absl/strings/string_view.h"
#include "combat/sim/limits.h"
#include "combat/sim/state.h"

namespace lairkeep::combat::sim {

inline constexpr char kBossName[] = "boss";
inline constexpr char kAddPrefix[] = "boss/";

inline bool IsPlayer(ActorId id) { return id > 0; }
inline size_t PlayerIndex(ActorId id) { return static_cast<size_t>(id - 1); }

// An add's id holds its kind, so that events can name it after it is gone. `serial` counts from 1.
constexpr ActorId AddId(int32_t serial, int32_t creature) { return -(serial * kMaxCreatures + creature); }
inline constexpr ActorId kLastAddId = AddId(kMaxSummons, kMaxCreatures - 1);
inline int32_t CreatureIndex(ActorId id) { return id == kBossActor ? 0 : -id % kMaxCreatures; }
static_assert(AddId(kMaxSummons + 1, 0) > -(1 << 24), "A blackboard's float must hold any id exactly.");

// Whether the value is nobody's id, or one that this fight may have given.
bool MayBeActor(const State& state, float value);

// Players are on one side, and AI actors on the other.
inline bool AreEnemies(ActorId a, ActorId b) { return IsPlayer(a) != IsPlayer(b); }

inline bool IsPresent(const Body& body) {
  return !IsPlayer(body.id) || static_cast<const Player&>(body).present;
}

// The AI actors and then the players, dead or gone too.
template <typename AnyState, typename Visit>
void ForEachBody(AnyState& state, Visit visit) {
  for (auto& ai : state.ais) visit(ai);
  for (auto& player : state.players) visit(player);
}

inline const PlayerClass& ClassOf(const State& state, ActorId player) {
  const PlayerRules& rules = state.definition->players;
  return rules.classes.empty() ? rules.plain
                               : rules.classes[state.characters[PlayerIndex(player)].player_class];
}

inline const Creature& CreatureOf(const State& state, const Ai& ai) {
  return state.definition->creatures[ai.creature];
}

inline const Task& TaskAt(const State& state, const Ai& ai, int32_t node) {
  return state.definition->tasks[CreatureOf(state, ai).tree.nodes[node].task];
}

// The phase that scales this actor. Adds are always in the first, which scales nothing.
inline const Phase& PhaseOf(const State& state, const Ai& ai) {
  return state.definition->phases[ai.id == kBossActor ? state.phase : 0];
}

inline ActorId ActorAt(const Ai& ai, int32_t key) { return static_cast<ActorId>(ai.memory.blackboard[key]); }

inline Shape ShapeOf(const State& state, ActorId id) {
  return IsPlayer(id) ? state.definition->players.shape
                      : state.definition->creatures[CreatureIndex(id)].shape;
}

inline Figure FigureOf(const State& state, const Body& body) {
  return {body.position, ShapeOf(state, body.id)};
}

// As the fight's rules measure them.
inline float RangeBetween(const State& state, const Figure& a, const Figure& b) {
  return state.rules.minds_capsules() ? Range(a, b) : Distance(a.centre, b.centre);
}
inline bool CanSee(const State& state, const Figure& from, const Figure& to) {
  if (state.obstacles.empty()) return true;
  return state.rules.minds_capsules() ? InSight(state.obstacles, from, to)
                                      : !Shielded(state.obstacles, from.centre, to.centre);
}

// The id that the API uses; empty for nobody.
std::string NameOf(const State& state, ActorId id);
std::string AiNameOf(const Definition& definition, ActorId id);

// Whether the id is one of those that are kept for AI actors.
bool IsAiName(absl::string_view name);

// Makes `player_names` anew from `identities`.
void IndexPlayers(State& state);

// The player with this id, even one that has left; or nobody.
inline ActorId PlayerNamed(const State& state, absl::string_view name) {
  return state.player_names.Find(name);
}

// The actor with this id that is in the fight now, dead or alive; or nobody.
ActorId ActorNamed(const State& state, absl::string_view name);

// Null for nobody, and for an add that is gone.
const Ai* FindAi(const State& state, ActorId id);
Ai* FindAi(State& state, ActorId id);
const Body* FindBody(const State& state, ActorId id);
Body* FindBody(State& state, ActorId id);

}  // namespace lairkeep::combat::sim
