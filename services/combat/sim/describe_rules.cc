#include "combat/sim/describe.h"
#include "combat/sim/evaluator.h"

namespace lairkeep::combat::sim {
namespace {

// Enough of what a list does for a bot or a tooltip.
void DescribeEffects(const Definition& definition, EffectList list, v1::PlayerAttack& message) {
  for (const Effect& effect : definition.EffectsOf(list)) {
    if (effect.verb == Verb::kHeal)
      message.set_heal(message.heal() + NominalValue(definition, effect.amount));
    if (effect.verb == Verb::kRevive) message.set_revives(true);
    if (effect.verb == Verb::kThreat && effect.manner == Manner::kTaunt) message.set_taunts(true);
    if (effect.verb == Verb::kApply)
      message.add_applies(definition.Text(definition.auras[effect.index].name));
    if (effect.verb == Verb::kEach) DescribeEffects(definition, effect.body, message);
    if (effect.verb == Verb::kInterrupt) {
      message.set_interrupts(true);
      DescribeTags(definition, effect.tags, *message.mutable_interrupted_tags());
    }
    for (size_t aura = 0; effect.verb == Verb::kRemove && aura < definition.auras.size(); ++aura) {
      if (definition.aura_sets[effect.index][aura])
        message.add_removes(definition.Text(definition.auras[aura].name));
    }
  }
}

void DescribeAttacks(const Definition& definition, const PlayerClass& owner,
                     google::protobuf::RepeatedPtrField<v1::PlayerAttack>& messages) {
  for (const int32_t index : owner.attacks) {
    const PlayerAttack& attack = definition.players.attacks[index];
    v1::PlayerAttack& message = *messages.Add();
    message.set_name(definition.Text(attack.name));
    for (const Formula damage : attack.damage) message.add_damage(NominalValue(definition, damage));
    message.set_reach(attack.reach);
    message.set_recovery_ticks(attack.recovery_ticks);
    message.set_targets(attack.targets);
    message.set_cooldown_ticks(attack.own_cooldown_ticks);
    DescribeEffects(definition, attack.effects, message);
  }
}

}  // namespace

void DescribeTags(const Definition& definition, TagSet tags,
                  google::protobuf::RepeatedPtrField<std::string>& names) {
  for (size_t tag = 0; tags != 0; ++tag, tags >>= 1) {
    if ((tags & 1) != 0) *names.Add() = definition.tags[tag];
  }
}

void DescribeRules(const Definition& definition, v1::PlayerRules& message) {
  const PlayerRules& rules = definition.players;
  message.set_speed(rules.plain.speed);
  message.set_dodge_ticks(rules.dodge_ticks);
  DescribeAttacks(definition, rules.plain, *message.mutable_attacks());
  for (const Item& item : rules.items) {
    v1::UsableItem& entry = *message.add_items();
    entry.set_item_id(definition.Text(item.name));
    entry.set_heal(NominalValue(definition, item.heal));
    entry.set_on_allies(item.on_allies);
  }
  for (const PlayerClass& player_class : rules.classes) {
    v1::PlayerClass& entry = *message.add_classes();
    entry.set_class_id(definition.Text(player_class.name));
    entry.set_role(player_class.role);
    entry.set_health(player_class.health);
    entry.set_speed(player_class.speed);
    DescribeAttacks(definition, player_class, *entry.mutable_attacks());
  }
}

}  // namespace lairkeep::combat::sim
