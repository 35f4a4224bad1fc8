// Every call that touches an inventory, made by a stranger, by a member with each right, and by the owner.

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "tests/inventory/rpc/market.h"
#include "tests/support/any_call.h"

namespace lairkeep::inventory {
namespace {

// The chest is the guild's, and its gems have an attribute that only those who may view it must ever see.
class GuildChest : public Market {
 protected:
  static constexpr char kSecret[] = "s3cret";
  static inline const std::vector<std::string> kEach = {"VIEW", "DEPOSIT", "WITHDRAW", "ARRANGE", "DESTROY"};

  GuildChest() {
    UseEconomy(R"({offers: {player_callable: true}, exchanges: {
      gift: {rewards: [{item: ore}], player_callable: true}, burn: {costs: [{item: gem, any_attributes: true}], player_callable: true}, staff: {rewards: [{item: ore}]}}})");
    std::string access = Rights("both", "DEPOSIT WITHDRAW");
    for (const std::string& right : kEach) access += Rights(right, right);
    std::string setup = Create("chest", 60, OwnedBy("guild") + access) +
                        Add("chest", 20, "gem", Pair("attributes", "k", kSecret)) +
                        Add("chest", 1, "hearthblade",
                            "as_given: true instance_id: 'blade'" + Pair("attributes", "k", kSecret));
    Given(setup);
    for (const std::string& id : Everyone()) {
      Given(Create(id + "-bag", 9, OwnedBy(id) + Rights(id, "DEPOSIT WITHDRAW")) +
            Add(id + "-bag", 9, "ore") + Add(id + "-bag", 1, "sword"));
      callers_[id] = &AsPlayer(id);
    }
  }

  static std::vector<std::string> Everyone() {
    return {"stranger", "VIEW", "DEPOSIT", "WITHDRAW", "ARRANGE", "DESTROY", "both", "guild"};
  }

  // Who succeeds. In the request, "$" is the caller.
  std::string WhoMay(const std::string& method, const std::string& request) {
    std::vector<std::string> allowed;
    for (const std::string& id : Everyone()) {
      const std::string before = Sql(database, "SELECT sum(version) FROM inventory.inventories");
      const auto reply = CallByName(Channel(id), "lairkeep.inventory.v1.InventoryService." + method,
                                    absl::StrReplaceAll(request, {{"$", id}}));
      const std::string told = reply.ok() ? (*reply)->ShortDebugString() : reply.status().ToString();
      // What it has just been given is its own to see.
      const bool may_see = id == "VIEW" || id == "guild" ||
                           (reply.ok() && absl::StrContains(request, "to_inventory_id: '$-bag'"));
      EXPECT_TRUE(may_see || !absl::StrContains(told, kSecret)) << id << " " << told;
      if (reply.ok()) {
        allowed.push_back(id);
        continue;
      }
      EXPECT_EQ(Sql(database, "SELECT sum(version) FROM inventory.inventories"), before)
          << id << " " << method;
      if (id == "stranger" && absl::StrContains(request, "'chest'")) {
        EXPECT_THAT(Verdict(reply), testing::AnyOf("NOT_FOUND INVENTORY_NOT_FOUND",
                                                   HasSubstr("NOT_FOR_PLAYERS"), HasSubstr("NOT_ALLOWED")))
            << method;
      }
    }
    return absl::StrJoin(allowed, " ");
  }

  std::map<std::string, InventoryCaller*> callers_;

 private:
  std::shared_ptr<grpc::Channel> Channel(const std::string& id) {
    auto& channel = channels_[id];
    if (channel == nullptr) channel = OpenChannel(As(TokenFor(id), callers_[id]->address()));
    return channel;
  }

  std::map<std::string, std::shared_ptr<grpc::Channel>> channels_;
};

