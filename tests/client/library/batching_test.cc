#include "tests/client/library/fixture.h"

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

TEST_F(BatchingTest, TheEntriesOfABatchOfInputsGetIdsAndAreSentUntilEachIsAnswered) {
  const auto replica = Start();
  options_.combat.address = replica->address();
  Must(replica->CreateEncounter(combat::kAnnFights));
  std::optional<combat::SaveBlocker> blocker(database_);
  int attempts = 0;
  options_.combat.credential = [&] {
    if (++attempts == 2) blocker.reset();
    return "";
  };
  const auto reply = client().Call(Parse<fights::BatchSubmitInputsRequest>(
      absl::StrCat("entries {encounter_id: 'f'", combat::kAnnDrinks, "} entries {encounter_id: 'f' ",
                   combat::Damage("boss", 5), "}")));
  Must(reply.status);
  EXPECT_GT(reply.attempts, 1);
  EXPECT_TRUE(test::Eventually([&] { return replica->Health("ann") == 800; }));
  EXPECT_EQ(Held("potion"), 2);
  EXPECT_EQ(replica->Health("boss"), combat::kDummyHealth - 5);
}

}  // namespace
}  // namespace lairkeep::client
