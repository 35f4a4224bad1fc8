#include "combat/sim/attacks.h"

#include "combat/sim/actors.h"
#include "combat/sim/damage.h"

namespace lairkeep::combat::sim {
namespace {

void SwingBox(World& world, Ai& ai, const Attack& attack, size_t strike) {
  if (!world.work.Spend(world.state.players.size(), {ai.creature, ai.attack_node})) return;
  // Hit boxes come before blasts among the strikes.
  static_assert(kMaxHitsPerAttack <= 8 * sizeof(Standing::struck));
  const auto bit = static_cast<uint16_t>(1 << strike);
  const HitBox& box = world.definition.hit_boxes[attack.strikes[strike].box];
  const Capsule weapon = Wield(ai, box);
  const Shape shape = world.definition.players.shape;
  const float near = box.reach + shape.half_height;
  for (Player& player : world.state.players) {
    const Vec3 offset = player.position - ai.position;
    if (!player.fighting() || Dot(offset, offset) > near * near) continue;
    uint16_t& struck = ai.standings[PlayerIndex(player.id)].struck;
    if ((struck & bit) != 0 || !Touch(weapon, shape.At(player.position))) continue;
    world.work.Charge(world.state.obstacles.size());
    if (Shielded(world.state.obstacles, ai.position, player.position)) continue;
    struck |= bit;
    const float damage = attack.strikes[strike].damage * PhaseOf(world.state, ai).damage_scale;
    Hurt(world, player, {ai.id, attack.name, attack.cues, damage});
  }
}

void Land(World& world, const Hazard& hazard) {
  if (!world.work.Spend(world.state.players.size(), {.blast = hazard.blast})) return;
  const Blast& blast = world.definition.blasts[hazard.blast];
  world.Emit({.kind = v1::EVENT_KIND_BLAST,
              .actor = hazard.causer,
              .name = blast.name,
              .position = hazard.position,
              .radius = blast.falloff.radius});
  for (Player& player : world.state.players) {
    if (!player.fighting() || !InBlast(world, player, hazard.position, blast.falloff.radius)) continue;
    const float damage = RadialDamage(blast.falloff, Distance(hazard.position, player.position));
    Hurt(world, player, {hazard.causer, blast.name, blast.cues, damage * hazard.scale});
  }
}

}  // namespace

tree::Status StartAttack(World& world, Ai& ai, int32_t node) {
  if (ai.attack_node != kNone) return tree::Status::kFailed;
  ai.attack_node = node;
  ai.attack_start_tick = world.state.tick;
  world.work.Charge(ai.standings.size());
  for (Standing& standing : ai.standings) standing.struck = 0;
  const Attack& attack = AttackOf(world.state, ai);
  world.Emit({.kind = v1::EVENT_KIND_ACTION_STARTED,
              .actor = ai.id,
              .target = ActorAt(ai, kTargetKey),
              .name = attack.animation,
              .position = ai.position,
              .end_tick = world.state.tick + attack.ticks});
  return tree::Status::kRunning;
}

void StopAttack(World& world, Ai& ai, bool interrupted) {
  world.Emit({.kind = v1::EVENT_KIND_ACTION_ENDED,
              .actor = ai.id,
              .name = AttackOf(world.state, ai).animation,
              .position = ai.position,
              .interrupted = interrupted});
  ai.attack_node = kNone;
}

const Attack& AttackOf(const State& state, const Ai& ai) {
  return state.definition->attacks[TaskAt(state, ai, ai.attack_node).attack];
}

void RunLunge(World& world, Ai& ai) {
  const Lunge& lunge = AttackOf(world.state, ai).lunge;
  const int32_t elapsed = world.state.tick - ai.attack_start_tick;
  if (elapsed < lunge.from_tick || elapsed >= lunge.to_tick || world.state.external_movement) return;
  ai.position =
      Slide(world.state.obstacles, CreatureOf(world.state, ai).shape, ai.position, ai.forward * lunge.step);
}

void RunStrikes(World& world, Ai& ai) {
  const Attack& attack = AttackOf(world.state, ai);
  const int32_t elapsed = world.state.tick - ai.attack_start_tick;
  for (size_t index = 0; index < attack.strikes.size(); ++index) {
    const Strike& strike = attack.strikes[index];
    if (elapsed < strike.from_tick || elapsed >= strike.to_tick) continue;
    if (strike.box != kNone) {
      SwingBox(world, ai, attack, index);
    } else {
      SpawnHazard(world, ai, strike.blast, strike.where);
    }
  }
}

Capsule Wield(const Ai& ai, const HitBox& box) {
  return {ai.position + Rotate(box.capsule.start, ai.forward),
          ai.position + Rotate(box.capsule.end, ai.forward), box.capsule.radius};
}

void SpawnHazard(World& world, const Ai& ai, int32_t blast, Place where) {
  State& state = world.state;
  std::optional<Vec3> position = PositionOf(state, ai, where);
  if (!position || state.hazards.size() == kMaxHazards) return;
  const ActorId target = where >= 0 ? ActorAt(ai, where) : kNobody;
  if (target != kNobody) position->z -= ShapeOf(state, target).half_height;

  const Blast& spec = world.definition.blasts[blast];
  const int32_t land_tick = state.tick + spec.delay_ticks;
  state.hazards.push_back(
      {blast, ai.id, *position, land_tick, spec.scaled ? PhaseOf(state, ai).damage_scale : 1});
  if (spec.delay_ticks == 0) return;
  world.Emit({.kind = v1::EVENT_KIND_TELEGRAPH,
              .actor = ai.id,
              .target = target,
              .name = spec.name,
              .position = *position,
              .radius = spec.falloff.radius,
              .end_tick = land_tick});
}

void LandHazards(World& world) {
  const auto due = [&](const Hazard& hazard) { return hazard.land_tick <= world.state.tick; };
  for (const Hazard& hazard : world.state.hazards) {
    if (due(hazard)) Land(world, hazard);
  }
  std::erase_if(world.state.hazards, due);
}

}  // namespace lairkeep::combat::sim
