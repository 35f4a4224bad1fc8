#include <rapidcheck.h>

#include "inventory/rules/conservation.h"
#include "inventory/rules/fingerprint.h"
#include "tests/inventory/rules/world.h"

namespace lairkeep::inventory {
namespace {

TEST_F(Rules, I11_FullBagsCanSwapButNotGainASlot) {
  Given(Create("a", 1) + Add("a", 1, "sword", kFire) + Create("b", 2) + Add("b", 2, "sword"));
  EXPECT_EQ(Try(Transfer("a", "b", "slot: 1") + Transfer("b", "a", Some(2, "sword"))), kFull);
  EXPECT_EQ(status.message(), R"(INVENTORY_FULL: operations[1]: "a" has room for 1 of the 2 sword)");
  Given(Transfer("a", "b", "slot: 1") + Transfer("b", "a", Some(1, "sword")));
  EXPECT_EQ(Bag() + Bag("b"), "[1 sword][1 sword, 1 sword {fire=3}]");
}

TEST_F(Rules, I12_AFullBagCraftsOnlyIfTheRecipeFreesASlot) {
  Given(Create("a", 1) + Add("a", 5, "ore"));
  EXPECT_EQ(Try(Remove("a", 3, "ore") + Add("a", 1, "sword")), kFull);
  Given(Remove("a", 5, "ore") + Add("a", 1, "sword"));
  EXPECT_EQ(Bag(), "[1 sword]");
}

TEST_F(Rules, TransferredItemsArriveOnlyAfterTheLastOperation) {
  Given(Create("a", 1) + Add("a", 1, "sword") + Create("b", 1));
  EXPECT_EQ(Try(Transfer("a", "b", "slot: 1") + Op("REQUIRE", "b", Some(1, "sword"))), kTooFew);
  EXPECT_EQ(Try(Transfer("a", "b", "slot: 1") + Transfer("a", "b", "slot: 1")), kTooFew);
}

TEST_F(Rules, ATransferLeavesTheRestWhereItWasOrMailsIt) {
  Given(Create("a", 3) + Add("a", 25, "potion") + Create("b", 1) + Add("b", 2, "potion"));
  Given(Transfer("a", "b", Some(20, "potion") + kLeave));
  EXPECT_EQ(Bag() + Bag("b"), "[10 potion, 7 potion, -][10 potion]");
  EXPECT_EQ(Result(), R"(added: 8 remaining: 12 consumed: 8 removed { item_id: "potion" quantity: 8 })");
  EXPECT_EQ(Try(Transfer("a", "b", Some(1, "potion") + kLeave)), kFull);
  Given(Transfer("a", "b", "slot: 2" + kMail));
  Given(Transfer("b", "a", Some(3, "potion") + "from_mailbox: true"));
  EXPECT_EQ(Bag() + Bag("b"), "[10 potion, 3 potion, -][10 potion] mail [4 potion]");
}

TEST_F(Rules, ARestThatCanNoLongerGoBackRefusesTheRequest) {
  Given(Create("a", 1) + Add("a", 10, "potion") + Create("b", 1) + Add("b", 9, "potion"));
  EXPECT_EQ(Try(Transfer("a", "b", "slot: 1" + kLeave) + Add("a", 1, "sword")), kFull);
}

TEST_F(Rules, EquippingSwapsAndBothSidesKeepTheirRules) {
  Given(Create("a", 3) + Add("a", 1, "potion") + Add("a", 1, "sword", "to_slot: 3") +
        Create("hand", 1, "accepted_tags: 'item.weapon'") + Add("hand", 1, "axe"));
  EXPECT_EQ(Try(Transfer("a", "hand", "slot: 1 to_slot: 1")), kNotMet);
  EXPECT_EQ(Try(Transfer("hand", "a", "slot: 1 to_slot: 1")), kNotMet);
  Given(Transfer("a", "hand", "slot: 3 to_slot: 1"));
  EXPECT_EQ(Bag() + Bag("hand"), "[1 potion, -, 1 axe][1 sword]");
}

TEST_F(Rules, WhatASwapDisplacesKeepsToItsOwnMaxStack) {
  Given(Create("a", 2) + Add("a", 5, "potion") + Create("b", 1) + Add("b", 1, "sword"));
  Given(Transfer("a", "b", "slot: 1 to_slot: 1") + Add("a", 1, "sword"));
  EXPECT_EQ(Bag() + Bag("b"), "[1 sword, 1 sword][5 potion]");
}

TEST_F(Rules, AFailedCreationLeavesNothingAndAnIdIsUsedOnce) {
  EXPECT_EQ(Try(Create("a", 1, "owner_id: 'ann'") + Add("a", 2, "sword")), kFull);
  EXPECT_EQ(bags["a"].ShortDebugString(), R"(inventory_id: "a")");
  EXPECT_EQ(Try(Add("a", 1, "sword")), "NOT_FOUND INVENTORY_NOT_FOUND");
  Given(Create("a", 0));
  EXPECT_EQ(bags["a"].slot_count(), 10);
  Given(Op("DELETE", "a"));
  EXPECT_EQ(Try(Create("a", 1)), "ALREADY_EXISTS INVENTORY_EXISTS");
}

TEST_F(Rules, AStaleVersionIsHeardBeforeAnyRefusal) {
  Given(Create("a", 1) + Create("b", 1));
  EXPECT_EQ(Try(Remove("a", 1, "sword") + Transfer("a", "b", "slot: 1 to_expected_version: 2")),
            "ABORTED VERSION_MISMATCH");
}

TEST_F(Rules, AFieldThatTheKindWouldIgnoreIsAnError) {
  Given(Create("a", 1) + Add("a", 1, "sword"));
  EXPECT_EQ(Try(Remove("a", 1, "sword", "to_inventory_id: 'b'")), kInvalid);
  EXPECT_EQ(status.message(),
            "INVALID_FIELD: operations[0]: to_inventory_id has no meaning in OPERATION_KIND_REMOVE");
  EXPECT_EQ(Try(Op("DELETE", "a", Some(1, "sword"))), kInvalid);
  EXPECT_EQ(Try(Op("UNSPECIFIED", "a")), kInvalid);
  EXPECT_EQ(Try(Transfer("a", "a", "slot: 1")), kInvalid);
}

std::string RandomOperation() {
  const auto upto = [](int most) { return *rc::gen::resize(100, rc::gen::inRange(0, most + 1)); };
  const auto maybe = [&](const std::string& fields) { return upto(3) == 0 ? fields : ""; };
  const std::string ids[] = {"a", "b", "c"}, items[] = {"potion", "sword", "ring"};
  const int first = upto(2);
  const std::string &id = ids[first], &other = ids[(first + 1 + upto(1)) % 3];
  const std::string some = Some(1 + upto(upto(1) == 0 ? 1 : 14), items[upto(2)]) + maybe(kFire) +
                           maybe(Pair("attributes", "maker", ""));
  const std::string slot = absl::StrCat(" slot: ", 1 + upto(3), " quantity: ", upto(1) * upto(4));
  const std::string chosen = (upto(1) == 0 ? slot : some + maybe(" any_attributes: true")) + " up_to: true";
  const std::string arrival =
      maybe(absl::StrCat(" to_slot: ", upto(4))) + (upto(1) == 0 ? kLeave : maybe(kMail));
  switch (upto(9)) {
    case 0:
      return Op("REMOVE", id, some + " up_to: true" + maybe(" from_mailbox: true"));
    case 1:
      return Op("MOVE", id, absl::StrCat(slot, " to_slot: ", upto(4), kLeave));
    case 2:
      return Op("SET_ATTRIBUTES", id, chosen + Pair("set_attributes", "fire", maybe("3")));
    case 3:
      return upto(1) == 0 ? Op("CLAIM", id) : Op("RESIZE", id, absl::StrCat("slot_count: ", 2 + upto(3)));
    case 4:
    case 5:
      return Op("ADD", id, some + arrival + maybe(" skip_conditions: true"));
    default:
      return Transfer(id, other, chosen + arrival);
  }
}

TEST(Transactions, WhateverIsAskedItemsAreConservedAndStacksStayLegal) {
  int succeeded = 0;
  EXPECT_TRUE(rc::check([&] {
    World world;
    world.Define("item_id: 'ring' max_stack: 2 max_held: 3");
    world.Given(Create("a", 4) + Create("b", 4) + Create("c", 2));
    std::map<std::string, int64_t> expected, limit = {{"potion", 10}, {"sword", 1}, {"ring", 2}};
    for (int step = 0; step < 40; ++step) {
      const std::string text = RandomOperation() + (step % 2 == 0 ? RandomOperation() : "");
      if (world.Try(text) != "OK") continue;
      ++succeeded;
      const Operations operations = Parse<v1::TransactRequest>(text).operations();
      for (int i = 0; i < operations.size(); ++i) {
        const v1::OperationResult& result = world.applied.results[i];
        if (operations[i].kind() == v1::OPERATION_KIND_ADD)
          expected[operations[i].item_id()] += result.added() + result.mailed();
        if (operations[i].kind() == v1::OPERATION_KIND_REMOVE)
          expected[operations[i].item_id()] -= result.consumed();
      }
      for (const auto& change : world.applied.changes) {
        RC_ASSERT(!FindUnexplainedItems(change.value_or(v1::Change())).has_value());
      }
      std::map<std::string, int64_t> unaccounted = expected;
      for (const auto& [id, bag] : world.bags) {
        RC_ASSERT(CountHeld(bag, "ring") <= 3);
        for (const auto& entry : bag.mailbox()) unaccounted[entry.item_id()] -= entry.quantity();
        for (const auto& stack : bag.stacks()) {
          RC_ASSERT(stack.quantity() >= 1 && stack.quantity() <= limit.at(stack.item_id()));
          RC_ASSERT(!HasEmptyValue(stack.attributes()));
          unaccounted[stack.item_id()] -= stack.quantity();
        }
      }
      for (const auto& [item, surplus] : unaccounted) RC_ASSERT(surplus == 0);
    }
  }));
  EXPECT_GT(succeeded, 1000);
}

TEST(Fingerprint, EveryFieldCountsButThoseARetryMayChange) {
  const std::set<std::string> free = {"context",           "expected_version",     "to_expected_version",
                                      "expected_owner_id", "to_expected_owner_id", "destroy_contents"};
  const auto of = [](const std::string& fields) {
    return Fingerprint(Parse<v1::TransactRequest>("operations {" + fields + "}").operations());
  };
  for (int i = 0; i < v1::Operation::descriptor()->field_count(); ++i) {
    const auto& field = *v1::Operation::descriptor()->field(i);
    const std::string value =
        field.is_map()
            ? (field.name() == "adjust_attributes" ? "{ key: 'k' value: 1 }" : "{ key: 'k' value: 'v' }")
        : field.name() == "slot_tags"       ? "{ slot: 1 }"
        : field.name() == "access"          ? "{ owner_id: 'x' }"
        : field.type() == field.TYPE_STRING ? "'x'"
                                            : "1";
    const std::string text = field.name() + ": " + value;
    EXPECT_EQ(of(text) == of(""), free.contains(field.name())) << field.name();
  }
  EXPECT_EQ(of("item_id: 'Sword' overflow: OVERFLOW_REFUSE"), of("item_id: 'sword'"));
  // Stored fingerprints must still match after an upgrade.
  EXPECT_EQ(of("kind: OPERATION_KIND_ADD inventory_id: 'a'" + Some(3, "potion") + kFire),
            -1096105674202374670);
}

}  // namespace
}  // namespace lairkeep::inventory
