#include "combat/sim/loot.h"

#include <array>

#include "combat/sim/actors.h"
#include "combat/sim/evaluator.h"

namespace lairkeep::combat::sim {
namespace {

const Drop& PickDrop(const std::vector<const Drop*>& drops, tree::Random& random) {
  double total = 0;
  for (const Drop* drop : drops) total += drop->weight;
  double roll = random.Fraction() * total;
  for (const Drop* drop : drops) {
    roll -= drop->weight;
    if (roll < 0) return *drop;
  }
  return *drops.back();
}

// The quantity of each of the loot's items.
std::array<int64_t, kMaxLootItems> RollTable(const LootTable& table, const Evaluator& evaluator) {
  tree::Random& random = evaluator.random();
  std::array<int64_t, kMaxLootItems> quantities{};
  const auto give = [&](const Drop& drop) {
    if (drop.item != kNone) quantities[drop.item] += random.Between(drop.min, drop.max);
  };
  for (const Drop& drop : table.guaranteed) {
    if (evaluator.Holds(drop.condition)) give(drop);
  }
  std::vector<const Drop*> weighted;
  for (const Drop& drop : table.weighted) {
    if (evaluator.Holds(drop.condition)) weighted.push_back(&drop);
  }
  for (int32_t roll = 0; roll < table.rolls && !weighted.empty(); ++roll) give(PickDrop(weighted, random));
  return quantities;
}

// The winner is nobody for the party.
void Pay(World& world, const LootTable& table, ActorId winner) {
  const Scope scope{.self = kBossActor, .subject = winner};
  const auto quantities = RollTable(table, Evaluator(world, scope));
  const std::vector<Texts>& items = world.definition.loot.items;
  for (int32_t item = 0; item < std::ssize(items); ++item) {
    if (quantities[item] == 0) continue;
    world.state.awards.push_back({winner - 1, item, quantities[item]});
    world.Emit(
        {.kind = v1::EVENT_KIND_LOOT, .actor = winner, .name = items[item], .number = quantities[item]});
  }
}

}  // namespace

void RollLoot(World& world) {
  const Loot& loot = world.definition.loot;
  // Whatever the last tick has spent must not cost anyone a reward.
  world.work = Work();
  world.work.Limit(kMaxTickWork);
  for (const Player& player : world.state.players) {
    const Scope scope{.self = kBossActor, .subject = player.id};
    if (loot.condition == kNone ? player.present : Evaluator(world, scope).Holds(loot.condition))
      Pay(world, loot.each, player.id);
  }
  Pay(world, loot.party, kNobody);
}

}  // namespace lairkeep::combat::sim
