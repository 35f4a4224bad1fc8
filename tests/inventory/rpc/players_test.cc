// What a player's token may and may not do.
#include <grpcpp/generic/generic_stub.h>

#include <deque>

#include "absl/strings/str_replace.h"
#include "common/auth/limits.h"
#include "common/base/files.h"
#include "common/telemetry/metrics.h"
#include "tests/inventory/rpc/cluster.h"
#include "tests/support/access.h"
#include "tests/support/any_call.h"
#include "tests/support/scratch.h"

namespace lairkeep::inventory {
namespace {

double Handled(const std::string& method) {
  return metrics::CallsHandled({{"grpc_type", "unary"},
                                {"grpc_service", "lairkeep.inventory.v1.InventoryService"},
                                {"grpc_method", method},
                                {"grpc_code", "OK"}})
      .Value();
}

class Players : public Cluster {
 protected:
  Players() {
    Given(Create("a", 3, "owner_id: 'ann' player_writable: true") + Add("a", 5, "potion") +
          Create("vault", 3, "owner_id: 'ann'") + Add("vault", 5, "potion"));
  }

  const std::unique_ptr<Server> server = Must(StartInventory(WithKeys(), database, Options()));
  InventoryCaller ann{As(TokenFor("ann"), server->address())};
};

TEST_F(Players, ReadTheirOwnAndWriteOnlyWhatIsPlayerWritable) {
  const auto watch = ann.Watch("inventory_id: 'a'");
  EXPECT_EQ(Next(*watch), "SNAPSHOT 1");
  Must(ann.Call(&Stub::MoveItem, "inventory_id: 'a' from_slot: 1 to_slot: 2"));
  Must(ann.Call(&Stub::ConsumeItem, "inventory_id: 'a' item_id: 'potion' quantity: 1"));
  Must(ann.Call(&Stub::ClaimMailbox, "inventory_id: 'a'"));
  EXPECT_EQ(Next(*watch), "CHANGE 2");
  EXPECT_EQ(Slots(ann.Get("a")), "[-, 4 potion, -]");
  EXPECT_EQ(Must(ann.Call(&Stub::ListChanges, "inventory_id: 'a'")).changes(2).caller(), "player:ann");
  EXPECT_EQ(Must(ann.Call(&Stub::ListInventories, "")).inventories_size(), 2);

  const std::string denied = "PERMISSION_DENIED NOT_PLAYER_WRITABLE";
  EXPECT_EQ(Verdict(ann.Call(&Stub::MoveItem, "inventory_id: 'vault' from_slot: 1")), denied);
  EXPECT_EQ(Verdict(ann.Call(&Stub::ConsumeItem, "inventory_id: 'vault' slot: 1 quantity: 1")), denied);
  EXPECT_EQ(Verdict(ann.Call(&Stub::ClaimMailbox, "inventory_id: 'vault'")), denied);
  EXPECT_EQ(Slots(ann.Get("vault")), "[5 potion, -, -]");
}

TEST_F(Players, AnothersInventoryLooksExactlyLikeAMissingOne) {
  Given(Create("bobs", 3, "owner_id: 'bob' player_writable: true") + Add("bobs", 5, "potion") +
        Create("ground", 3, "player_writable: true") + Create("gone", 1, "owner_id: 'bob'"));
  Given(Op("DELETE", "gone"));
  const auto channel = OpenChannel(As(TokenFor("ann"), server->address()));
  for (const auto& entry : std::vector<std::pair<std::string, std::string>>{
           {"GetInventory", ""},
           {"ListChanges", ""},
           {"WatchInventory", ""},
           {"WatchInventory", "after_version: 1"},
           {"MoveItem", "from_slot: 1"},
           {"ClaimMailbox", ""},
           {"ClaimMailbox", "expected_version: 9"},
           {"ConsumeItem", "item_id: 'potion' quantity: 1 request_id: 'r'"}}) {
    const std::string &method = entry.first, &fields = entry.second;
    const auto answer = [&](const std::string& id) {
      const auto reply = CallByName(channel, "lairkeep.inventory.v1.InventoryService." + method,
                                    absl::StrCat("inventory_id: '", id, "' ", fields));
      return absl::StrReplaceAll(reply.status().ToString(), {{id, "ID"}});
    };
    EXPECT_NE(answer("missing"), "OK");
    for (const char* id : {"bobs", "ground", "gone"})
      EXPECT_EQ(answer(id), answer("missing")) << method << " " << id;
  }
  EXPECT_EQ(Must(ann.Call(&Stub::ListInventories, "owner_id: 'bob'")).inventories_size(), 0);
  EXPECT_EQ(Bag("bobs"), "[5 potion, -, -]");
}

TEST_F(Players, F_L2_SeeNoReasonAndNoOtherInventoryInTheirHistory) {
  const auto watch = ann.Watch("inventory_id: 'a' after_version: 1");
  Given("request_id: 'r' reason: 'secret: suspected of selling gold'" +
        Create("secret-bag", 1, "owner_id: 'secret-bob'") + Create("secret-evidence", 1) +
        Transfer("a", "secret-bag", Some(1, "potion")));
  auto streamed = watch->Next().value();
  while (!streamed.has_change()) streamed = watch->Next().value();
  const std::string since = "inventory_id: 'a' after_version: 1";
  for (const v1::Change& change : {streamed.change(), Must(ann.Call(&Stub::ListChanges, since)).changes(0)}) {
    EXPECT_THAT(change.DebugString(), testing::Not(HasSubstr("secret")));
    EXPECT_EQ(change.request_id(), "r");
    EXPECT_EQ(change.flows(0).ShortDebugString(), R"(kind: FLOW_KIND_SENT item_id: "potion" quantity: 1)");
  }
  const v1::Change whole =
      Must(InventoryCaller(As(kServerKey, server->address())).Call(&Stub::ListChanges, since)).changes(0);
  EXPECT_THAT(whole.reason(), HasSubstr("selling gold"));
  EXPECT_EQ(whole.other_inventories_size(), 2);
  EXPECT_EQ(whole.flows(0).other_inventory_id(), "secret-bag");
}

TEST_F(Players, F_L2_LearnNothingOfTheDatabaseFromAnOutage) {
  Proxy proxy(DatabasePort());
  const auto cut_off = Must(StartInventory(WithKeys(), ThroughPort(database, proxy.port()), Options()));
  proxy.Set(Proxy::Mode::kRefuse);
  proxy.CutAll();
  InventoryCaller player(As(TokenFor("ann"), cut_off->address()));
  constexpr char kTold[] = "DATABASE_UNAVAILABLE: only a game server is told the details";
  EXPECT_EQ(player.Call(&Stub::GetInventory, "inventory_id: 'a'").status().message(), kTold);
  EXPECT_EQ(player.Watch("inventory_id: 'a'")->Next().value().reason(), kTold);
  InventoryCaller game(As(kServerKey, cut_off->address()));
  EXPECT_THAT(game.Call(&Stub::GetInventory, "inventory_id: 'a'").status().ToString(),
              HasSubstr("127.0.0.1"));
}

TEST_F(Players, F_L2_SeeNoConditionsOfItems) {
  Must(one.Call(&Stub::PutItems,
                "items { item_id: 'amulet' max_held: 2 conditions { kind: CONDITION_KIND_CONTEXT key: 'code' "
                "comparison: COMPARISON_EQUAL value: 'SUMMER' } }"));
  EXPECT_EQ(Must(ann.Call(&Stub::ListItems, "")).items(0).ShortDebugString(),
            R"(item_id: "amulet" max_stack: 1 max_held: 2)");
  InventoryCaller game(As(kServerKey, server->address()));
  EXPECT_EQ(Must(game.Call(&Stub::ListItems, "")).items(0).conditions(0).value(), "SUMMER");
}

TEST_F(Players, HaveRequestIdsOfTheirOwnWhileAllKeysShareTheirs) {
  const std::string drink = "inventory_id: 'a' item_id: 'potion' quantity: 1 request_id: 'r'";
  EXPECT_FALSE(Must(ann.Call(&Stub::ConsumeItem, drink)).replayed());
  EXPECT_TRUE(Must(ann.Call(&Stub::ConsumeItem, drink)).replayed());
  EXPECT_FALSE(
      Must(InventoryCaller(As(kServerKey, server->address())).Call(&Stub::ConsumeItem, drink)).replayed());
  EXPECT_TRUE(
      Must(InventoryCaller(As(kAdminKey, server->address())).Call(&Stub::ConsumeItem, drink)).replayed());
  EXPECT_EQ(Bag(), "[3 potion, -, -]");
}

TEST_F(Players, AStreamEndsWhenItsTokenExpires) {
  InventoryCaller brief(As(TokenFor("ann", absl::Seconds(4)), server->address()));
  const auto watch = brief.Watch("inventory_id: 'a'");
  EXPECT_EQ(Next(*watch), "SNAPSHOT 1");
  EXPECT_EQ(Next(*watch), "CLOSING 1 TOKEN_EXPIRED");
  EXPECT_EQ(Verdict(watch->Finish()), "UNAUTHENTICATED TOKEN_EXPIRED");
}

TEST_F(Players, AreLimitedInCallsAndStreamsAndServersAreNot) {
  ServerOptions options = WithKeys();
  options.access.max_player_watches = 2;
  const auto few_streams = Must(StartInventory(options, database, Options()));
  InventoryCaller player(As(TokenFor("ann"), few_streams->address()));
  auto first = player.Watch("inventory_id: 'a'"), second = player.Watch("inventory_id: 'vault'");
  EXPECT_EQ(Next(*first) + Next(*second), "SNAPSHOT 1SNAPSHOT 1");
  EXPECT_EQ(Next(*player.Watch("inventory_id: 'a' after_version: 1")), "CLOSING 1 RATE_LIMITED");
  first.reset();
  EXPECT_TRUE(Eventually([&] { return Next(*player.Watch("inventory_id: 'a'")) == "SNAPSHOT 1"; }));

  options.access.player_rate = 1;
  const auto slow = Must(StartInventory(options, database, Options()));
  InventoryCaller eager(As(TokenFor("ann"), slow->address())), game(As(kServerKey, slow->address()));
  EXPECT_TRUE(Eventually(
      [&] { return Verdict(eager.Call(&Stub::ListItems, "")) == "RESOURCE_EXHAUSTED RATE_LIMITED"; }));
  Must(InventoryCaller(As(TokenFor("bob"), slow->address())).Call(&Stub::ListItems, ""));
  for (int i = 0; i < 20; ++i) game.Get("a");
}

// The client's window is too small for one reply, and it reads none.
TEST_F(Players, HaveFewCallsInProgressHoweverSlowlyTheyRead) {
  Must(one.Call(&Stub::PutItems, "items {item_id: 'tome' name: 'Tome'" +
                                     Pair("properties", "text", std::string(30'000, 'x')) + "}"));
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, 1'000);
  arguments.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  InventoryCaller cat(As(TokenFor("cat"), server->address()));
  const auto channel = OpenChannel(As(TokenFor("cat"), server->address()), arguments);
  ASSERT_EQ(Health(channel), "SERVING");
  grpc::CompletionQueue queue;
  std::deque<grpc::ClientContext> contexts;
  std::vector<std::unique_ptr<grpc::ClientAsyncReaderWriter<v1::ListItemsRequest, v1::ListItemsResponse>>>
      calls;
  void* tag = nullptr;
  bool ok = false;
  const auto limited = [&] {
    return Verdict(cat.Call(&Stub::ListInventories, "")) == "RESOURCE_EXHAUSTED RATE_LIMITED";
  };
  while (calls.size() < auth::kMaxPlayerCalls) {
    const double before = Handled("ListItems");
    calls.push_back(
        grpc::TemplatedGenericStub<v1::ListItemsRequest, v1::ListItemsResponse>(channel).PrepareCall(
            &contexts.emplace_back(), "/lairkeep.inventory.v1.InventoryService/ListItems", &queue));
    calls.back()->StartCall(&queue);
    queue.Next(&tag, &ok);
    calls.back()->WriteLast({}, {}, &queue);
    queue.Next(&tag, &ok);
    ASSERT_TRUE(Eventually([&] { return Handled("ListItems") > before; }));
  }
  EXPECT_TRUE(limited());
  for (grpc::ClientContext& context : contexts) context.TryCancel();
  EXPECT_TRUE(Eventually([&] { return !limited(); }));
}

TEST_F(Players, KeysRotateWhileTheServiceRuns) {
  const Scratch folder;
  ServerOptions options;
  const std::string path = options.access.keys.server_keys.file = folder / "keys";
  Must(WriteFile(path, "the-old-key-0123456789"));
  const auto rotating = Must(StartInventory(options, database, Options()));
  InventoryCaller old(As("the-old-key-0123456789", rotating->address()));
  InventoryCaller fresh(As("the-new-key-0123456789", rotating->address()));
  const auto old_watch = old.Watch("inventory_id: 'a'");
  EXPECT_EQ(Next(*old_watch), "SNAPSHOT 1");

  Must(WriteFile(path, "the-old-key-0123456789\nthe-new-key-0123456789\n"));
  EXPECT_TRUE(
      Eventually([&] { return old.Get("a").version() == 1 && fresh.Call(&Stub::ListItems, "").ok(); }));
  const auto fresh_watch = fresh.Watch("inventory_id: 'a' after_version: 1");

  // An emptied file neither opens the service nor locks everyone out.
  Must(WriteFile(path, ""));
  EXPECT_TRUE(Eventually([] { return metrics::CredentialsStale().Value() == 1; }));
  EXPECT_EQ(Verdict(InventoryCaller(rotating->address()).Call(&Stub::ListItems, "")),
            "UNAUTHENTICATED CREDENTIAL_MISSING");
  Must(old.Call(&Stub::PickUpItem, "inventory_id: 'a' item_id: 'potion' quantity: 1"));
  EXPECT_EQ(Next(*old_watch), "CHANGE 2");

  Must(WriteFile(path, "the-new-key-0123456789"));
  EXPECT_EQ(Next(*old_watch), "CLOSING 2 INVALID_CREDENTIAL");
  EXPECT_EQ(Verdict(old.Call(&Stub::ListItems, "")), "UNAUTHENTICATED INVALID_CREDENTIAL");
  Must(fresh.Call(&Stub::PickUpItem, "inventory_id: 'a' item_id: 'potion' quantity: 1"));
  EXPECT_EQ(Next(*fresh_watch), "CHANGE 2");
  EXPECT_EQ(Next(*fresh_watch), "CHANGE 3");
}

}  // namespace
}  // namespace lairkeep::inventory