TEST_F(GuildChest, EachCallTakesItsOwnRightAndShowsContentsOnlyWithView) {
  const std::string chest = "inventory_id: 'chest' ", gem = "slot: 1 quantity: 1";
  EXPECT_EQ(WhoMay("GetInventory", chest), "VIEW guild");
  EXPECT_EQ(WhoMay("ListChanges", chest), "VIEW guild");
  EXPECT_EQ(WhoMay("WatchInventory", chest), "VIEW guild");
  EXPECT_EQ(WhoMay("WatchInventory", chest + "after_version: 1"), "VIEW guild");
  EXPECT_EQ(WhoMay("GetInstance", "instance_id: 'blade'"), "VIEW guild");
  EXPECT_EQ(WhoMay("WatchOwner", "owner_id: 'guild'"), "guild");
  EXPECT_EQ(WhoMay("WatchOwner", ""), absl::StrJoin(Everyone(), " "));
  EXPECT_EQ(WhoMay("ListInventories", "owner_id: 'guild'"), absl::StrJoin(Everyone(), " "));
  EXPECT_EQ(WhoMay("Transact", Op("REQUIRE", "chest", gem)), "VIEW guild");
  EXPECT_EQ(WhoMay("MoveItem", chest + "from_slot: 1 to_slot: 9 quantity: 1"), "ARRANGE");
  EXPECT_EQ(WhoMay("ClaimMailbox", chest), "ARRANGE");
  EXPECT_EQ(WhoMay("Transact", Op("SORT", "chest")), "ARRANGE");
  EXPECT_EQ(WhoMay("ConsumeItem", "request_id: 'eat'" + chest + gem), "DESTROY");
  EXPECT_EQ(WhoMay("GetOutcome", "request_id: 'eat'"), "DESTROY");
  EXPECT_EQ(WhoMay("ConsumeItem", chest + "slot: 1 item_id: 'ore' quantity: 1"), "");
  EXPECT_EQ(WhoMay("Transact", Transfer("$-bag", "chest", Some(1, "ore"))), "DEPOSIT both");
  EXPECT_EQ(WhoMay("Transact", Transfer("$-bag", "chest", Some(1, "ore") + "to_slot: 1")), "");
  EXPECT_EQ(WhoMay("RunExchange", "exchange_id: 'gift' inventory_ids: 'chest'"), "DEPOSIT both");
  EXPECT_EQ(WhoMay("RunExchange", "exchange_id: 'burn' inventory_ids: 'chest'"), "WITHDRAW both");
  EXPECT_EQ(WhoMay("CreateOffer", "offer_id: '$'" + chest + "give {" + gem + "}"), "");
  Must(one.Call(&Stub::CreateOffer, "offer_id: 'o' inventory_id: 'a' give { item_id: 'gold' quantity: 1 }"));
  EXPECT_EQ(WhoMay("AcceptOffer", "offer_id: 'o' inventory_ids: 'chest'"), "");
  EXPECT_EQ(WhoMay("Transact", Transfer("chest", "$-bag", gem)), "WITHDRAW both");
  EXPECT_EQ(WhoMay("Transact", Transfer("chest", "$-bag", "instance_id: 'blade' to_slot: 2")), "both")
      << "a swap";
}

TEST_F(GuildChest, WhatOnlyAServerMayDoIsRefusedToEveryPlayer) {
  const std::string deposit = "item_id: 'ore' quantity: 1 ";
  for (const std::string& request :
       {Add("$-bag", 1, "ore"), Create("$-new", 1), Op("RESIZE", "$-bag", "slot_count: 20"),
        Op("DELETE", "$-bag", kDestroy), Op("SET_ACCESS", "chest", Rights("$", "VIEW")),
        Op("SET_OWNER", "chest", "owner_id: '$'"),
        Op("SET_ATTRIBUTES", "$-bag", "slot: 1" + Pair("set_attributes", "k", "v")),
        Op("ADJUST_ATTRIBUTES", "$-bag", "slot: 1 adjust_attributes { key: 'k' value: 1 }"),
        Transfer("$-bag", "chest", deposit + "skip_conditions: true"),
        Transfer("$-bag", "chest", deposit + kMail),
        Transfer("$-bag", "chest", deposit + Pair("set_attributes", "k", "v")),
        "reason: 'r'" + Transfer("$-bag", "chest", deposit + "override_binding: true"),
        "once_key: 'k'" + Op("REQUIRE", "$-bag", deposit),
        "fences { key: 'ann' value: 1 }" + Op("REQUIRE", "$-bag", deposit)})
    EXPECT_EQ(WhoMay("Transact", request), "") << request;
  for (const char* more : {"exchange_id: 'staff'", "exchange_id: 'gift' once_key: 'k'",
                           "exchange_id: 'gift' judged_at: '2020-01-01T00:00:00Z'"})
    EXPECT_EQ(WhoMay("RunExchange", std::string("inventory_ids: '$-bag' ") + more), "") << more;
  for (const auto& [method, request] :
       std::map<std::string, std::string>{{"AcquireFence", "owner_id: '$'"},
                                          {"MoveOwner", "owner_id: '$' to_realm: 's2'"},
                                          {"ListRealms", ""},
                                          {"GetEconomy", ""},
                                          {"PutEconomy", "text: '{}'"},
                                          {"ImportOwners", "owners { inventories { inventory_id: '$' } }"},
                                          {"ListInventories", "whole_realm: true"},
                                          {"ListExchanges", "owner_id: 'ann'"},
                                          {"ListOffers", "owner_id: 'ann'"}})
    EXPECT_EQ(WhoMay(method, request), "") << method;
  EXPECT_EQ(Must(callers_["VIEW"]->Call(&Stub::ListExchanges, "")).exchanges_size(), 2);
}

