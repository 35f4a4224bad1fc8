// Frozen owners, and what staff keys may do.
#include "tests/inventory/rpc/live.h"

namespace lairkeep::inventory {
namespace {

using Freezes = Live;
const std::string kFrozen = "FAILED_PRECONDITION OWNER_FROZEN";

TEST_F(Freezes, NothingLeavesButByStaffOrExpiryAndGrantsStillArrive) {
  UseEconomy("exchanges: {buy: {costs: [{item: gold}], rewards: [{item: gem}]}}");
  Given(Create("chest", 2,
               OwnedBy("guild") + Rights("ann", "VIEW DEPOSIT WITHDRAW") + Rights("cy", "WITHDRAW ARRANGE")) +
        Add("chest", 9, "ore"));
  Offer("o", "a", "give {" + Some(10, "gold") + "} lifetime_seconds: 100");
  Offer("gift", "b", "give {" + Some(1, "gold") + "} ");
  EXPECT_EQ(Freeze("owner_id: 'anne'"), "NOT_FOUND OWNER_NOT_FOUND");
  EXPECT_EQ(Verdict(one.Call(&Stub::FreezeOwner, "owner_id: 'ann'")), "INVALID_ARGUMENT INVALID_FIELD");
  EXPECT_EQ(Freeze("owner_id: 'ann'") + Freeze("owner_id: 'ann'") + Freeze("owner_id: 'cy'"), "OKOKOK");

  Given(Add("a", 1, "gem") + Transfer("b", "a", Some(1, "gold")) + Create("new", 1, OwnedBy("ann")) +
        Add("new", 1, "gem"));
  for (const std::string& leaving :
       {Remove("a", 1, "gold"), Transfer("a", "b", "slot: 1"), Remove("new", 1, "gem"),
        Op("DELETE", "a", kDestroy), Op("SET_OWNER", "a", "owner_id: 'bob'"),
        Transfer("b", "a", "slot: 1 to_slot: 2")})
    EXPECT_EQ(Try(leaving), kFrozen) << leaving;
  EXPECT_EQ(Verdict(one.Call(&Stub::RunExchange, "exchange_id: 'buy' inventory_ids: 'a'")), kFrozen);
  EXPECT_EQ(Verdict(one.Call(&Stub::AcceptOffer, "offer_id: 'o' inventory_ids: 'b'")), kFrozen);
  EXPECT_EQ(Verdict(one.Call(&Stub::CancelOffer, "offer_id: 'o'")), kFrozen);
  EXPECT_EQ(Verdict(one.Call(&Stub::MoveOwner, "owner_id: 'ann' to_realm: 'two'")), kFrozen);
  EXPECT_EQ(Verdict(AsPlayer("ann").Call(&Stub::Transact, Transfer("chest", "a", "slot: 1"))), kFrozen);
  EXPECT_EQ(Verdict(AsPlayer("ann").Call(&Stub::AcceptOffer, "offer_id: 'gift' inventory_ids: 'a'")),
            kFrozen);
  EXPECT_EQ(Verdict(AsPlayer("cy").Call(&Stub::MoveItem, "inventory_id: 'chest' from_slot: 1 to_slot: 2")),
            kFrozen);

  EXPECT_EQ(Try(Remove("a", 1, "gold") + "override_freeze: true"), "INVALID_ARGUMENT INVALID_FIELD");
  Given(Remove("a", 1, "gold") + Op("SET_OWNER", "new", "owner_id: 'bob'") +
        "override_freeze: true reason: 'ticket'");
  EXPECT_EQ(Try(Remove("new", 1, "gem")), "OK");
  shift = 200;
  EXPECT_TRUE(Eventually([&] { return Bag() == "[100 gold, 1 gem, -]"; }));
  EXPECT_EQ(Freeze("owner_id: 'ann' unfreeze: true"), "OK");
  Must(AsPlayer("ann").Call(&Stub::Transact, Transfer("chest", "a", "slot: 1")));
  EXPECT_EQ(Try(Remove("a", 1, "gold")), "OK");
}

TEST_F(Freezes, AnAccountsFreezeReachesAllItsOwnersAndThoseThatJoin) {
  std::string many;
  for (int i = 0; i < 16; ++i) many += Create(absl::StrCat("mage-", i), 1, OwnedBy("mage", "acct"));
  Given(many);
  Given(Create("mage-last", 1, OwnedBy("mage")) + Create("stash", 1, OwnedBy("acct")));
  EXPECT_THAT(Must(one.Call(&Stub::FreezeOwner, "account_id: 'acct' reason: 'x'")).owner_ids(),
              ElementsAre("mage", "acct"));
  Given(Create("a2", 1, OwnedBy("ann", "acct")));
  for (const char* id : {"mage-0", "mage-last", "stash", "a", "a2"}) EXPECT_TRUE(two.Get(id).frozen()) << id;
  EXPECT_FALSE(two.Get("b").frozen());

  const auto first = Must(two.Call(&Stub::ListOwners, "prefix: 'a' page_size: 1"));
  EXPECT_EQ(first.owners(0).ShortDebugString(), R"(owner_id: "acct" is_account: true frozen: true)");
  const auto second =
      Must(two.Call(&Stub::ListOwners, "prefix: 'a' page_token: '" + first.next_page_token() + "'"));
  ASSERT_EQ(second.owners_size(), 1);
  EXPECT_EQ(second.owners(0).ShortDebugString(), R"(owner_id: "ann" account_id: "acct" frozen: true)");
  EXPECT_EQ(Must(two.Call(&Stub::ListOwners, "account_id: 'acct'")).owners_size(), 2);
  Must(one.Call(&Stub::EraseOwner, "owner_id: 'acct'"));
  EXPECT_TRUE(Given(Create("late", 1, OwnedBy("late", "acct"))).inventories(0).frozen());
  EXPECT_EQ(Freeze("account_id: 'acct' unfreeze: true"), "OK");
  EXPECT_EQ(Try(Remove("a", 1, "gold")), "OK");
}

TEST_F(Freezes, StaffKeysAreNamedInTheHistoryAndHeldToTheirScope) {
  const auto server = Must(StartInventory(WithKeys(), database, {}));
  InventoryCaller support(As(kSupportKey, server->address())), reader(As(kReadOnlyKey, server->address())),
      game(As(kServerKey, server->address()));
  EXPECT_EQ(Must(support.Call(&Stub::GetCaller, "")).ShortDebugString(),
            R"(kind: KEY_KIND_SUPPORT key_name: "maria")");
  EXPECT_EQ(Verdict(support.Call(&Stub::Transact, Add("a", 5, "gem") + "reason: ' '")),
            "INVALID_ARGUMENT INVALID_FIELD");
  Must(support.Call(&Stub::Transact, Add("a", 5, "gem") + "reason: 'ticket 7'"));
  EXPECT_EQ(Found("key_name: 'maria'") + Supply("gem").days(0).sources(0).source(), "a2key:maria");
  EXPECT_THAT(Must(AsPlayer("ann").Call(&Stub::ListChanges, "inventory_id: 'a'")).DebugString(),
              testing::Not(HasSubstr("maria")));
  EXPECT_TRUE(absl::IsPermissionDenied(
      AsPlayer("ann").Call(&Stub::Transact, Transfer("a", "b", "slot: 1") + "source: 'x'").status()));

  const std::string denied = "PERMISSION_DENIED NOT_ALLOWED";
  Must(game.Call(&Stub::FreezeOwner, "owner_id: 'ann' reason: 'anti-cheat'"));
  EXPECT_EQ(Verdict(game.Call(&Stub::FreezeOwner, "owner_id: 'ann' reason: 'x' unfreeze: true")), denied);
  const std::string removal = Remove("a", 1, "gold") + "override_freeze: true reason: 'x'";
  EXPECT_EQ(Verdict(game.Call(&Stub::Transact, removal)), denied);
  EXPECT_EQ(Verdict(AsPlayer("ann").Call(&Stub::Transact, removal)), denied);
  Must(support.Call(&Stub::Transact, removal));
  EXPECT_EQ(Verdict(support.Call(&Stub::Transact, Op("DELETE", "b", kDestroy) + "reason: 'x'")), denied);

  const std::string plan =
      "reason: 'x' plan_id: '" +
      Must(reader.Call(&Stub::RevertChanges, "dry_run: true filter {item_id: 'gem'}")).plan_id() + "'";
  EXPECT_EQ(Verdict(reader.Call(&Stub::RevertChanges, plan)), denied);
  EXPECT_EQ(Must(support.Call(&Stub::RevertChanges, plan)).whole_count(), 1);
  EXPECT_EQ(Bag(), "[99 gold, -, -]");
}

}  // namespace
}  // namespace lairkeep::inventory
