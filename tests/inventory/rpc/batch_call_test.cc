// Many calls in one, and the commits that they share with other realms.
#include <map>

#include "common/api/batch_limits.h"
#include "tests/inventory/rpc/live.h"
#include "tests/support/batched.h"

namespace lairkeep::inventory {
namespace {

class BatchCalls : public Live {
 protected:
  using Replies = Reader<v1::BatchCallResponse>;

  void Transact(const std::string& text) { AddCall(batch, Parse<v1::TransactRequest>(text)); }

  // In the calls' order. It empties `batch`.
  std::vector<v1::EncodedReply> Run(InventoryCaller& caller) {
    std::vector<v1::EncodedReply> replies(batch.calls_size());
    Replies reader(caller.stub(), &Stub::BatchCall, std::exchange(batch, {}));
    size_t count = 0;
    while (const auto message = reader.Next()) {
      for (const v1::EncodedReply& reply : message->replies()) replies.at(reply.index()) = reply;
      count += message->replies_size();
    }
    Must(reader.Finish());
    EXPECT_EQ(count, replies.size());
    return replies;
  }

  std::vector<std::string> Verdicts(InventoryCaller& caller) {
    std::vector<std::string> verdicts;
    for (const v1::EncodedReply& reply : Run(caller)) verdicts.push_back(Verdict(StatusOf(reply)));
    return verdicts;
  }

  std::unique_ptr<Connection> Lock(const std::string& realm, const std::string& id) {
    auto lock = std::make_unique<Connection>(database, postgres::kPatient);
    Must(lock->Script("BEGIN; SELECT FROM inventory.inventories WHERE realm = '" + realm + "' AND id = '" +
                      id + "' FOR UPDATE"));
    return lock;
  }

