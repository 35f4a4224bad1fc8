#include "tests/inventory/rpc/cluster.h"
#include "tests/support/limits.h"

namespace lairkeep::inventory {
namespace {

std::string Items(const std::vector<std::string>& items) {
  return " items {" + absl::StrJoin(items, "} items {") + "} ";
}

TEST_F(Cluster, I15_ALoweredMaxStackHoldsOnEveryReplicaAndDestroysNothing) {
  Given(Create("a", 2) + Add("a", 50, "ore"));
  Must(two.Call(&Stub::PutItems, Items({"item_id: 'ORE' max_stack: 20"})));
  Given(Add("a", 1, "ore"));
  EXPECT_EQ(Bag(), "[50 ore, 1 ore]");
}

TEST_F(Cluster, I16_ARetiredItemIsHeldAndConsumedButNotPickedUp) {
  Given(Create("a", 2) + Add("a", 5, "gem"));
  Must(two.Call(&Stub::PutItems, Items({"item_id: 'gem' max_stack: 20 retired: true"})));
  EXPECT_TRUE(Must(one.Call(&Stub::ListItems, "page_size: 1")).items(0).retired());
  EXPECT_EQ(Try(Add("a", 1, "gem")), "FAILED_PRECONDITION CONDITION_NOT_MET");
  Given(Remove("a", 2, "gem") + Op("MOVE", "a", "slot: 1 to_slot: 2") +
        Add("a", 1, "gem", "skip_conditions: true"));
  Must(two.Call(&Stub::PutItems, Items({"item_id: 'gem' max_stack: 20"})));
  Given(Add("a", 1, "gem"));
  EXPECT_EQ(Bag(), "[-, 5 gem]");
}

TEST_F(Cluster, ListsOnlyTheItemsThatAreNamedAPageAtATime) {
  const std::string named = "page_size: 1 item_ids: ['sword', 'none', 'GEM'] ";
  const auto first = Must(one.Call(&Stub::ListItems, named));
  const auto second =
      Must(one.Call(&Stub::ListItems, named + "page_token: '" + first.next_page_token() + "'"));
  EXPECT_EQ(first.items(0).item_id() + " " + second.items(0).item_id(), "gem sword");
  EXPECT_EQ(second.next_page_token(), "");
}

TEST_F(Cluster, PutItemsIsAllOrNothing) {
  const auto put = [&](const std::string& bad) {
    return std::string(one.Call(&Stub::PutItems, Items({"item_id: 'new' index: 4", bad})).status().message());
  };
  EXPECT_EQ(put("item_id: 'x' max_stack: -1"),
            R"(INVALID_FIELD: items[1] "x": max_stack must be at least 0, not -1)");
  EXPECT_THAT(put("item_id: 'NEW'"), HasSubstr("DUPLICATE_ITEM"));
  EXPECT_THAT(put("item_id: 'x' index: 4"), HasSubstr("DUPLICATE_INDEX"));
  EXPECT_THAT(put("item_id: 'x' conditions { kind: CONDITION_KIND_REQUIRED_ITEM item_id: 'key' }"),
              HasSubstr("not in the catalogue"));
  EXPECT_THAT(put("item_id: 'x' conditions { kind: CONDITION_KIND_CUSTOM name: 'moon' }"),
              HasSubstr("not compiled into"));
  EXPECT_THAT(put("item_id: 'x' conditions { kind: CONDITION_KIND_CONTEXT key: 'k' comparison: "
                  "COMPARISON_LESS value: 'v' }"),
              HasSubstr("must be a number"));
  EXPECT_EQ(Must(one.Call(&Stub::PutItems, "dry_run: true" + Items({"item_id: 'new'"}))).added(), 1);
  EXPECT_EQ(Count("items"), "9");
}

TEST_F(Cluster, F_D17_PutItemsRefusesARealm) {
  const auto staged = one.Call(&Stub::PutItems, "realm: 'staging'" + Items({"item_id: 'new'"}));
  EXPECT_EQ(Verdict(staged), "INVALID_ARGUMENT INVALID_FIELD");
  EXPECT_THAT(staged.status().ToString(), HasSubstr("all realms share the catalogue"));
  EXPECT_EQ(Must(one.Call(&Stub::ListItems, "realm: 'staging'")).items_size(), 9);
  EXPECT_EQ(Must(one.Call(&Stub::PutItems, "realm: 'default'" + Items({"item_id: 'new'"}))).added(), 1);
}

const std::string kAmulet =
    "item_id: 'amulet' name: 'Amulet' index: 200 has_index: true max_stack: 5 tags: 'Item.Charm' "
    "properties { key: 'weight' value: '2' } max_held: 7 "
    "conditions { kind: CONDITION_KIND_REQUIRED_ITEM item_id: 'sword' }";

TEST_F(Cluster, F_D18_APutNamesWhatItCleared) {
  EXPECT_EQ(Must(one.Call(&Stub::PutItems, Items({kAmulet}))).cleared_count(), 0);
  const std::string put = "request_id: 'r'" + Items({"item_id: 'AMULET' max_stack: 9"});
  for (const std::string& text : {"dry_run: true " + put, put, put}) {
    const auto reply = Must(two.Call(&Stub::PutItems, text));
    ASSERT_EQ(reply.cleared_size(), 1);
    EXPECT_EQ(reply.cleared(0).item_id(), "amulet");
    EXPECT_THAT(reply.cleared(0).fields(),
                ElementsAre("name", "index", "tags", "properties", "max_held", "conditions"));
  }

  Must(one.Call(&Stub::PutItems, AtSize("<items {item_id: 'x$i' max_stack: 2}>", 101)));
  const auto many = Must(one.Call(&Stub::PutItems, AtSize("<items {item_id: 'x$i'}>", 101)));
  EXPECT_EQ(many.cleared_count(), 101);
  ASSERT_EQ(many.cleared_size(), 100);
  EXPECT_THAT(many.cleared(99).fields(), ElementsAre("max_stack"));
}

TEST_F(Cluster, F_D18_FieldsMakeAPutAPatch) {
  const auto put = [&](const std::string& text) { return one.Call(&Stub::PutItems, text); };
  const auto amulet = [&] { return Must(two.Call(&Stub::ListItems, "page_size: 1")).items(0); };
  Must(put(Items({kAmulet})));
  const std::string items = Items({"item_id: 'amulet' max_stack: 9", "item_id: 'new' name: 'New'"});
  const auto reply = Must(put("request_id: 'r' fields: 'max_stack'" + items));
  EXPECT_EQ(reply.ShortDebugString(), "version: 4 added: 1 changed: 1");
  auto expected = Parse<v1::Item>(kAmulet);
  expected.set_max_stack(9);
  EXPECT_EQ(amulet().ShortDebugString(), expected.ShortDebugString());
  EXPECT_TRUE(Must(put("request_id: 'r' fields: ['max_stack', 'max_stack']" + items)).replayed());
  EXPECT_EQ(Verdict(put("request_id: 'r'" + items)), "INVALID_ARGUMENT REQUEST_ID_REUSED");

  // The amulet keeps its index, so no other item may take it.
  EXPECT_EQ(Verdict(put("fields: 'name'" + Items({"item_id: 'amulet'", "item_id: 'ring' index: 200"}))),
            "INVALID_ARGUMENT DUPLICATE_INDEX");
  EXPECT_THAT(Must(put("fields: ['index', 'properties']" + items)).cleared(0).fields(),
              ElementsAre("index", "properties"));
  EXPECT_FALSE(amulet().has_index());
  EXPECT_THAT(put("fields: 'maxStack'" + items).status().ToString(),
              HasSubstr(R"(fields has "maxStack", which is not one of: name, index, has_index, max_stack)"));
  EXPECT_EQ(Verdict(put("fields: 'name' only_new: true" + items)), "INVALID_ARGUMENT INVALID_FIELD");
}

TEST_F(Cluster, F_A1_AConditionsKindIgnoresNoField) {
  const auto put = one.Call(&Stub::PutItems, Items({"item_id: 'x' conditions { item_id: 'sword' value: '3' "
                                                    "kind: CONDITION_KIND_REQUIRED_ITEM }"}));
  EXPECT_THAT(put.status().ToString(),
              HasSubstr("conditions[0]: value has no meaning in CONDITION_KIND_REQUIRED_ITEM"));
}

TEST_F(Cluster, TwoItemsMayTradeIndicesButNotShareOne) {
  Must(one.Call(&Stub::PutItems, Items({"item_id: 'x' has_index: true", "item_id: 'y' index: 1"})));
  EXPECT_EQ(Verdict(two.Call(&Stub::PutItems, Items({"item_id: 'y' has_index: true"}))),
            "INVALID_ARGUMENT DUPLICATE_INDEX");
  EXPECT_EQ(Must(two.Call(&Stub::PutItems, Items({"item_id: 'y' has_index: true", "item_id: 'x' index: 1"})))
                .changed(),
            2);
}

TEST_F(Cluster, ALateRetryOfPutItemsDoesNotUndoALaterPut) {
  const std::string first =
      "request_id: 'patch' expected_version: 2" + Items({"item_id: 'gem' max_stack: 2"});
  Must(one.Call(&Stub::PutItems, first));
  EXPECT_EQ(Verdict(two.Call(&Stub::PutItems, "expected_version: 2" + Items({"item_id: 'gem'"}))),
            "ABORTED VERSION_MISMATCH");
  Must(two.Call(&Stub::PutItems, Items({"item_id: 'gem' max_stack: 3"})));
  EXPECT_TRUE(Must(two.Call(&Stub::PutItems, first)).replayed());
  Must(AddDefaultContent(database));
  EXPECT_EQ(Must(one.Call(&Stub::ListItems, "page_size: 1")).items(0).max_stack(), 3);
}

TEST_F(Cluster, ACatalogueLargerThanOneLoadReachesTheOtherReplicaAndPages) {
  std::vector<std::string> items(2500);
  for (int i = 0; i < 2500; ++i) items[i] = absl::StrCat("item_id: 'z", i, "'");
  Must(two.Call(&Stub::PutItems, Items(items)));
  EXPECT_EQ(Try(Create("a", 1) + Add("a", 1, "z999")), "OK");
  std::set<std::string> listed;
  std::string token;
  do {
    const auto page = Must(one.Call(&Stub::ListItems, "page_size: 5000 page_token: '" + token + "'"));
    EXPECT_LE(page.items_size(), 1000);
    for (const v1::Item& item : page.items()) EXPECT_TRUE(listed.insert(item.item_id()).second);
    token = page.next_page_token();
  } while (!token.empty());
  EXPECT_EQ(listed.size(), 2509);
  EXPECT_EQ(Verdict(one.Call(&Stub::ListItems, "page_token: 'junk'")), "INVALID_ARGUMENT INVALID_FIELD");
}

}  // namespace
}  // namespace lairkeep::inventory
