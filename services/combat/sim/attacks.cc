#include "combat/sim/attacks.h"

#include "combat/sim/actors.h"
#include "combat/sim/areas.h"
#include "combat/sim/effects.h"
#include "combat/sim/evaluator.h"
#include "combat/sim/hits.h"
#include "combat/sim/motion.h"
#include "combat/sim/senses.h"
#include "combat/sim/sight.h"
#include "combat/sim/sweep.h"
#include "combat/sim/triggers.h"
#include "combat/sim/verbs.h"

namespace lairkeep::combat::sim {
namespace {

int32_t AttackTickOf(const World& world, const Ai& ai) {
  return world.definition.uses.interrupts ? ai.attack_start_tick : 0;
}

void SwingBox(World& world, Ai& ai, int32_t attack, size_t index) {
  if (!world.work.Spend(world.state.players.size(), {ai.creature, ai.attack_node})) return;
  // Hit boxes come before blasts among the strikes.
  static_assert(kMaxHitsPerAttack <= 8 * sizeof(Standing::struck));
  const auto bit = static_cast<uint16_t>(1 << index);
  const Strike& strike = world.definition.attacks[attack].strikes[index];
  const HitBox& box = world.definition.hit_boxes[strike.box];
  const State& state = world.state;
  const Pose pose{ai.position, ai.forward};
  const Pose before = state.rules.sweeps_hit_boxes() ? ai.swept : pose;
  for (const Player& player : state.players) {
    uint16_t& struck = ai.standings[PlayerIndex(player.id)].struck;
    if (!player.exposed() || (struck & bit) != 0) continue;
    const Figure victim{player.position, world.definition.players.shape};
    const std::optional<Vec3> contact = FirstContact(box, before, pose, victim, world.work);
    if (!contact) continue;
    world.work.Charge(state.obstacles.size());
    if (!HasSight(world, {*contact, CreatureOf(state, ai).shape}, victim)) continue;
    struck |= bit;
    Hit hit{.tick = state.tick, .causer = ai.id, .attack = attack};
    if (strike.damage != kNone)
      hit.damage = AmountOf(world, strike.damage, ai.id, player.id) * PhaseOf(state, ai).damage_scale;
    const Scope scope{.self = ai.id, .subject = player.id, .attack_tick = AttackTickOf(world, ai)};
    DealHit(world, std::move(hit), {box.effects, strike.effects}, scope, /*dodgeable=*/true);
  }
}

// A player's attack is under way until its last `at`.
void InterruptPlayer(World& world, Player& player, ActorId causer, TagSet tags) {
  if (player.attack == kNone) return;
  const PlayerAttack& attack = world.definition.players.attacks[player.attack];
  if ((tags != 0 && (tags & attack.tags) == 0) || !CancelMoments(world, player.id)) return;
  player.attack = kNone;
  world.Emit({.kind = v1::EVENT_KIND_ACTION_ENDED,
              .actor = player.id,
              .name = attack.name,
              .position = player.position,
              .interrupted = true});
  Fire(world, {Happening::kInterrupted, player.id, causer, attack.name, 0, attack.tags});
}

}  // namespace

tree::Status StartAttack(World& world, Ai& ai, int32_t node) {
  if (ai.attack_node != kNone || ai.is(kStunned) || ai.is(kSilenced)) return tree::Status::kFailed;
  ai.attack_node = node;
  ai.attack_start_tick = world.state.tick;
  ai.swept = {ai.position, ai.forward};
  world.work.Charge(ai.standings.size());
  for (Standing& standing : ai.standings) standing.struck = 0;
  const Attack& attack = AttackOf(world.state, ai);
  world.Emit({.kind = v1::EVENT_KIND_ACTION_STARTED,
              .actor = ai.id,
              .target = ActorAt(ai, kTargetKey),
              .name = attack.animation,
              .position = ai.position,
              .end_tick = world.state.tick + attack.ticks});
  world.Mark({Note::Kind::kAttackStarted, TaskAt(world.state, ai, node).attack});
  Fire(world, {Happening::kAttacked, ai.id, ai.id, attack.name, 0, attack.tags});
  if (attack.effects.count > 0) {
    RunEffects(world, attack.effects,
               {.self = ai.id, .subject = ActorAt(ai, kTargetKey), .attack_tick = AttackTickOf(world, ai)});
  }
  // Its own effects may have interrupted it.
  return ai.attack_node == node ? tree::Status::kRunning : tree::Status::kFailed;
}

void StopAttack(World& world, Ai& ai, bool interrupted) {
  world.Emit({.kind = v1::EVENT_KIND_ACTION_ENDED,
              .actor = ai.id,
              .name = AttackOf(world.state, ai).animation,
              .position = ai.position,
              .interrupted = interrupted});
  ai.attack_node = kNone;
  if (interrupted) CancelMoments(world, ai.id);
}

void Interrupt(World& world, Body& victim, ActorId causer, TagSet tags) {
  if (IsPlayer(victim.id)) return InterruptPlayer(world, static_cast<Player&>(victim), causer, tags);
  Ai& ai = static_cast<Ai&>(victim);
  if (ai.attack_node == kNone) return;
  const Attack& attack = AttackOf(world.state, ai);
  if (tags != 0 && (tags & attack.tags) == 0) return;
  world.Mark({Note::Kind::kAttackInterrupted, TaskAt(world.state, ai, ai.attack_node).attack});
  tree::FinishTask(ai.memory, ai.attack_node, /*succeeded=*/false);
  StopAttack(world, ai, /*interrupted=*/true);
  CancelAreas(world, ai);
  Fire(world, {Happening::kInterrupted, ai.id, causer, attack.name, 0, attack.tags});
}

const Attack& AttackOf(const State& state, const Ai& ai) {
  return state.definition->attacks[TaskAt(state, ai, ai.attack_node).attack];
}

void TrackAndLunge(World& world, Ai& ai) {
  const Attack& attack = AttackOf(world.state, ai);
  const Lunge& lunge = attack.lunge;
  const int32_t elapsed = world.state.tick - ai.attack_start_tick;
  if (elapsed >= attack.track_from_tick && elapsed < attack.track_to_tick) {
    if (const std::optional<Figure> target = FigureAt(world, ai, kTargetKey))
      TurnTowards(ai, CreatureOf(world.state, ai).turn, target->centre);
  }
  if (elapsed < lunge.from_tick || elapsed >= lunge.to_tick || world.state.external_movement || ai.held())
    return;
  const Shape shape = CreatureOf(world.state, ai).shape;
  Displace(world.state, ai, Slide(world.state.obstacles, shape, ai.position, ai.forward * lunge.step),
           world.state.tick);
}

void RunStrikes(World& world, Ai& ai) {
  const int32_t which = TaskAt(world.state, ai, ai.attack_node).attack;
  const Attack& attack = world.definition.attacks[which];
  const int32_t elapsed = world.state.tick - ai.attack_start_tick;
  // A hit's effects may interrupt or kill the attacker.
  for (size_t index = 0; index < attack.strikes.size() && ai.attack_node != kNone && ai.alive(); ++index) {
    const Strike& strike = attack.strikes[index];
    if (elapsed < strike.from_tick || elapsed >= strike.to_tick) continue;
    if (strike.box != kNone) {
      SwingBox(world, ai, which, index);
    } else {
      StartBlast(world, ai, strike.blast, strike.where, AttackTickOf(world, ai));
    }
  }
  ai.swept = {ai.position, ai.forward};
}

}  // namespace lairkeep::combat::sim