  v1::BatchCallRequest batch;
};

TEST_F(BatchCalls, EachCallGetsTheReplyThatItWouldGetAlone) {
  const std::string add = "request_id: 'r'" + Add("a", 5, "gold"), too_many = Remove("b", 999, "gold");
  Transact(add);
  Transact(too_many);
  AddCall(batch, Parse<v1::GetInventoryRequest>("inventory_id: 'b'"));
  const std::vector<v1::EncodedReply> replies = Run(one);
  v1::TransactResponse again = Given(add);
  EXPECT_TRUE(again.replayed());
  again.clear_replayed();
  EXPECT_EQ(replies[0].response(), again.SerializeAsString());
  EXPECT_EQ(StatusOf(replies[1]), one.Call(&Stub::Transact, too_many).status());
  EXPECT_EQ(replies[2].response(),
            Must(one.Call(&Stub::GetInventory, "inventory_id: 'b'")).SerializeAsString());
}

TEST_F(BatchCalls, ABadCallSpoilsNoOther) {
  batch = Parse<v1::BatchCallRequest>(
      "calls {method: 'Conjure'} calls {method: 'WatchInventory'} calls {method: 'BatchCall'}"
      " calls {method: 'Transact' request: '\\377'}");
  Transact("reason: '" + std::string(api::kMaxBatchedRequestBytes, 'x') + "'" + Add("a", 1, "gold"));
  Transact(Add("a", 5, "gold"));
  const std::string invalid = "INVALID_ARGUMENT INVALID_FIELD";
  EXPECT_THAT(Verdicts(one),
              ElementsAre(invalid, invalid, invalid, invalid, "INVALID_ARGUMENT LIMIT_EXCEEDED", "OK"));
  EXPECT_EQ(Bag(), "[105 gold, -, -]");
}

TEST_F(BatchCalls, NoCallOfABatchThatIsTooLongIsMade) {
  for (int i = 0; i <= api::kMaxCallsInBatch; ++i) Transact(Add("a", 1, "gold"));
  EXPECT_EQ(Verdict(Replies(one.stub(), &Stub::BatchCall, batch).Finish()),
            "INVALID_ARGUMENT LIMIT_EXCEEDED");
  EXPECT_EQ(Bag(), "[100 gold, -, -]");
}

TEST_F(BatchCalls, RepliesThatAreNotReadDoNotPileUp) {
  Given(Create("bank", 1'000) + Add("bank", 1'000, "sword", Pair("attributes", "k", std::string(200, 'x'))));
  constexpr int kReads = 200;
  for (int i = 0; i < kReads; ++i) AddCall(batch, Parse<v1::GetInventoryRequest>("inventory_id: 'bank'"));
  Replies unread(one.stub(), &Stub::BatchCall, batch);
  std::map<std::string, int> verdicts;
  const auto count = [&](const v1::BatchCallResponse& message) {
    for (const v1::EncodedReply& reply : message.replies()) ++verdicts[Verdict(StatusOf(reply))];
  };
  count(unread.Next().value());

  // It queues behind those reads.
  one.Get("a");

  while (const auto message = unread.Next()) count(*message);
  EXPECT_GT(verdicts["UNAVAILABLE REPLY_DROPPED"], 0);
  EXPECT_EQ(verdicts["UNAVAILABLE REPLY_DROPPED"] + verdicts["OK"], kReads);
}

TEST_F(BatchCalls, AReplicaThatStopsFinishesTheCallsOfABatchWhoseCallerHasGone) {
  for (int i = 0; i < 10; ++i)
    AddCall(batch, Parse<v1::EraseOwnerRequest>(absl::StrCat("owner_id: '", i < 9 ? "nobody" : "ann", "'")));
  Replies(one.stub(), &Stub::BatchCall, batch).Next().value();
  one.Stop();
  EXPECT_EQ(InRealm("default", "a"), "NOT_FOUND INVENTORY_NOT_FOUND");
}

TEST_F(BatchCalls, EachCallHasTheRightsThatItWouldHaveAlone) {
  const std::unique_ptr<Server> guarded = Must(StartInventory(WithKeys(), database, Options()));
  const auto as = [&](const char* key) {
    AddCall(batch, Parse<v1::GetInventoryRequest>("inventory_id: 'a'"));
    Transact(Add("a", 1, "gold"));
    AddCall(batch, Parse<v1::EraseOwnerRequest>("owner_id: 'nobody'"));
    InventoryCaller caller(As(key, guarded->address()));
    return Verdicts(caller);
  };
  const std::string barred = "PERMISSION_DENIED NOT_ALLOWED";
  EXPECT_THAT(as(kReadOnlyKey), ElementsAre("OK", barred, barred));
  // It gives no reason.
  EXPECT_THAT(as(kSupportKey), ElementsAre("OK", "INVALID_ARGUMENT INVALID_FIELD", barred));
  EXPECT_THAT(as(kServerKey), ElementsAre("OK", "OK", barred));
  EXPECT_THAT(as(kAdminKey), ElementsAre("OK", "OK", "OK"));
}

TEST_F(BatchCalls, ALockedInventoryDelaysNoOtherCallEvenOfTheSameIdInAnotherRealm) {
  Given("realm: 'asia'" + Create("a", 1));
  auto lock = Lock("default", "a");
  Transact(Add("a", 1, "gold"));
  Transact(Add("b", 1, "gold"));
  Transact("realm: 'asia'" + Add("a", 7, "gold"));
  Replies reader(one.stub(), &Stub::BatchCall, batch);
  std::map<int, std::string> heard;
  const auto hear = [&](size_t count) {
    while (heard.size() < count) {
      const v1::BatchCallResponse message = reader.Next().value();
      for (const v1::EncodedReply& reply : message.replies()) heard[reply.index()] = Verdict(StatusOf(reply));
    }
  };
  hear(2);
  EXPECT_THAT(heard, ElementsAre(testing::Pair(1, "OK"), testing::Pair(2, "OK")));
  lock.reset();
  hear(3);
  EXPECT_EQ(heard[0], "OK");
  EXPECT_EQ(Bag() + InRealm("asia", "a"), "[101 gold, -, -][7 gold]");
}

// All the realms use the same inventory id and the same request ids.
TEST_F(BatchCalls, RealmsThatCommitTogetherShareNothing) {
  constexpr int kRealms = 40;
  const auto in_each = [&](InventoryCaller& replica, const std::function<std::string(int)>& transaction) {
    for (int i = 1; i <= kRealms; ++i) Transact(absl::StrCat("realm: 'r", i, "' ", transaction(i)));
    return Verdicts(replica);
  };
  EXPECT_THAT(in_each(one, [](int) { return "request_id: 'make'" + Create("a", 1); }), testing::Each("OK"));
  const auto add = [](int i) { return "request_id: 'add'" + Add("a", i, "gold"); };
  for (InventoryCaller* replica : {&one, &two}) EXPECT_THAT(in_each(*replica, add), testing::Each("OK"));
  // The first replica's cache is then behind.
  EXPECT_THAT(in_each(two, [](int) { return Add("a", 10, "gold"); }), testing::Each("OK"));
  const std::vector<std::string> taken =
      in_each(one, [](int) { return "request_id: 'take'" + Remove("a", 31, "gold"); });
  // By the replicas' own rounds, which take many realms at once.
  EXPECT_TRUE(Eventually([&] { return Count("outbox") == "0"; }));
  for (int i = 1; i <= kRealms; ++i) {
    const std::string realm = absl::StrCat("r", i);
    const int left = i > 20 ? i - 21 : i + 10;
    EXPECT_EQ(taken[i - 1], i > 20 ? "OK" : "FAILED_PRECONDITION NOT_ENOUGH_ITEMS");
    EXPECT_EQ(InRealm(realm, "a"), left == 0 ? "[-]" : absl::StrCat("[", left, " gold]"));
    EXPECT_EQ(Supply("gold", realm).held(), left);
    EXPECT_EQ(Found("item_id: 'gold'", "realm: '" + realm + "'"), i > 20 ? "a4 a3 a2" : "a3 a2");
  }
  NeedDirectConnection(database, "realms may commit one by one");
  EXPECT_EQ(Sql(database, absl::StrCat("SELECT count(DISTINCT xmin::text) < ", kRealms,
                                       " FROM inventory.outcomes WHERE key = 'add'")),
            "t");
}

}  // namespace
}  // namespace lairkeep::inventory
