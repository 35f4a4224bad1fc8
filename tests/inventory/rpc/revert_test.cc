// Undoing requests.
#include <future>
#include <map>

#include "tests/inventory/rpc/live.h"

namespace lairkeep::inventory {
namespace {

class Reverts : public Live {
 protected:
  v1::RevertChangesResponse Plan(const std::string& filter, const std::string& more = "") {
    return Must(one.Call(&Stub::RevertChanges, "dry_run: true filter {" + filter + "} " + more));
  }
  static v1::RevertChangesResponse Apply(const v1::RevertChangesResponse& plan, InventoryCaller& replica) {
    return Must(replica.Call(&Stub::RevertChanges, "reason: 'undo' plan_id: '" + plan.plan_id() + "'"));
  }

  // The verdicts, after checking that the dry run foresaw all of it.
  std::string Revert(const std::string& reason, const std::string& more = "") {
    const v1::RevertChangesResponse plan = Plan("reason: '" + reason + "'", more);
    last = Apply(plan, two);
    const auto print = [](std::string* out, const v1::RevertedRequest& request) {
      *out += request.DebugString();
    };
    EXPECT_EQ(absl::StrJoin(plan.requests(), "", print), absl::StrJoin(last.requests(), "", print));
    return absl::StrJoin(last.requests(), " ", [](std::string* out, const v1::RevertedRequest& request) {
      *out += v1::RevertVerdict_Name(request.verdict()).substr(sizeof "REVERT_VERDICT");
    });
  }
  const v1::Whereabouts& Went() const { return last.requests(0).missing(0).went(0); }