TEST_F(GuildChest, APlayerHasOnlyItsOwnRunsOfALimitedExchange) {
  UseEconomy(R"(exchanges:
  each: {rewards: [{item: ore}], limits: [{count: 1, per: owner}], player_callable: true}
  shared: {rewards: [{item: ore}], limits: [{count: 1, per: account}], player_callable: true})");
  EXPECT_EQ(WhoMay("RunExchange", "exchange_id: 'each' inventory_ids: 'chest'"), "");
  EXPECT_EQ(WhoMay("RunExchange", "exchange_id: 'shared' inventory_ids: 'chest'"), "");
  Given(Create("alt-bag", 1, OwnedBy("alt", "9")) +
        Create("stash", 2, OwnedBy("9") + Rights("9", "DEPOSIT")));
  InventoryCaller& alt = AsPlayer("alt", "9");
  EXPECT_EQ(Verdict(alt.Call(&Stub::RunExchange, "exchange_id: 'each' inventory_ids: 'stash'")),
            "PERMISSION_DENIED RIGHT_MISSING");
  EXPECT_EQ(Verdict(alt.Call(&Stub::RunExchange, "exchange_id: 'shared' inventory_ids: 'stash'")), "OK");
}

TEST_F(GuildChest, AnOfferIsForItsPartiesAlone) {
  Must(callers_["guild"]->Call(
      &Stub::CreateOffer,
      "offer_id: 'o' inventory_id: 'guild-bag' to_owner_id: 'both' give { item_id: 'ore' quantity: 1 }"));
  EXPECT_EQ(WhoMay("GetOffer", "offer_id: 'o'"), "both guild");
  EXPECT_EQ(Must(callers_["both"]->Call(&Stub::GetOffer, "offer_id: 'o'")).offer().inventory_id(), "");
  EXPECT_EQ(WhoMay("ListOffers", "to_owner_id: 'both'"), "both");
  EXPECT_EQ(WhoMay("GetInventory", "inventory_id: 'lairkeep/offer/o'"), "");
  EXPECT_EQ(WhoMay("AcceptOffer", "offer_id: 'o' inventory_ids: '$-bag'"), "both");
  EXPECT_EQ(WhoMay("ClaimOffer", "offer_id: 'o'"), "guild");
  Must(callers_["guild"]->Call(
      &Stub::CreateOffer, "offer_id: 'p' inventory_id: 'guild-bag' give { item_id: 'ore' quantity: 1 }"));
  EXPECT_EQ(WhoMay("CancelOffer", "offer_id: 'p' owner_id: 'guild'"), "guild");
  UseEconomy("{}");
  EXPECT_EQ(WhoMay("CreateOffer", "offer_id: '$' inventory_id: '$-bag' give { item_id: 'ore' quantity: 1 }"),
            "");
}

TEST_F(GuildChest, AMemberWhoIsRemovedLosesItsWatchAndANewOwnerSeesNoEarlierHistory) {
  const auto watch = callers_["VIEW"]->Watch("inventory_id: 'chest'");
  EXPECT_EQ(Next(*watch), "SNAPSHOT 1");
  Must(callers_["DESTROY"]->Call(&Stub::ConsumeItem, "inventory_id: 'chest' slot: 1 quantity: 1"));
  EXPECT_EQ(watch->Next().value().change().caller(), "player:DESTROY");
  Given(Op("SET_ACCESS", "chest", Rights("VIEW", "DEPOSIT")) + Add("chest", 1, "gem"));
  EXPECT_EQ(Next(*watch), "CLOSING 2 INVENTORY_NOT_FOUND");

  Given(Op("SET_OWNER", "chest", "owner_id: 'stranger'"));
  Given(Add("chest", 1, "gem"));
  InventoryCaller& heir = *callers_["stranger"];
  const auto history = Must(heir.Call(&Stub::ListChanges, "inventory_id: 'chest'"));
  ASSERT_EQ(history.changes_size(), 1);
  EXPECT_EQ(history.changes(0).version(), 5);
  EXPECT_TRUE(history.gap());
  for (const int after : {1, 3})
    EXPECT_EQ(Next(*heir.Watch(absl::StrCat("inventory_id: 'chest' after_version: ", after))), "SNAPSHOT 5");
  EXPECT_EQ(Next(*heir.Watch("inventory_id: 'chest' after_version: 4")), "CHANGE 5");
  EXPECT_EQ(Must(one.Call(&Stub::ListChanges, "inventory_id: 'chest'")).changes_size(), 5);
  EXPECT_EQ(Verdict(callers_["guild"]->Call(&Stub::GetInventory, "inventory_id: 'chest'")),
            "NOT_FOUND INVENTORY_NOT_FOUND");
  EXPECT_EQ(Ids(heir.Call(&Stub::ListInventories, "")), "chest stranger-bag");
}

}  // namespace

}  // namespace lairkeep::inventory
