#include "tools/balance/studies/tally.h"

#include "combat/sim/actors.h"

namespace lairkeep::combat::balance {
namespace {

using Attacks = std::map<std::string, AttackTally>;

void CountBlow(const Event& event, const std::string& name, Attacks& attacks) {
  AttackTally& attack =
      attacks.size() < kMaxAttackNames || attacks.contains(name) ? attacks[name] : attacks[kOtherAttacks];
  if (event.kind != v1::EVENT_KIND_DAMAGE) {
    ++attack.dodged;
    return;
  }
  attack.damage += event.amount;
  ++attack.hits;
  if (event.health <= 0) ++attack.kills;
}

void AddAttacks(const Attacks& from, Attacks& to) {
  for (const auto& [name, more] : from) {
    AttackTally& attack = to[name];
    attack.damage += more.damage;
    attack.hits += more.hits;
    attack.dodged += more.dodged;
    attack.kills += more.kills;
  }
}

void AddMechanics(const std::vector<MechanicTally>& from, std::vector<MechanicTally>& to) {
  for (size_t index = 0; index < to.size(); ++index) {
    to[index].times += from[index].times;
    to[index].failures += from[index].failures;
  }
}

}  // namespace

Tally::Tally(const Definition& definition)
    : areas(definition.areas.size()), attacks(definition.attacks.size()), phases(definition.phases.size()) {
  for (const sim::Attack& attack : definition.attacks) {
    for (const sim::Strike& strike : attack.strikes) {
      if (strike.damage != sim::kNone) taken.try_emplace(definition.Text(attack.name));
    }
  }
  for (const sim::Area& area : definition.areas) {
    if (area.damage != sim::kNone) taken.try_emplace(definition.Text(area.name));
  }
  for (const auto& [table, suffix] :
       {std::pair(&definition.loot.each, ""), std::pair(&definition.loot.party, +kPartySuffix)}) {
    for (const std::vector<sim::Drop>* drops : {&table->guaranteed, &table->weighted}) {
      for (const sim::Drop& drop : *drops) {
        if (drop.item != sim::kNone)
          loot.try_emplace(definition.Text(definition.loot.items[drop.item]) + suffix);
      }
    }
  }
  for (const sim::Creature& creature : definition.creatures) nodes.emplace_back(creature.tree.nodes.size());
}

void Tally::CountStuck(const std::string& who, int32_t tick, Vec3 position) {
  stuck.try_emplace(who, StuckTally{1, tick, position});
}

void Tally::CountNote(const Definition& definition, const Note& note) {
  switch (note.kind) {
    case Note::Kind::kAreaLanded:
      ++areas[note.index].times;
      return;
    case Note::Kind::kAreaFailed:
      if (failed_areas_.insert(note.area_id).second) ++areas[note.index].failures;
      return;
    case Note::Kind::kAttackStarted:
      ++attacks[note.index].times;
      ++attacks[note.index].failures;
      return;
    case Note::Kind::kAttackInterrupted:
      --attacks[note.index].failures;
      return;
    case Note::Kind::kStuck:
      return CountStuck(definition.Text(definition.creatures[sim::CreatureIndex(note.actor)].name), note.tick,
                        note.position);
  }
}

void Tally::Count(const Definition& definition, const Events& events) {
  for (const NodeRun& run : events.node_runs) {
    NodeTally& node = nodes[sim::CreatureIndex(run.actor)][run.node];
    node = {.runs = node.runs + 1, .fights = 1};
  }
  for (const Note& note : events.notes) CountNote(definition, note);
  const std::string unnamed = kUnnamedAttack;
  for (const Event& event : events.list) {
    const std::string& name = definition.Text(events, event.name);
    switch (event.kind) {
      case v1::EVENT_KIND_DAMAGE:
      case v1::EVENT_KIND_DODGED:
      case v1::EVENT_KIND_BLOCKED:
        CountBlow(
            event, name.empty() ? unnamed : name,
            sim::IsPlayer(event.target) ? taken : (sim::IsPlayer(event.actor) ? dealt : dealt_by_others));
        break;
      case v1::EVENT_KIND_HEALED:
        if (sim::IsPlayer(event.actor) && sim::IsPlayer(event.target) && !event.name.from_command)
          healing[name.empty() ? unnamed : name] += event.amount;
        break;
      case v1::EVENT_KIND_RESET:
        ++resets;
        break;
      case v1::EVENT_KIND_DIED:
        if (sim::IsPlayer(event.actor)) ++deaths;
        break;
      case v1::EVENT_KIND_ITEM_USED:
        ++items_used;
        break;
      case v1::EVENT_KIND_LOOT: {
        LootTally& item = loot[event.actor == kNobody ? name + kPartySuffix : name];
        ++item.drops;
        item.quantity += static_cast<double>(event.number);
        break;
      }
      case v1::EVENT_KIND_PHASE_CHANGED:
        for (size_t phase = 0; phase < phases.size(); ++phase) {
          if (definition.Text(definition.phases[phase].name) == name) phases[phase] = 1;
        }
        break;
      default:
        break;
    }
  }
}

void Tally::Add(const Tally& other) {
  deaths += other.deaths;
  items_used += other.items_used;
  AddAttacks(other.taken, taken);
  AddAttacks(other.dealt, dealt);
  AddAttacks(other.dealt_by_others, dealt_by_others);
  resets += other.resets;
  for (const auto& [name, amount] : other.healing) healing[name] += amount;
  AddMechanics(other.areas, areas);
  AddMechanics(other.attacks, attacks);
  for (const auto& [who, more] : other.stuck)
    stuck.try_emplace(who, StuckTally{0, more.tick, more.position}).first->second.fights += more.fights;
  for (const auto& [item, more] : other.loot) {
    loot[item].drops += more.drops;
    loot[item].quantity += more.quantity;
  }
  for (size_t phase = 0; phase < phases.size(); ++phase) phases[phase] += other.phases[phase];
  for (size_t creature = 0; creature < nodes.size(); ++creature) {
    for (size_t node = 0; node < nodes[creature].size(); ++node) {
      nodes[creature][node].runs += other.nodes[creature][node].runs;
      nodes[creature][node].fights += other.nodes[creature][node].fights;
    }
  }
}

double Tally::DamageTaken() const {
  double total = 0;
  for (const auto& [name, attack] : taken) total += attack.damage;
  return total;
}

}  // namespace lairkeep::combat::balance