  v1::RevertChangesResponse last;
};

// Of each ten, one spends 30, one trades all to Bob, one puts it in a bank, and one deletes its bag.
TEST_F(Reverts, AnExploitOfAThousandOwnersIsTakenBackOnceAndTheRestIsTraced) {
  const auto for_each_owner = [&](const std::function<std::string(const std::string&, int)>& transaction) {
    for (int first = 0; first < 1'000; first += 500) {
      std::vector<std::string> batch;
      for (int i = first; i < first + 500; ++i) {
        if (std::string one_of_them = transaction(absl::StrCat("p", i), i % 10); !one_of_them.empty())
          batch.push_back(std::move(one_of_them));
      }
      const auto reply = Must(one.Call(&Stub::BatchTransact, BatchOf(batch)));
      for (const v1::TransactionResult& result : reply.results()) ASSERT_EQ(result.error(), "");
    }
  };
  for_each_owner([](const std::string& id, int) {
    return Create(id, 1, OwnedBy(id)) + Add(id, 100, "gold") + "reason: 'quest 7'";
  });
  for_each_owner([](const std::string& id, int kind) -> std::string {
    if (kind == 0) return Remove(id, 30, "gold") + "source: 'shop'";
    if (kind == 1) return Transfer(id, "b", "slot: 1");
    if (kind == 2) return Create(id + "-bank", 1, OwnedBy(id)) + Transfer(id, id + "-bank", Some(60, "gold"));
    return kind == 3 ? Op("DELETE", id, kDestroy) : "";
  });

  const v1::RevertChangesResponse plan = Plan("reason: 'quest 7'");
  EXPECT_EQ(plan.totals(0).ShortDebugString(), R"(item_id: "gold" taken: 77000 missing: 23000)");
  EXPECT_EQ(absl::StrCat(plan.whole_count(), " ", plan.partly_count(), " ", plan.blocked_count(),
                         plan.next_page_token()),
            "700 100 200");
  std::map<std::string, int64_t> went;
  for (const v1::RevertedRequest& request : plan.requests()) {
    for (const v1::MissingItems& missing : request.missing()) {
      for (const v1::Whereabouts& place : missing.went())
        went[v1::FlowKind_Name(place.kind()) + place.owner_id() + place.source()] += place.quantity();
    }
  }
  EXPECT_THAT(went,
              ElementsAre(std::pair("FLOW_KIND_REMOVED", 10'000), std::pair("FLOW_KIND_REMOVEDshop", 3'000),
                          std::pair("FLOW_KIND_SENTbob", 10'000)));
  EXPECT_EQ(Supply("gold").held(), 87'200);

  Given(Add("a", 5, "gold") + "reason: 'quest 7'");
  auto rival = std::async(std::launch::async, [&] { return Apply(plan, one); });
  const v1::RevertChangesResponse mine = Apply(plan, two), theirs = rival.get();
  EXPECT_EQ(mine.whole_count() + theirs.whole_count() + mine.partly_count() + theirs.partly_count(), 800);
  EXPECT_EQ(Supply("gold").held(), 10'205);
  EXPECT_EQ(Bag() + Bag("b") + Bag("p2-bank"), "[105 gold, -, -][10100 gold, -, -][-]");
}

TEST_F(Reverts, NothingIsRefundedUnlessAllComesBack) {
  UseEconomy(
      "exchanges: {buy: {costs: [{item: gold, quantity: 40}], rewards: [{item: potion, quantity: 4}], "
      "limits: [{count: 2, per: owner}]}}");
  const auto buy = [&] {
    return Verdict(one.Call(&Stub::RunExchange, "exchange_id: 'buy' inventory_ids: 'a' reason: 'buy'"));
  };
  EXPECT_EQ(buy() + buy(), "OKOK");
  Given(Remove("a", 1, "potion"));
  EXPECT_EQ(Revert("buy"), "BLOCKED WHOLE");
  EXPECT_EQ(Bag() + buy(), "[60 gold, 3 potion, -]FAILED_PRECONDITION EXCHANGE_LIMIT_REACHED");
  EXPECT_EQ(Revert("buy", "without_refund: true"), "PARTLY ALREADY_REVERTED");
  EXPECT_EQ(Bag(), "[60 gold, -, -]");

  // What was only moved is never destroyed.
  Given(Transfer("a", "b", Some(50, "gold")) + "reason: 'theft'");
  Given(Remove("b", 120, "gold") + "reason: 'spree'");
  EXPECT_EQ(Revert("theft", "without_refund: true") + Bag("b"), "BLOCKED[30 gold, -, -]");
  EXPECT_EQ(Revert("spree"), "WHOLE");
  EXPECT_EQ(Revert("theft"), "WHOLE");
  EXPECT_EQ(Bag() + Bag("b"), "[60 gold, -, -][100 gold, -, -]");

  // A filter passes over reverts, but one can be chosen by its position.
  EXPECT_EQ(Plan("source: 'revert'").plan_id(), "");
  EXPECT_TRUE(Search("reason: 'theft'").changes(0).reverted());
  Apply(Plan(absl::StrCat("positions: ", Search("source: 'revert'").changes(0).position())), two);
  EXPECT_EQ(Bag() + Bag("b"), "[10 gold, -, -][150 gold, -, -]");
}

TEST_F(Reverts, AnInstanceComesBackAsItselfAndNeverTwice) {
  const std::string id = Given(Add("a", 1, "hearthblade") + "reason: 'grant'").results(0).instance_ids(0);
  const std::string it = "instance_id: '" + id + "' ";
  Given(Transfer("a", "b", it) + "reason: 'gift'");
  Given(Op("SET_ATTRIBUTES", "b", it + Pair("set_attributes", "wear", "1")) + "reason: 'wear'");
  Given(Op("SET_ATTRIBUTES", "b", it + Pair("set_attributes", "wear", "2")));
  EXPECT_EQ(Revert("wear"), "BLOCKED");
  EXPECT_EQ(Revert("grant"), "BLOCKED");
  EXPECT_EQ(Went().owner_id(), "bob");
  EXPECT_EQ(Revert("gift"), "WHOLE");
  EXPECT_EQ(Bag() + Bag("b"), "[100 gold, 1 hearthblade {wear=2} #, -][100 gold, -, -]");

  Given(Op("REMOVE", "a", it) + "reason: 'lost'");
  Given(Add("b", 1, "hearthblade", it + "as_given: true"));
  EXPECT_EQ(Revert("lost"), "BLOCKED");
  Given(Op("REMOVE", "b", it) + "reason: 'lost'");
  EXPECT_EQ(Revert("lost"), "BLOCKED WHOLE");
  EXPECT_EQ(Must(two.Call(&Stub::GetInstance, it)).inventory_id(), "b");
}

TEST_F(Reverts, ADeletedInventoryComesBackAndWhatDoesNotFitIsMailed) {
  Given(Add("a", 3, "sword", kMail) + Op("MOVE", "a", "slot: 1 to_slot: 3"));
  const v1::Inventory before = two.Get("a");
  Given(Op("DELETE", "a", kDestroy) + "reason: 'deleted'");
  EXPECT_EQ(Freeze("owner_id: 'ann'"), "OK");
  EXPECT_EQ(Revert("deleted"), "WHOLE");
  const v1::Inventory after = two.Get("a");
  EXPECT_EQ(Slots(after) + after.access(0).DebugString(), Slots(before) + before.access(0).DebugString());
  EXPECT_TRUE(after.frozen());
  EXPECT_EQ(Ids(two.Call(&Stub::ListInventories, "owner_id: 'ann'")), "a");

  Given(Remove("b", 100, "gold") + "reason: 'fine'");
  Given(Add("b", 3, "sword"));
  Given(Op("RESIZE", "b", "slot_count: 4") + "reason: 'bigger'");
  Given(Op("SET_ACCESS", "b") + "reason: 'rights'");
  EXPECT_EQ(Revert("bigger"), "WHOLE");
  EXPECT_EQ(Revert("fine"), "WHOLE");
  EXPECT_EQ(Revert("rights") + Bag("b"), "BLOCKED[1 sword, 1 sword, 1 sword] mail [100 gold]");
}

TEST_F(Reverts, NoRevertLetsAnItemOutOfAnOfferAnotherRealmOrItsBinding) {
  Given(Add("a", 9, "gem") + "reason: 'bug'");
  Offer("o", "a", "give {" + Some(8, "gem") + "} to_owner_id: 'nobody'");
  EXPECT_EQ(Revert("bug"), "BLOCKED");
  Must(one.Call(&Stub::CancelOffer, "offer_id: 'o'"));
  Given(Create("chest", 2, OwnedBy("ann")) + Transfer("a", "chest", Some(8, "gem")));
  Given(Op("DELETE", "chest", kDestroy) + "reason: 'bug'");
  EXPECT_EQ(Revert("bug"), "WHOLE WHOLE");
  EXPECT_EQ(Bag() + Bag("chest"), "[100 gold, -, -][-, -]");

  const std::string it =
      "instance_id: '" + Given(Add("a", 1, "hearthblade")).results(0).instance_ids(0) + "' ";
  Given(Transfer("a", "chest", it) + "reason: 'stored'");
  Given(Create("worn", 1, OwnedBy("ann") + "equipment: true") + Transfer("chest", "worn", it));
  EXPECT_EQ(Revert("stored"), "BLOCKED");

  Given(Op("REMOVE", "worn", it) + "reason: 'lost'");
  Given(Add("b", 1, "hearthblade", it + "as_given: true") + Create("old", 1, OwnedBy("bob")));
  Given(Op("DELETE", "old") + "reason: 'lost'");
  Must(one.Call(&Stub::MoveOwner, "owner_id: 'bob' to_realm: 'two'"));
  EXPECT_EQ(Revert("lost"), "BLOCKED BLOCKED");
  EXPECT_EQ(Freeze("owner_id: 'bob'"), "FAILED_PRECONDITION OWNER_MOVED");
  Must(one.Call(&Stub::MoveOwner, "realm: 'two' owner_id: 'bob' to_realm: 'default'"));
  EXPECT_TRUE(two.Get("b").frozen());
  EXPECT_EQ(Try(Add("a", 1, "gem") + "once_key: '\\nrevert'"), "INVALID_ARGUMENT INVALID_FIELD");
}

TEST_F(Reverts, ATradeGoesBackWithItsFeeUnlessAPartyIsErased) {
  UseEconomy("offers: {fee: {item: gold, percent: 10}}");
  Given(Add("a", 2, "gem"));
  for (const char* id : {"one", "two"}) {
    Offer(id, "a",
          absl::StrCat("reason: 'listed' give {", Some(1, "gem"), "} want {", Some(50, "gold"), "}"));
    Must(one.Call(&Stub::AcceptOffer,
                  absl::StrCat("inventory_ids: 'b' offer_id: '", id, "' reason: '", id, "'")));
  }
  EXPECT_EQ(Revert("listed"), "BLOCKED BLOCKED");
  EXPECT_EQ(Revert("one"), "WHOLE");
  EXPECT_EQ(Bag() + Bag("b"), "[145 gold, 1 gem, -][50 gold, 1 gem, -]");

  const v1::RevertChangesResponse plan = Plan("owner_id: 'bob' source: 'trade'");
  Must(one.Call(&Stub::EraseOwner, "owner_id: 'ann'"));
  EXPECT_EQ(Apply(plan, two).whole_count(), 0);
  EXPECT_EQ(Bag("b"), "[50 gold, 1 gem, -]");

  for (const std::string& bad :
       {std::string("dry_run: true"), std::string("filter {item_id: 'gem'} reason: 'x'"),
        "plan_id: '" + plan.plan_id() + "'", "reason: 'x' realm: 'two' plan_id: '" + plan.plan_id() + "'",
        "reason: 'x' plan_id: '" + plan.plan_id().substr(4) + "'"})
    EXPECT_EQ(Verdict(one.Call(&Stub::RevertChanges, bad)), "INVALID_ARGUMENT INVALID_FIELD") << bad;
}

}  // namespace
}  // namespace lairkeep::inventory
