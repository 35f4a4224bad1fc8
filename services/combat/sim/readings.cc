#include "combat/sim/readings.h"

#include "combat/sim/actors.h"
#include "combat/sim/remains.h"

namespace lairkeep::combat::sim {
namespace {

float ReadPlayer(const State& state, const Term& term, const Player& player) {
  const Character& character = state.characters[PlayerIndex(player.id)];
  switch (term.op) {
    case Op::kStat:
      return character.stats[term.index];
    case Op::kClass:
      return static_cast<float>(character.player_class);
    case Op::kPresent:
      return player.present ? 1 : 0;
    case Op::kAttacking:
      return player.attack != kNone && state.tick < player.attack_ready_tick ? 1 : 0;
    case Op::kDamageDealt:
      return character.damage_dealt;
    case Op::kDamageTaken:
      return character.damage_taken;
    case Op::kHealingDone:
      return character.healing_done;
    default:
      return 0;
  }
}

float ReadAi(const Term& term, const Ai& ai) {
  if (term.op == Op::kKey || term.op == Op::kOwnKey) return ai.memory.blackboard[term.index];
  if (term.op == Op::kClass) return kNone;
  return term.op == Op::kPresent || (term.op == Op::kAttacking && ai.attack_node != kNone) ? 1 : 0;
}

}  // namespace

float Read(World& world, const Term& term, ActorId id) {
  const State& state = world.state;
  if (term.op == Op::kStacks) return static_cast<float>(StacksOf(world, AurasOf(state, id), term.index));
  const Body* body = FindBody(state, term.op == Op::kOwnKey && IsPlayer(id) ? kBossActor : id);
  if (body == nullptr) return term.op == Op::kClass ? kNone : 0;
  switch (term.op) {
    case Op::kHealth:
      return static_cast<float>(body->health / body->max_health);
    case Op::kHp:
      return static_cast<float>(body->health);
    case Op::kMaxHp:
      return body->max_health;
    case Op::kHeight: {
      const Ai& boss = state.ais.front();
      return FigureOf(state, *body).feet() - Figure{boss.home, CreatureOf(state, boss).shape}.feet();
    }
    case Op::kAlive:
      return body->alive() ? 1 : 0;
    case Op::kDodging:
      return state.tick < body->dodge_end_tick ? 1 : 0;
    default:
      return IsPlayer(body->id) ? ReadPlayer(state, term, static_cast<const Player&>(*body))
                                : ReadAi(term, static_cast<const Ai&>(*body));
  }
}

float ThreatOf(const State& state, ActorId player, ActorId holder) {
  const Ai* ai = FindAi(state, IsPlayer(holder) ? kBossActor : holder);
  return ai == nullptr || !IsPlayer(player) ? 0 : ai->standings[PlayerIndex(player)].threat;
}

int32_t StacksOf(World& world, std::span<const HeldAura> auras, int32_t aura_set) {
  world.work.Charge(auras.size() / 4);
  int32_t stacks = 0;
  for (const HeldAura& held : auras)
    stacks += world.definition.aura_sets[aura_set][held.aura] ? held.stacks : 0;
  return stacks;
}

}  // namespace lairkeep::combat::sim
