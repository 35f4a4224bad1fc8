#include "tests/client/library/fixture.h"
#include "tests/inventory/support/operations.h"

namespace lairkeep::client {
namespace {

using BatchingTest = ClientTest;

// As it is written in a BatchCall, and in no call that goes alone.
constexpr char kBatchedPickUp[] = "\n\nPickUpItem\x12";

bags::PickUpItemRequest Gold(int quantity, const std::string& bag = "bag") {
  return Parse<bags::PickUpItemRequest>(
      absl::StrCat("inventory_id: '", bag, "' item_id: 'gold' quantity: ", quantity));
}

TEST_F(BatchingTest, CallsThatAreReadyTogetherGoTogetherAndEachIsAppliedOnceWithItsOwnReply) {
  inventory_proxy_.CutAt(kBatchedPickUp, Moment::kAfter);
  int answered = 0;
  for (int quantity = 1; quantity <= 300; ++quantity) {
    const bool lost = quantity % 100 == 0;
    client().Send(Gold(quantity, lost ? "none" : "bag"), [&answered, quantity, lost](const auto& reply) {
      EXPECT_EQ(Verdict(reply.status), lost ? "NOT_FOUND INVENTORY_NOT_FOUND" : "OK");
      EXPECT_EQ(reply.response.added(), lost ? 0 : quantity);
      ++answered;
    });
  }
  Settle();
  EXPECT_FALSE(inventory_proxy_.armed());
  EXPECT_EQ(answered, 300);
  EXPECT_EQ(Held("gold", "bag"), 300 * 301 / 2 - 600);
}

TEST_F(BatchingTest, ALoneCallLeavesWithoutAPollAndSoDoesAFlushedBatch) {
  Must(client().Call(Gold(1)).status);
  client().Send(Gold(1));
  EXPECT_TRUE(test::Eventually([&] { return Held("gold", "bag") == 2; }));
  for (int i = 0; i < 50; ++i) client().Send(Gold(1));
  client().Flush();
  EXPECT_TRUE(test::Eventually([&] { return Held("gold", "bag") == 52; }));
}

TEST_F(BatchingTest, ABatchThatGivesUpAfterAPartWasAppliedHasAnUnknownOutcome) {
  const test::InventoryReplica cramped(database_, {.writer = {.workers = 1, .max_queued = 1}});
  options_.inventory.address = cramped.address();
  options_.first_pause = options_.longest_pause = absl::Hours(1);
  std::string batch;
  for (int i = 0; i < 500; ++i) batch += "transactions {" + test::Add("bag", 1, "gold") + "}";
  const auto reply = client().Call(Parse<bags::BatchTransactRequest>(batch));
  EXPECT_GT(Held("gold", "bag"), 0);
  EXPECT_TRUE(reply.unknown()) << reply.status;
}

TEST_F(BatchingTest, TheEntriesOfABatchOfInputsGetIdsAndAreSentUntilEachIsAnswered) {
  const auto replica = Start();
  options_.combat.address = replica->address();
  for (const char* id : {"'f'", "'g'"})
    Must(replica->CreateEncounter(absl::StrCat("encounter_id: ", id, combat::kAnnFights)));
  std::optional<combat::SaveBlocker> blocker(database_);
  int attempts = 0;
  options_.combat.credential = [&] {
    if (++attempts == 2) blocker.reset();
    return "";
  };
  const auto reply = client().Call(Parse<fights::BatchSubmitInputsRequest>(
      absl::StrCat("entries {encounter_id: 'f'", combat::kAnnDrinks, "} entries {encounter_id: 'g' ",
                   combat::Damage("boss", 5), "}")));
  Must(reply.status);
  EXPECT_GT(reply.attempts, 1);
  EXPECT_TRUE(test::Eventually([&] { return replica->Health("ann") == 800; }));
  EXPECT_EQ(Held("potion"), 2);
  EXPECT_EQ(replica->View("encounter_id: 'g'").actors(0).health(), combat::kDummyHealth - 5);
}

}  // namespace
}  // namespace lairkeep::client
