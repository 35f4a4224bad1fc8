#include <algorithm>
#include <ranges>

#include "absl/strings/str_cat.h"
#include "combat/sim/actors.h"
#include "combat/sim/attacks.h"
#include "combat/sim/brain.h"
#include "combat/sim/convert.h"
#include "combat/sim/describe.h"
#include "combat/sim/motion.h"
#include "combat/sim/portable_math.h"
#include "combat/sim/prefetch.h"
#include "combat/sim/stride.h"
#include "combat/sim/sweep.h"

namespace lairkeep::combat::sim {
namespace {

struct Animation {
  Texts name;
  int32_t end_tick = 0;
};

Animation AnimationOf(const State& state, const Ai& ai) {
  if (ai.interlude_end_tick != 0) return {InterludeOf(state, ai).animation, ai.interlude_end_tick};
  if (ai.attack_node != kNone) {
    const Attack& attack = AttackOf(state, ai);
    return {attack.animation, ai.attack_start_tick + attack.ticks};
  }
  return ai.motion_node == kNone ? Animation{} : Animation{TaskAt(state, ai, ai.motion_node).animation};
}

Animation AnimationOf(const State& state, const Player& player) {
  const PlayerRules& rules = state.definition->players;
  if (!player.alive()) return {};
  if (state.tick < player.dodge_end_tick) return {rules.dodge_animation, player.dodge_end_tick};
  if (player.attack == kNone || state.tick >= player.attack_ready_tick) return {};
  return {rules.attacks[player.attack].name, player.attack_ready_tick};
}

void DescribeBody(const State& state, const Body& body, Animation animation, Detail detail,
                  v1::Actor& actor) {
  actor.set_actor_id(NameOf(state, body.id));
  Fill(body.position, *actor.mutable_position());
  actor.set_health(static_cast<float>(body.health));
  actor.set_action(state.definition->Text(animation.name));
  actor.set_dodging(state.tick < body.dodge_end_tick);
  if (detail == Detail::kPoses) return;
  const Shape shape = ShapeOf(state, body.id);
  actor.set_max_health(body.max_health);
  actor.set_radius(shape.radius);
  actor.set_half_height(shape.half_height);
  actor.set_action_end_tick(animation.end_tick);
  for (const HeldAura& held : body.auras) {
    v1::Aura& aura = *actor.add_auras();
    aura.set_name(state.definition->Text(state.definition->auras[held.aura].name));
    aura.set_stacks(held.stacks);
    aura.set_end_tick(held.end_tick == tree::kNever ? 0 : held.end_tick);
    aura.set_caster_id(NameOf(state, held.caster));
  }
  actor.set_untargetable(body.is(kUntargetable));
  actor.set_immune(body.is(kImmune));
  actor.set_stunned(body.is(kStunned));
  actor.set_rooted(body.is(kRooted));
  actor.set_silenced(body.is(kSilenced));
}

void DescribeBox(const Definition& definition, const Ai& ai, int32_t index, v1::HitBox& box) {
  const Capsule capsule = Wield({ai.position, ai.forward}, definition.hit_boxes[index]);
  box.set_name(definition.Text(definition.hit_boxes[index].name));
  Fill(capsule.start, *box.mutable_start());
  Fill(capsule.end, *box.mutable_end());
  box.set_radius(capsule.radius);
}

void DescribeParts(const State& state, const Ai& boss, v1::Actor& actor) {
  const Definition& definition = *state.definition;
  for (size_t index = 0; index < definition.parts.size(); ++index) {
    v1::Part& part = *actor.add_parts();
    part.set_name(definition.Text(definition.parts[index].name));
    DescribeBox(definition, boss, definition.parts[index].box, *part.mutable_box());
    part.set_damage(state.script.part_damage[index]);
    part.set_breaks_at(definition.parts[index].breaks_at);
  }
}

void DescribeStrikes(const State& state, const Ai& ai, v1::Actor& actor) {
  const Definition& definition = *state.definition;
  const int32_t elapsed = state.tick - ai.attack_start_tick;
  DescribeTags(definition, AttackOf(state, ai).tags, *actor.mutable_action_tags());
  for (const Strike& strike : AttackOf(state, ai).strikes) {
    if (strike.box != kNone && elapsed >= strike.from_tick && elapsed < strike.to_tick)
      DescribeBox(definition, ai, strike.box, *actor.add_hit_boxes());
    // A blast with a delay shows as a hazard instead.
    if (elapsed + 1 >= strike.to_tick ||
        (strike.box == kNone && definition.areas[strike.blast].delay != kNone))
      continue;
    const int32_t hit_tick = ai.attack_start_tick + std::max(strike.from_tick, elapsed + 1);
    if (actor.next_hit_tick() != 0 && actor.next_hit_tick() <= hit_tick) continue;
    actor.set_next_hit_tick(hit_tick);
    actor.set_next_hit_reach(strike.box != kNone ? definition.hit_boxes[strike.box].reach
                                                 : definition.areas[strike.blast].falloff.radius);
  }
}

std::string KeyText(const State& state, const Key& key, float value) {
  if (key.type == KeyType::kBool) return value != 0 ? "true" : "false";
  if (key.type == KeyType::kActor) return NameOf(state, static_cast<ActorId>(value));
  return key.type == KeyType::kEnum ? key.values[static_cast<size_t>(value)] : absl::StrCat(value);
}

void DescribeMind(const State& state, const Ai& ai, v1::Actor& actor) {
  const Creature& creature = CreatureOf(state, ai);
  tree::ForEachActive(creature.tree, ai.memory, [&](int32_t index) {
    v1::TreeNode& node = *actor.add_active_path();
    node.set_index(index);
    node.set_kind(creature.labels[index].kind);
    node.set_name(creature.labels[index].name);
    node.set_line(creature.labels[index].line);
  });
  const std::vector<Key>& keys = state.definition->keys;
  for (size_t key = 0; key < keys.size(); ++key) {
    (*actor.mutable_blackboard())[keys[key].name] = KeyText(state, keys[key], ai.memory.blackboard[key]);
  }
  if (ai.motion_node != kNone) {
    for (const Vec3 corner : ai.route.corners | std::views::reverse) Fill(corner, *actor.add_route());
  }
  std::vector<std::pair<float, ActorId>> ranking;
  for (const Player& player : state.players) {
    const float threat = ai.standings[PlayerIndex(player.id)].threat;
    if (player.present && threat > 0) ranking.emplace_back(-threat, player.id);
  }
  std::ranges::sort(ranking);
  for (const auto& [negated, id] : ranking) {
    v1::Threat& entry = *actor.add_threat();
    entry.set_actor_id(NameOf(state, id));
    entry.set_amount(-negated);
  }
}

void DescribeAi(const State& state, const Ai& ai, Detail detail, v1::Actor& actor) {
  DescribeBody(state, ai, AnimationOf(state, ai), detail, actor);
  actor.set_yaw(YawOf(ai.forward));
  if (detail == Detail::kPoses) return;
  actor.set_kind(ai.id == kBossActor ? v1::ACTOR_KIND_BOSS : v1::ACTOR_KIND_ADD);
  actor.set_name(state.definition->Text(CreatureOf(state, ai).name));
  actor.set_target_id(NameOf(state, ActorAt(ai, kTargetKey)));
  actor.set_speed(SpeedOf(state, ai));
  actor.set_returning(state.returning);
  if (ai.attack_node != kNone) DescribeStrikes(state, ai, actor);
  if (ai.id == kBossActor) DescribeParts(state, ai, actor);
  if (detail == Detail::kFull) DescribeMind(state, ai, actor);
}

void DescribePlayer(const State& state, const Player& player, Detail detail, v1::Actor& actor) {
  DescribeBody(state, player, AnimationOf(state, player), detail, actor);
  actor.set_yaw(player.yaw);
  if (detail == Detail::kPoses) return;
  actor.set_kind(v1::ACTOR_KIND_PLAYER);
  actor.set_attack_ready_tick(player.attack_ready_tick);
  actor.set_dodge_ready_tick(player.dodge_ready_tick);
  actor.set_item_ready_tick(player.item_ready_tick);
  actor.set_speed(SpeedOf(state, player));
  const Definition& definition = *state.definition;
  const Character& character = state.characters[PlayerIndex(player.id)];
  actor.set_class_id(definition.Text(ClassOf(state, player.id).name));
  for (size_t index = 0; index < character.ready_ticks.size(); ++index) {
    if (character.ready_ticks[index] <= state.tick) continue;
    v1::Cooldown& cooldown = *actor.add_cooldowns();
    cooldown.set_name(definition.Text(definition.players.cooldowns[index]));
    cooldown.set_ready_tick(character.ready_ticks[index]);
  }
  for (size_t index = 0; index < character.stats.size() && detail == Detail::kFull; ++index)
    (*actor.mutable_stats())[definition.stats[index]] = character.stats[index];
}

}  // namespace

void DescribeActors(const State& state, Detail detail,
                    google::protobuf::RepeatedPtrField<v1::Actor>& actors) {
  PrefetchAll(state.identities, state.characters);
  for (const Ai& ai : state.ais) DescribeAi(state, ai, detail, *actors.Add());
  for (const Player& player : state.players) {
    if (player.present) DescribePlayer(state, player, detail, *actors.Add());
  }
}

}  // namespace lairkeep::combat::sim
