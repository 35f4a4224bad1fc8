// Mirroring an owner, and owners' fences.

#include "client/owner_mirror.h"
#include "client/owner_predictor.h"
#include "tests/client/library/fixture.h"

namespace lairkeep::client {
namespace {

std::string Shown(const Inventories& all) {
  std::string text;
  for (const auto& [id, inventory] : all) text += id + test::Slots(inventory);
  return text;
}

using OwnerTest = ClientTest;

TEST_F(OwnerTest, ATransferShowsAtOnceAndNoViewHasAnItemTwiceOrNotAtAll) {
  CreateBag("inventory_id: 'c1' owner_id: 'cy' slot_count: 1 initial_items {item_id: 'sword' quantity: 1}");
  std::vector<std::string> drawn;
  OwnerMirror cy(client(), "cy", {.on_view = [&](const Inventories& view) { drawn.push_back(Shown(view)); }});
  Await([&] { return cy.ready(); });
  CreateBag("inventory_id: 'c2' owner_id: 'cy' slot_count: 2");
  Await([&] { return drawn.size() == 2; });

  EXPECT_EQ(Must(cy.Move("c1", 1, "c2", 0).result).added(), 1);
  cy.Move("c2", 1, "c2", 2);
  EXPECT_EQ(Shown(cy.view()) + Shown(cy.confirmed()), "c1[-]c2[-, 1 sword]c1[1 sword]c2[-, -]");
  Await([&] { return cy.pending() == 0 && client().idle(); });
  EXPECT_THAT(drawn, ElementsAre("c1[1 sword]", "c1[1 sword]c2[-, -]", "c1[-]c2[-, 1 sword]"));

  // The service knows better, and the view goes back.
  Cut(inventory_proxy_);
  Await([&] { return !cy.status().ok(); });
  Must(bags_->Call(&BagStub::PickUpItem, "inventory_id: 'c1' item_id: 'gem' quantity: 1"));
  std::string verdict;
  Must(cy.Move("c2", 2, "c1", 0, [&](const auto& reply) { verdict = Verdict(reply.status); }).result);
  inventory_proxy_.Set(Wire::kPass);
  Await([&] { return Shown(cy.view()) == "c1[1 gem]c2[-, 1 sword]" && client().idle(); });
  EXPECT_EQ(verdict, "FAILED_PRECONDITION INVENTORY_FULL");
}

TEST(OwnerPredictorTest, ASnapshotThatMayIncludeAWriteWaitsForItsReply) {
  inventory::Catalog catalog;
  catalog.Put(Parse<bags::Item>("item_id: 'gold' max_stack: 100"));
  catalog.set_version(1);
  const inventory::CustomConditions none;
  const auto snapshot = [](int version, int gold) {
    return Parse<bags::WatchOwnerResponse>(absl::StrCat(
        "kind: WATCH_KIND_SNAPSHOT inventories {inventory_id: 'a' slot_count: 1 version: ", version,
        " stacks {slot: 1 item_id: 'gold' quantity: ", gold, "}}"));
  };
  for (const bool included : {false, true}) {
    OwnerPredictor predictor({catalog, none});
    Must(predictor.OnMessage(snapshot(1, 10)));
    Must(predictor.Add(
        "r", Parse<bags::TransactRequest>(
                 "operations {kind: OPERATION_KIND_REMOVE inventory_id: 'a' item_id: 'gold' quantity: 1}")
                 .operations()));
    predictor.MarkSent("r");
    Must(predictor.OnMessage(included ? snapshot(3, 19) : snapshot(2, 20)));
    EXPECT_EQ(Shown(predictor.view()), "a[9 gold]");
    predictor.OnReply("r", Parse<bags::TransactResponse>("versions {inventory_id: 'a' version: 3}"));
    EXPECT_EQ(Shown(predictor.view()), "a[19 gold]");
    EXPECT_EQ(predictor.pending(), included ? 0 : 1);
  }
}

TEST_F(OwnerTest, AClientSendsItsFencesByItselfAndOnlyTheRightOnesCount) {
  CreateBag("inventory_id: 'bobs' owner_id: 'bob'");
  for (const char* owner : {"owner_id: 'ann'", "owner_id: 'bob'"})
    Must(client().Call(Parse<bags::AcquireFenceRequest>(owner)).status);
  Must(client().Call(Potions(1)).status);
  EXPECT_EQ(client().Call(Potions(1)).request.fences_size(), 2) << "the bag may have changed hands meanwhile";
  for (int i = 0; i < 255; ++i)
    Must(client().Call(Parse<bags::AcquireFenceRequest>(absl::StrCat("owner_id: '", i, "'"))).status);
  EXPECT_EQ(client().Call(Potions(1)).request.fences_size(), 257);
  EXPECT_EQ(client().Call(Potions(1)).request.fences_size(), 257) << "however many it holds";

  Must(bags_->Call(&BagStub::AcquireFence, "owner_id: 'ann'"));
  const std::string fenced = "FAILED_PRECONDITION FENCED";
  EXPECT_EQ(Verdict(client().Call(Potions(1)).status), fenced);
  const auto unseen = Parse<bags::BatchTransactRequest>(
      "transactions {operations {kind: OPERATION_KIND_ADD inventory_id: 'ann-bag' item_id: 'gem' quantity: "
      "1}}");
  EXPECT_THAT(client().Call(unseen).response.results(0).error(), HasSubstr("FENCED"));
  InventoryMirror bag(client(), "bag");
  std::string verdict;
  bag.Consume("potion", 1, [&](const auto& reply) { verdict = Verdict(reply.status); });
  Settle();
  EXPECT_EQ(verdict + Stored(), fenced + "[4 potion, -]");
  Must(client()
           .Call(Parse<bags::PickUpItemRequest>("inventory_id: 'bobs' item_id: 'gem' quantity: 1"))
           .status);
  client().ReleaseFence("ann");
  Must(client().Call(Potions(1)).status);
}

}  // namespace

}  // namespace lairkeep::client
