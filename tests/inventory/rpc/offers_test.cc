// Goods in escrow: trades, gifts and the market.

#include "tests/inventory/rpc/market.h"

namespace lairkeep::inventory {
namespace {

const std::string kEnded = "FAILED_PRECONDITION OFFER_ENDED";

class Offers : public Market {
 protected:
  std::string Offer(const std::string& id, const std::string& fields, const std::string& from = "a") {
    return Verdict(one.Call(&Stub::CreateOffer,
                            absl::StrCat("offer_id: '", id, "' inventory_id: '", from, "' ", fields)));
  }
  std::string Accept(const std::string& id, const std::string& more = "inventory_ids: 'b'") {
    return Verdict(two.Call(&Stub::AcceptOffer, "offer_id: '" + id + "' " + more));
  }
  v1::Offer Read(const std::string& id) {
    return Must(two.Call(&Stub::GetOffer, "offer_id: '" + id + "'")).offer();
  }
  static std::string Give(int64_t quantity, const std::string& item_id) {
    return " give {" + Some(quantity, item_id) + "} ";
  }
  static std::string Want(int64_t quantity, const std::string& item_id) {
    return " want {" + Some(quantity, item_id) + "} ";
  }

  // A page at a time.
  std::string List(const std::string& request) {
    std::string ids, token;
    do {
      const auto page =
          Must(two.Call(&Stub::ListOffers, request + " page_size: 2 page_token: '" + token + "'"));
      for (const v1::Offer& offer : page.offers()) ids += offer.offer_id() + " ";
      token = page.next_page_token();
    } while (!token.empty());
    return ids;
  }
};

TEST_F(Offers, BothSidesMoveAtOnceLessTheFeeAndAnIdIsNeverUsedAgain) {
  const std::string id = Given(Add("a", 1, "hearthblade")).results(0).instance_ids(0);
  EXPECT_EQ(Offer("o", "give { instance_id: '" + id + "' }" + Want(60, "gold")), "OK");
  EXPECT_EQ(Bag() + Must(two.Call(&Stub::GetInstance, "instance_id: '" + id + "'")).inventory_id(),
            "[100 gold, -, -]lairkeep/offer/o");
  EXPECT_EQ(Try(Remove("lairkeep/offer/o", 1, "hearthblade", "from_mailbox: true")),
            "FAILED_PRECONDITION INVENTORY_IN_ESCROW");
  EXPECT_EQ(Try(Create("lairkeep/offer/p", 1)), "INVALID_ARGUMENT INVALID_FIELD");
  EXPECT_EQ(Accept("o", "inventory_ids: 'a'"), "FAILED_PRECONDITION WRONG_PARTY");
  UseEconomy("offers: {fee: {item: gold, percent: 50}}");
  EXPECT_EQ(Accept("o"), "OK");
  EXPECT_EQ(Bag() + Bag("b"), "[157 gold, -, -][40 gold, 1 hearthblade #, -]");
  EXPECT_EQ(two.Get("b").stacks(1).instance_id() + Read("o").accepted_by(), id + "bob");
  EXPECT_EQ(Accept("o") + Verdict(one.Call(&Stub::CancelOffer, "offer_id: 'o'")), kEnded + kEnded);
  PruneAll();
  EXPECT_EQ(Count("offers") + Offer("o", Give(1, "gold")), "0ALREADY_EXISTS OFFER_EXISTS");
}

TEST_F(Offers, ProceedsWaitRatherThanBeEquippedOrGetRoundTheRightToDeposit) {
  Given(Create("worn", 2, OwnedBy("ann") + "equipment: true") + Add("worn", 1, "ore") +
        Create("outbox", 2, OwnedBy("ann") + Rights("ann", "WITHDRAW")) + Add("outbox", 1, "ore"));
  for (const std::string id : {"worn", "outbox"}) {
    EXPECT_EQ(Offer(id, Give(1, "ore") + Want(10, "gold"), id), "OK");
    EXPECT_EQ(Accept(id), "OK");
    EXPECT_EQ(Bag(id), "[-, -]");
    EXPECT_EQ(Verdict(AsPlayer("ann").Call(&Stub::ClaimOffer, "offer_id: '" + id + "'")),
              "PERMISSION_DENIED RIGHT_MISSING");
    Must(AsPlayer("ann").Call(&Stub::ClaimOffer, "inventory_ids: 'a' offer_id: '" + id + "'"));
  }
  EXPECT_EQ(Bag(), "[120 gold, -, -]");
}

TEST_F(Offers, AnErasedBuyerIsInNoOutcomeOfTheSellers) {
  EXPECT_EQ(Offer("o", Give(1, "gold") + "to_owner_id: 'bob'"), "OK");
  EXPECT_EQ(Accept("o"), "OK");
  Must(one.Call(&Stub::ClaimOffer, "request_id: 'late' offer_id: 'o'"));
  Must(one.Call(&Stub::EraseOwner, "owner_id: 'bob'"));
  EXPECT_EQ(Verdict(one.Call(&Stub::GetOutcome, "request_id: 'late'")), "NOT_FOUND OUTCOME_NOT_FOUND");
}

TEST_F(Offers, APriceTakesOnlyExactItemsThatAreFreeAndLast) {
  Given(Add("b", 1, "gem", Pair("attributes", "cut", "1")) +
        Add("b", 1, "gem", "expires_at: '2099-01-01T00:00:00Z'") + Create("bank", 2, OwnedBy("bob")) +
        Add("bank", 1, "gem", "as_given: true bound_to: 'bob'"));
  EXPECT_EQ(Offer("bound", Give(1, "gem"), "bank"), "FAILED_PRECONDITION ITEM_BOUND");
  EXPECT_EQ(Offer("o", Give(1, "gold") + Want(1, "gem")), "OK");
  EXPECT_EQ(Offer("p", Give(100, "gold")), "FAILED_PRECONDITION NOT_ENOUGH_ITEMS");
  EXPECT_EQ(Accept("o", "inventory_ids: ['b', 'bank']"), "FAILED_PRECONDITION NOT_ENOUGH_ITEMS");
  Given(Add("bank", 1, "gem"));
  EXPECT_EQ(Accept("o", "inventory_ids: ['b', 'bank']"), "OK");
  EXPECT_EQ(Bag(), "[99 gold, 1 gem, -]");
  EXPECT_EQ(Offer("self", Give(90, "gold") + Want(150, "gold")), "OK");
  EXPECT_EQ(Accept("self"), "FAILED_PRECONDITION NOT_ENOUGH_ITEMS") << "the goods do not pay for themselves";
}

TEST_F(Offers, WhatDoesNotFitWaitsAndIsClaimedOnce) {
  Given(Add("a", 2, "sword") + Add("b", 2, "shield"));
  EXPECT_EQ(Offer("o", Give(1, "sword") + Give(1, "gold") + Want(2, "shield")), "OK");
  EXPECT_EQ(Offer("gift", Give(1, "sword") + "to_owner_id: 'bob'"), "OK");
  Given(Add("a", 2, "trophy"));
  EXPECT_EQ(Accept("gift"), "FAILED_PRECONDITION INVENTORY_FULL");
  EXPECT_EQ(Accept("o"), "OK");
  EXPECT_EQ(Bag("b"), "[101 gold, 1 sword, -]");
  EXPECT_EQ(Must(one.Call(&Stub::CancelOffer, "offer_id: 'gift' owner_id: 'bob'")).offer().state(),
            v1::OFFER_STATE_DECLINED);
  EXPECT_EQ(Verdict(one.Call(&Stub::ClaimOffer, "offer_id: 'o'")), "FAILED_PRECONDITION INVENTORY_FULL");
  EXPECT_EQ(Verdict(one.Call(&Stub::ClaimOffer, "offer_id: 'o' inventory_ids: 'b'")),
            "FAILED_PRECONDITION OWNER_MISMATCH");
  EXPECT_EQ(Verdict(one.Call(&Stub::MoveOwner, "owner_id: 'ann' to_realm: 's2'")),
            "FAILED_PRECONDITION OWNER_HAS_OFFERS");
  EXPECT_EQ(List("owner_id: 'ann'").size(), std::string("o gift ").size());
  Given(Op("DELETE", "a", kDestroy) + Create("bank", 4, OwnedBy("ann")));
  AtOnce(4, [](int i, InventoryCaller& replica) {
    Must(replica.Call(&Stub::ClaimOffer,
                      absl::StrCat("inventory_ids: 'bank' offer_id: '", i < 2 ? "o'" : "gift'")));
  });
  EXPECT_EQ(CountHeld(two.Get("bank"), "shield") * 10 + CountHeld(two.Get("bank"), "sword"), 21);
  EXPECT_EQ(List("owner_id: 'ann'"), "");
}

TEST_F(Offers, AnOfferEndsWithItsLifetimeOrItsGoodsAndCountsAgainstLimitsUntilThen) {
  UseEconomy("offers: {max_lifetime_seconds: 5000, max_open_from_owner: 2, max_open_to_owner: 1}");
  Must(one.Call(&Stub::PutItems, "items { item_id: 'fish' rules { lifetime_seconds: 1000 } }"));
  Given(Add("a", 1, "fish"));
  const std::string too_many = "FAILED_PRECONDITION OFFER_LIMIT_REACHED";
  EXPECT_EQ(Offer("long", Give(1, "gold") + "lifetime_seconds: 5001"), "INVALID_ARGUMENT INVALID_FIELD");
  EXPECT_EQ(
      Offer("fishy", Give(1, "fish") + Give(10, "gold") + "to_owner_id: 'cy'") + Offer("o", Give(20, "gold")),
      "OKOK");
  EXPECT_EQ(Offer("third", Give(1, "gold")) + Offer("second", Give(1, "gold") + "to_owner_id: 'cy'", "b"),
            too_many + too_many);
  shift = 1'010;
  ASSERT_TRUE(Eventually([&] { return Read("fishy").state() == v1::OFFER_STATE_EXPIRED; }));
  EXPECT_EQ(Bag() + Offer("second", Give(1, "gold") + "to_owner_id: 'cy'", "b"), "[80 gold, -, -]OK");
  shift = 5'010;
  EXPECT_EQ(Accept("o") + List("item_id: 'gold'"), kEnded);
  ASSERT_TRUE(Eventually([&] { return Read("o").state() == v1::OFFER_STATE_EXPIRED; }));
  EXPECT_EQ(Bag(), "[100 gold, -, -]");
}

TEST_F(Offers, TheMarketIsInOrderOfThePriceOfOne) {
  Given(Add("a", 40, "gem"));
  for (const auto& [id, fields] : std::map<std::string, std::string>{
           {"10", Give(1, "gem") + Want(10, "gold")},
           {"9", Give(10, "GEM") + Want(90, "gold")},
           {"2.5", Give(2, "gem") + Want(5, "gold")},
           {"100", Give(1, "gem") + Want(100, "gold")},
           {"free", Give(1, "gem")},
           {"ore", Give(1, "gem") + Want(1, "ore")},
           {"trick", Give(1, "gem") + Want(1, "gold") + Want(1, "hearthblade")},
           {"private", Give(1, "gem") + "to_owner_id: 'bob'"},
           {"gold", Give(1, "gold")}})
    ASSERT_EQ(Offer(id, fields), "OK");
  EXPECT_EQ(List("item_id: 'gem'"), "free 2.5 9 10 100 ore trick ");
  EXPECT_EQ(Accept("9"), "OK");
  EXPECT_EQ(List("item_id: 'Gem' want_item_id: 'gold'"), "2.5 10 100 ");
  EXPECT_EQ(List("to_owner_id: 'bob'") + List("to_owner_id: 'bob' include_ended: true"),
            "private private 9 ");
  EXPECT_EQ(List("realm: 'other' item_id: 'gem'"), "");

  Sql(database,
      "CREATE TABLE inventory.kept AS SELECT * FROM inventory.offers WHERE key = '10'; DELETE FROM "
      "inventory.offers WHERE key = '10'");
  EXPECT_THAT(AuditFaults(), ElementsAre(HasSubstr("does not hold what its offer says")));
  Sql(database, "INSERT INTO inventory.offers SELECT * FROM inventory.kept");
}

}  // namespace

}  // namespace lairkeep::inventory
