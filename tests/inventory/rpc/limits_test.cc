#include "tests/support/limits.h"

#include "inventory/store/write_queue.h"
#include "tests/inventory/rpc/cluster.h"

namespace lairkeep::inventory {
namespace {

TEST_F(Cluster, ARequestsOwnFieldsAreAcceptedAtTheirLimitsAndRefusedPastThem) {
  const std::string gold = "<initial_items {item_id: 'gold' quantity: 1}>";
  const std::string past_id = " has 129 bytes; the limit is 128";
  ExpectLimits([&](const std::string& text) { return one.Call(&Stub::CreateInventory, text).status(); },
               {
                   {1000, "inventory_id: 'a'" + gold, "initial_items has 1001 entries; the limit is 1000"},
                   {128, "inventory_id: 'b' realm: '<r>'", "realm" + past_id},
                   {128, "inventory_id: 'c' request_id: '<r>'", "request_id" + past_id},
                   {512, "inventory_id: 'd' reason: '<r>'", "reason has 513 bytes; the limit is 512"},
                   {4095, "inventory_id: 'e'" + Pair("context", "k", "<x>"),
                    "context has 4097 bytes; the limit is 4096"},
               });
  Given(Create("wide", 1000) + Add("wide", 1, "sword", "to_slot: 1000"));
  ExpectLimits([&](const std::string& text) { return one.Call(&Stub::MoveItem, text).status(); },
               {{1000, "inventory_id: 'wide' from_slot: $n", "from_slot must be at most 1000, not 1001"}});
}

TEST_F(Cluster, ATransactionOfABatchPastItsLimitFailsAlone) {
  Given(Create("a", 1));
  const std::string transaction = "transactions {<" + Add("a", 1, "gold") + ">}";
  const auto reply =
      Must(one.Call(&Stub::BatchTransact, AtSize(transaction, 101) + AtSize(transaction, 100)));
  EXPECT_EQ(reply.results(0).error(), "LIMIT_EXCEEDED: operations has 101 entries; the limit is 100");
  EXPECT_EQ(Bag(), "[100 gold]");
}

TEST_F(Cluster, ACompressedRequestIsRefused) {
  Given(Create("a", 1));
  for (const auto algorithm : {GRPC_COMPRESS_GZIP, GRPC_COMPRESS_DEFLATE}) {
    grpc::ClientContext context;
    context.set_compression_algorithm(algorithm);
    const auto request =
        Parse<v1::TransactRequest>("reason: '" + std::string(500, 'a') + "'" + Add("a", 1, "gem"));
    v1::TransactResponse response;
    const grpc::Status status = one.stub().Transact(&context, request, &response);
    EXPECT_EQ(status.error_code(), grpc::StatusCode::UNIMPLEMENTED) << status.error_message();
  }
  EXPECT_EQ(Bag(), "[-]");
}

// The refusal, if there is one.
std::string PushWrite(WriteQueue& queue, bool whole_call = false) {
  auto refusal = std::make_shared<std::string>();
  queue.Push(std::make_unique<Write>(Write{.whole_call = whole_call, .done = [refusal](const auto& result) {
                                             *refusal = result.status().ToString();
                                           }}));
  return *refusal;
}

int PushUntilRefused(WriteQueue& queue) {
  int taken = 0;
  while (taken < 100'000 && PushWrite(queue).empty()) ++taken;
  return taken;
}

TEST(Limits, AWriteQueueFillsToItsLastPlaceAndAWholeCallTakesFour) {
  WriteRoom room{.max_weight = 6};
  WriteQueue queue(room);
  EXPECT_EQ(PushWrite(queue, true), "");
  EXPECT_THAT(PushWrite(queue, true),
              HasSubstr("OVERLOADED: this replica is at its limit of 6 queued writes"));
  EXPECT_EQ(PushUntilRefused(queue), 2);
  EXPECT_EQ(queue.Take().size(), 3U);
  EXPECT_EQ(PushWrite(queue, true), "");
}

TEST(Limits, ABusyWorkerMayUseTheWholeLimitButCannotDenyAnotherHalfOfItsShare) {
  WriteRoom room{.max_weight = 4'000, .queue_count = 2};
  WriteQueue busy(room), other(room);
  EXPECT_EQ(PushUntilRefused(busy), 4'000);
  EXPECT_EQ(PushUntilRefused(other), 1'000);
  EXPECT_EQ(busy.Take().size(), 512U);
  EXPECT_EQ(PushUntilRefused(busy), 0);
  EXPECT_EQ(busy.Take().size(), 512U);
  EXPECT_EQ(PushUntilRefused(other), 24);
}

}  // namespace
}  // namespace lairkeep::inventory
