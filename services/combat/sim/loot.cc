#include "combat/sim/loot.h"

#include <array>

#include "combat/sim/actors.h"
#include "combat/sim/evaluator.h"

namespace lairkeep::combat::sim {
namespace {

// One for each of the loot's items.
using Quantities = std::array<int64_t, kMaxLootItems>;

Quantities RollTable(const LootTable& table, const Evaluator& evaluator) {
  tree::Random& random = evaluator.random();
  Quantities quantities{};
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
  for (int32_t roll = 0; roll < table.rolls && !weighted.empty(); ++roll)
    give(loot::Pick(weighted, random.Fraction()));
  return quantities;
}

// The winner is nobody for the party.
struct Share {
  ActorId winner = kNobody;
  Quantities quantities{};
};

// So that it is not lost in a fight that has no inventory for the party.
void GiveToAWinner(State& state, const Quantities& quantities, std::vector<Share>& shares) {
  std::vector<Share*> able;
  for (Share& share : shares) {
    if (!state.identities[PlayerIndex(share.winner)].inventory_id.empty()) able.push_back(&share);
  }
  if (able.empty()) return shares.push_back({kNobody, quantities});
  Share& lucky = *able[state.random.Between(0, std::ssize(able) - 1)];
  for (size_t item = 0; item < kMaxLootItems; ++item) lucky.quantities[item] += quantities[item];
}

}  // namespace

void RollLoot(World& world) {
  State& state = world.state;
  const Loot& loot = world.definition.loot;
  // Whatever the last tick has spent must not cost anyone a reward.
  world.work = Work();
  world.work.Limit(kMaxTickWork);
  std::vector<Share> shares;
  Scope scope{.self = kBossActor};
  const Evaluator evaluator(world, scope);
  for (const Player& player : state.players) {
    scope.subject = player.id;
    if (loot.condition == kNone ? player.present : evaluator.Holds(loot.condition))
      shares.push_back({player.id, RollTable(loot.each, evaluator)});
  }
  scope.subject = kNobody;
  if (const Quantities party = RollTable(loot.party, evaluator); party != Quantities{})
    state.party_inventory_id.empty() ? GiveToAWinner(state, party, shares)
                                     : shares.push_back({kNobody, party});
  for (const auto& [winner, quantities] : shares) {
    if (winner != kNobody && !loot.exchange_id.empty()) state.awards.push_back({winner - 1, kNone, 1});
    for (int32_t item = 0; item < std::ssize(loot.items); ++item) {
      if (quantities[item] > 0) state.awards.push_back({winner - 1, item, quantities[item]});
    }
  }
}

void AnnounceLoot(World& world) {
  for (const Award& award : world.state.awards) {
    if (award.item == kNone) continue;
    world.Emit({.kind = v1::EVENT_KIND_LOOT,
                .actor = award.player + 1,
                .name = world.definition.loot.items[award.item],
                .number = award.quantity});
  }
}

}  // namespace lairkeep::combat::sim
