// Writes to both services through the retry policy that we ship, when a reply is lost.
#include "common/base/files.h"
#include "tests/combat/arena/arena.h"
#include "tests/inventory/support/operations.h"
#include "tests/inventory/support/replica.h"
#include "tests/support/any_call.h"
#include "tests/support/batched.h"

namespace lairkeep::combat {
namespace {

class AutomaticRetryTest : public ArenaTest {
 protected:
  static constexpr char kUnknown[] = "DEADLINE_EXCEEDED OUTCOME_UNKNOWN";

  static std::shared_ptr<grpc::Channel> Retrying(const std::string& address) {
    grpc::ChannelArguments arguments;
    arguments.SetServiceConfigJSON(Must(ReadFile("deploy/grpc-service-config.json", 1 << 20)));
    return OpenChannel({address}, arguments);
  }

  // The first reply on a connection spells this header out.
  static void LoseFirstReply(test::Proxy& proxy) {
    proxy.CutAt("grpc-status", test::Proxy::Moment::kInAnswer);
  }

  absl::StatusOr<std::unique_ptr<google::protobuf::Message>> LosingAReply(const std::string& method,
                                                                          const std::string& request) {
    LoseFirstReply(inventory_proxy_);
    auto reply = test::CallByName(Retrying(inventory_proxy_.address()),
                                  "lairkeep.inventory.v1.InventoryService." + method, request);
    EXPECT_FALSE(inventory_proxy_.armed());
    return reply;
  }
};

TEST_F(AutomaticRetryTest, F_D1_APickUpWithNoIdIsAppliedOnce) {
  const std::string pick_up = "inventory_id: 'ann-bag' item_id: 'gold' quantity: 100";
  EXPECT_EQ(Verdict(LosingAReply("PickUpItem", pick_up)), kUnknown);
  EXPECT_EQ(Held("gold"), 100);
  EXPECT_EQ(Verdict(LosingAReply("PickUpItem", pick_up + " request_id: 'r'")), "OK");
  EXPECT_EQ(Held("gold"), 200);
}

TEST_F(AutomaticRetryTest, F_D1_EachTransactionOfABatchIsJudgedByItsOwnId) {
  const auto reply = Must(LosingAReply("BatchTransact", "transactions {" + test::Add("ann-bag", 100, "gold") +
                                                            "} transactions {request_id: 'r'" +
                                                            test::Add("ann-bag", 1, "gold") + "}"));
  const auto& results = static_cast<const inventory::v1::BatchTransactResponse&>(*reply).results();
  EXPECT_THAT(results[0].error(), testing::StartsWith("OUTCOME_UNKNOWN"));
  EXPECT_EQ(results[1].error(), "");
  EXPECT_EQ(Held("gold"), 101);
}

TEST_F(AutomaticRetryTest, F_D1_WhatIsHarmlessToRepeatIsRetried) {
  EXPECT_EQ(Verdict(LosingAReply("GetInventory", "inventory_id: 'ann-bag'")), "OK");
  EXPECT_EQ(Verdict(LosingAReply("EraseOwner", "owner_id: 'bob'")), "OK");
  EXPECT_EQ(Verdict(LosingAReply("PutItems", "items {item_id: 'tome'} dry_run: true")), "OK");
}

TEST_F(AutomaticRetryTest, F_D1_AForwardedInputWithNoIdIsAppliedOnce) {
  test::Proxy hop(0);
  settings_.advertise_address = hop.address();
  const auto owner = Start();
  settings_.advertise_address.clear();
  const auto other = Start();
  hop.Retarget(PortOf(owner->address()));
  Must(owner->CreateEncounter(absl::StrCat(kAnnFights, kManual)));
  LoseFirstReply(hop);
  EXPECT_EQ(
      Verdict(test::CallByName(Retrying(other->address()), "lairkeep.combat.v1.CombatService.SubmitInputs",
                               "encounter_id: 'f'" + Damage("boss", 100))),
      kUnknown);
  EXPECT_EQ(owner->Health("boss"), kDummyHealth - 100);
}

TEST_F(AutomaticRetryTest, F_D1_EachCallAndEntryOfABatchIsJudgedByItsOwnId) {
  const auto combat = Start();
  Must(combat->CreateEncounter(absl::StrCat(kAnnFights, kManual)));
  const auto entry = [](const std::string& id) {
    return "entries {encounter_id: 'f' request_id: '" + id + "' " + Damage("boss", 5) + "}";
  };
  const auto inputs = test::Parse<v1::BatchSubmitInputsRequest>(entry("") + entry("r"));
  v1::BatchCallRequest batch;
  test::AddCall(batch, inputs.entries(0));
  test::AddCall(batch, inputs);
  grpc::ClientContext context;
  context.AddMetadata("x-envoy-attempt-count", "2");
  const auto reader = combat->stub().BatchCall(&context, batch);
  v1::BatchCallResponse all;
  for (v1::BatchCallResponse message; reader->Read(&message);) all.MergeFrom(message);
  Must(FromGrpc(reader->Finish()));
  ASSERT_EQ(all.replies_size(), 2);
  EXPECT_EQ(Verdict(test::StatusOf(all.replies(0))), kUnknown);
  v1::BatchSubmitInputsResponse results;
  ASSERT_TRUE(results.ParseFromString(all.replies(1).response()));
  EXPECT_EQ(Verdict(test::StatusOf(results.results().at(0))), kUnknown);
  EXPECT_EQ(combat->Health("boss"), kDummyHealth - 5);
}

TEST_F(AutomaticRetryTest, F_D1_EnvoysRetriesCountToo) {
  const auto attempt = [&](const std::string& count) {
    grpc::ClientContext context;
    context.AddMetadata("x-envoy-attempt-count", count);
    inventory::v1::TransactResponse response;
    return Verdict(FromGrpc(bags_->stub().Transact(
        &context, test::Parse<inventory::v1::TransactRequest>(test::Add("ann-bag", 100, "gold")),
        &response)));
  };
  EXPECT_EQ(attempt("1"), "OK");
  EXPECT_EQ(attempt("2"), kUnknown);
  EXPECT_EQ(Held("gold"), 100);
}

}  // namespace
}  // namespace lairkeep::combat
