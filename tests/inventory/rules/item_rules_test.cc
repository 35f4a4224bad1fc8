// Unique, bound and expiring items, slots with tags, and the operations that sort, adjust and give away.

#include "tests/inventory/rules/world.h"

namespace lairkeep::inventory {
namespace {

const std::string kBound = "FAILED_PRECONDITION ITEM_BOUND";
const std::string kExpired = "FAILED_PRECONDITION ITEM_EXPIRED";

class ItemRules : public Rules {
 protected:
  ItemRules() {
    Define("item_id: 'ring' max_stack: 1 tags: 'Ring' rules { unique: true }");
    Define("item_id: 'crown' max_stack: 5 rules { bind: BIND_ON_PICK_UP }");
    Define("item_id: 'heirloom' max_stack: 5 rules { bind: BIND_ON_PICK_UP bind_to_account: true }");
    Define("item_id: 'boots' max_stack: 1 tags: 'Feet' rules { bind: BIND_ON_EQUIP }");
    Define("item_id: 'fish' max_stack: 10 rules { lifetime_seconds: 60 }");
  }
};

TEST_F(ItemRules, AUniqueItemKeepsItsIdThroughEveryMoveAndCanBeChosenByIt) {
  Given(Create("a", 2) + Create("b", 2) + Add("a", 3, "ring", kMail));
  EXPECT_EQ(Result(2), R"(added: 2 mailed: 1 instance_ids: "id1" instance_ids: "id2" instance_ids: "id3")");
  Given(Transfer("a", "b", "instance_id: 'id1'") + Op("CLAIM", "a") +
        Op("SET_ATTRIBUTES", "a", "instance_id: 'id2'" + Pair("set_attributes", "k", "v")));
  Given(Op("MOVE", "b", "instance_id: 'id1' to_slot: 2"));
  EXPECT_EQ(Bag() + Bag("b"), "[1 ring #id3, 1 ring {k=v} #id2][-, 1 ring #id1]");
  EXPECT_EQ(Try(Op("REMOVE", "a", "instance_id: 'id1'")), kTooFew);
  EXPECT_EQ(Try(Op("REMOVE", "a", "instance_id: 'id2' slot: 1")), kTooFew);
  EXPECT_EQ(Try(Op("REQUIRE", "a", "instance_id: 'id2' item_id: 'sword'")), kTooFew);
  EXPECT_EQ(Try(Add("b", 1, "ring", "instance_id: 'mine'")), kInvalid);
  EXPECT_EQ(Try(Add("b", 1, "sword", "instance_id: 'mine' as_given: true")), kInvalid);
}

TEST_F(ItemRules, AnOlderStackStaysWholeAndItsItemsGetIdsAsTheyAreSplitOff) {
  Given(Create("a", 2) + Create("b", 3) + Add("a", 5, "potion"));
  Define("item_id: 'potion' max_stack: 1 rules { unique: true }");
  Given(Op("MOVE", "a", "slot: 1 to_slot: 2") + Transfer("a", "b", Some(2, "potion")));
  EXPECT_EQ(Bag() + Bag("b"), "[-, 3 potion][1 potion #id1, 1 potion #id2, -]");
  Given(Transfer("a", "b", "slot: 2"));
  EXPECT_EQ(Bag("b"), "[1 potion #id1, 1 potion #id2, 3 potion]");
}

TEST_F(ItemRules, ABoundItemStaysWithItsOwnerUnlessAServerOverridesThat) {
  Given(Create("a", 2, OwnedBy("ann")) + Create("bank", 2, OwnedBy("ann")) + Create("b", 2, OwnedBy("bob")) +
        Create("ground", 2) + Add("ground", 2, "crown") + Add("b", 1, "sword"));
  EXPECT_EQ(Bag("ground"), "[2 crown, -]");
  Given(Transfer("ground", "a", "slot: 1"));
  Given(Transfer("a", "bank", Some(1, "crown")));
  EXPECT_EQ(Bag() + Bag("bank"), "[1 crown of ann, -][1 crown of ann, -]");
  EXPECT_EQ(Try(Transfer("a", "b", "slot: 1")), kBound);
  EXPECT_EQ(Try(Transfer("a", "ground", "slot: 1")), kBound);
  EXPECT_EQ(Try(Transfer("a", "b", "slot: 1 skip_conditions: true" + kMail)), kBound);
  EXPECT_EQ(Try(Transfer("b", "a", "slot: 1 to_slot: 1")), kBound) << "by a swap";
  EXPECT_EQ(Try(Op("SET_OWNER", "a", "owner_id: 'bob'")), kBound);
  EXPECT_EQ(Try(Transfer("a", "b", "slot: 1") + Op("SET_OWNER", "a", "owner_id: 'bob'")), kBound)
      << "in transit";
  Given(Transfer("a", "b", "slot: 1 override_binding: true") +
        Op("SET_OWNER", "bank", "owner_id: 'cy' override_binding: true"));
  EXPECT_EQ(Bag("b") + Bag("bank"), "[1 sword, 1 crown of bob][1 crown of cy, -]");
}

TEST_F(ItemRules, WhatLeavesItsOwnerComesFromUnboundLotsFirst) {
  Given(Create("a", 2, OwnedBy("ann")) + Create("b", 1, OwnedBy("bob")) + Add("a", 1, "boots") +
        Add("a", 1, "boots", "as_given: true bound_to: 'ann'"));
  Given(Transfer("a", "b", Some(1, "boots")));
  EXPECT_EQ(Bag() + Bag("b"), "[-, 1 boots of ann][1 boots]");
}

TEST_F(ItemRules, WhatATransferLeavesBehindNeverPassesMaxHeld) {
  Define("item_id: 'flask' max_stack: 10 max_held: 10");
  Given(Create("a", 2) + Create("b", 2) + Create("c", 2) + Add("a", 10, "flask") + Add("b", 9, "flask") +
        Add("c", 10, "flask"));
  const std::string on = Transfer("a", "b", Some(10, "flask") + "overflow: OVERFLOW_LEAVE");
  EXPECT_EQ(Try(Transfer("c", "a", Some(10, "flask")) + on), "FAILED_PRECONDITION CONDITION_NOT_MET");
  EXPECT_EQ(Try(Transfer("c", "a", Some(1, "flask")) + on), "OK");
}

TEST_F(ItemRules, AnItemBoundToAnAccountMovesAmongItsOwnersAndNotToANamesake) {
  Given(Create("a", 1, OwnedBy("ann", "17")) + Create("alt", 1, OwnedBy("alt", "17")) +
        Create("other", 1, OwnedBy("17", "3")) + Add("a", 2, "heirloom"));
  Given(Transfer("a", "alt", Some(1, "heirloom")));
  EXPECT_EQ(Bag("alt"), "[1 heirloom of 17]");
  EXPECT_EQ(Try(Transfer("a", "other", "slot: 1")), kBound);
}

TEST_F(ItemRules, EquipmentBindsWhatEntersItsSlotsAndEachSlotKeepsToItsTags) {
  Given(Create("a", 3, OwnedBy("ann")) + Add("a", 1, "boots") + Add("a", 1, "sword") + Add("a", 1, "potion") +
        Create("worn", 2,
               OwnedBy("ann") + "equipment: true slot_tags { slot: 2 accepted_tags: 'Feet' } slot_tags { "
                                "slot: 1 accepted_tags: 'Item.Weapon' }"));
  EXPECT_EQ(Try(Transfer("a", "worn", "slot: 1 to_slot: 1")), kNotMet);
  EXPECT_EQ(Try(Transfer("a", "worn", "slot: 3")), kNotMet);
  Given(Transfer("a", "worn", "slot: 1") + Transfer("a", "worn", "slot: 2"));
  EXPECT_EQ(Bag("worn"), "[1 sword, 1 boots of ann]");
  EXPECT_EQ(Try(Op("MOVE", "worn", "slot: 1 to_slot: 2")), kNotMet);
  EXPECT_EQ(Try(Transfer("worn", "a", "slot: 2 to_slot: 3")), kNotMet) << "the potion would be swapped in";
  Given(Op("SORT", "worn") + Add("worn", 1, "boots", kMail));
  EXPECT_EQ(Bag("worn"), "[1 sword, 1 boots of ann] mail [1 boots]");
  Given(Op("REMOVE", "worn", "slot: 2 quantity: 1") + Op("CLAIM", "worn"));
  EXPECT_EQ(Bag("worn"), "[1 sword, 1 boots of ann]");
}

TEST_F(ItemRules, LotsDoNotMergeTheSoonestGoesFirstAndNothingExpiredCanBeUsed) {
  Given(Create("a", 3) + Create("b", 1) + Add("b", 1, "sword") + Add("a", 5, "fish"));
  now += absl::Seconds(10);
  Given(Add("a", 2, "fish") + Add("a", 1, "fish", "expires_at: '2027-01-01T02:00:00.7+01:00'") +
        Remove("a", 1, "fish") + Add("a", 1, "fish", "expires_at: '2027-01-01T00:00:30Z'" + kMail));
  EXPECT_EQ(Bag(),
            "[4 fish until 2027-01-01T00:01:00Z, 2 fish until 2027-01-01T00:01:10Z, 1 fish until "
            "2027-01-01T01:00:00Z] mail [1 fish until 2027-01-01T00:00:30Z]");
  now += absl::Seconds(50);
  EXPECT_EQ(Try(Op("REQUIRE", "a", Some(3, "fish"))), "OK");
  EXPECT_EQ(Try(Remove("a", 4, "fish")), kTooFew);
  EXPECT_EQ(Try(Remove("a", 1, "fish", "from_mailbox: true")), kTooFew);
  EXPECT_EQ(Try(Transfer("a", "b", "slot: 1")), kExpired);
  EXPECT_EQ(Try(Transfer("b", "a", "slot: 1 to_slot: 1")), kExpired) << "by a swap";
  EXPECT_EQ(Try(Add("a", 1, "fish", "expires_at: '2027-01-01T00:01:00Z'")), kExpired);
  EXPECT_EQ(Try(Add("a", 1, "fish", "expires_at: '2027-01-01'")), kInvalid);
  Define(
      "item_id: 'pie' max_stack: 1 conditions { kind: CONDITION_KIND_REQUIRED_ITEM item_id: 'fish' quantity: "
      "4 }");
  EXPECT_EQ(Try(Add("a", 1, "pie", kMail)), kNotMet);
}

TEST_F(ItemRules, WhatIsAddedAsGivenMeetsNoRule) {
  Given(Create("a", 3, OwnedBy("ann")) + Add("a", 1, "crown", "as_given: true") +
        Add("a", 1, "fish", "as_given: true") +
        Add("a", 1, "ring", "as_given: true instance_id: 'old' bound_to: 'ann'"));
  EXPECT_EQ(Bag(), "[1 crown, 1 fish, 1 ring #old of ann]");
}

TEST_F(ItemRules, SortingMergesAndOrdersAndIsThenAtRest) {
  Given(Create("a", 7) + Add("a", 1, "sword", "to_slot: 1") + Add("a", 7, "potion", "to_slot: 3") +
        Add("a", 6, "potion", "to_slot: 7") + Add("a", 2, "potion", "to_slot: 4" + kFire) +
        Add("a", 40, "ore", "to_slot: 6"));
  Define("item_id: 'ore' max_stack: 10");
  Given(Op("SORT", "a"));
  EXPECT_EQ(Bag(), "[40 ore, 10 potion, 3 potion, 2 potion {fire=3}, 1 sword, -, -]");
  Given(Op("SORT", "a"));
  EXPECT_FALSE(applied.changes[0]);
}

TEST_F(ItemRules, AnAdjustmentAddsDownToItsFloor) {
  const auto adjust = [](const std::string& key, int amount, int floor = 0) {
    return Op("ADJUST_ATTRIBUTES", "a",
              absl::StrCat("slot: 1 floor: ", floor, " adjust_attributes { key: '", key, "' value: ", amount,
                           " }"));
  };
  Given(Create("a", 1) + Add("a", 1, "sword",
                             Pair("attributes", "wear", "10") + Pair("attributes", "edge", "2.5") +
                                 Pair("attributes", "name", "Sting")));
  Given(adjust("wear", -4) + adjust("edge", -1) + adjust("kills", 1));
  EXPECT_EQ(Bag(), "[1 sword {edge=1.5, kills=1, name=Sting, wear=6}]");
  Given(adjust("wear", -100) + adjust("kills", -1, 5));
  EXPECT_EQ(Bag(), "[1 sword {edge=1.5, kills=1, name=Sting, wear=0}]");
  EXPECT_EQ(Try(adjust("name", 1)), "FAILED_PRECONDITION ATTRIBUTE_NOT_NUMERIC");
}

TEST_F(ItemRules, ATransferPatchesOnlyWhatArrives) {
  Given(Create("a", 1) + Create("b", 1) + Add("a", 9, "potion") + Add("b", 7, "potion", kFire));
  Given(Transfer("a", "b", "slot: 1" + kLeave + Pair("set_attributes", "fire", "3")));
  EXPECT_EQ(Bag() + Bag("b"), "[6 potion][10 potion {fire=3}]");
}

TEST_F(ItemRules, AChangeCarriesNewSettingsForwardsAndBack) {
  Given(Create("a", 1, OwnedBy("ann") + Rights("cy", "VIEW")));
  v1::Inventory mirror = bags["a"];
  const std::string before = mirror.ShortDebugString();
  Given(Op("SET_OWNER", "a", OwnedBy("bob", "9")));
  EXPECT_EQ(
      bags["a"].ShortDebugString(),
      R"(inventory_id: "a" owner_id: "bob" slot_count: 1 version: 2 account_id: "9" history_from_version: 2)");
  Must(ApplyChange(*applied.changes[0], mirror));
  EXPECT_EQ(mirror.ShortDebugString(), bags["a"].ShortDebugString());
  Must(UndoChange(*applied.changes[0], mirror));
  EXPECT_EQ(mirror.ShortDebugString(), before);
}

}  // namespace

}  // namespace lairkeep::inventory
