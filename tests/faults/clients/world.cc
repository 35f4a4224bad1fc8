#include "tests/faults/clients/world.h"

#include "absl/strings/substitute.h"
#include "tests/support/proto.h"

namespace lairkeep::faults {
namespace {

// It rolls dice all the time, so that a fight which was restored wrongly soon goes another way.
constexpr char kBossFile[] = R"(id: $0
boss: {health: $1}
players:
  items:
    potion: {heal: $2}
blasts:
  spark: {damage: 1, radius: 2000, falloff: 0, delay: 0.1}
attacks:
  spit: {seconds: 0.2, blasts: [{blast: spark}]}
loot:
  guaranteed:
    - {item: gold, quantity: [1, 100]}
  weighted:
    - {item: potion, weight: 1}
    - {weight: 1}
tree:
  random:
    - attack: spit
    - wait: {seconds: 0.2, deviation: 0.1}
)";

// Small enough to fill up, so that trades are refused and loot is mailed.
constexpr char kNewBag[] = R"(request_id: 'open-$0' reason: 'open-$0' inventory_id: '$0' owner_id: '$0'
  slot_count: 4 initial_items {item_id: 'gold' quantity: 500} initial_items {item_id: 'potion' quantity: 15})";

}  // namespace

void CreateWorld(Caller& caller) {
  test::Must(caller.Ask(&BagStub::PutItems, test::Parse<bags::PutItemsRequest>(R"(
    items {item_id: 'gold' max_stack: 1000000000} items {item_id: 'potion' max_stack: 10} items {item_id: 'sword'})")));
  fights::PutBossRequest boss;
  boss.set_text(absl::Substitute(kBossFile, kBossId, kBossHealth, kPotionHeal));
  test::Must(caller.Ask(&FightStub::PutBoss, boss));
  for (int i = 0; i < kPlayers; ++i) {
    const auto request = test::Parse<bags::CreateInventoryRequest>(absl::Substitute(kNewBag, PlayerId(i)));
    Trade opening{.id = request.request_id()};
    for (const bags::ItemAmount& item : request.initial_items())
      AddTo(opening.effects[PlayerId(i)], item.item_id(), item.quantity());
    opening.versions[PlayerId(i)] = test::Must(caller.Ask(&BagStub::CreateInventory, request)).version();
    caller.journal().File(&Journal::Files::trades, std::move(opening));
  }
}

Amounts HeldIn(const bags::Inventory& bag) {
  Amounts held;
  for (const bags::Stack& stack : bag.stacks()) AddTo(held, stack.item_id(), stack.quantity());
  for (const bags::ItemAmount& mail : bag.mailbox()) AddTo(held, mail.item_id(), mail.quantity());
  return held;
}

bags::Inventory ReadBag(Caller& caller, const std::string& bag) {
  bags::GetInventoryRequest request;
  request.set_inventory_id(bag);
  return test::Must(caller.Ask(&BagStub::GetInventory, request)).inventory();
}

}  // namespace lairkeep::faults
