#include <rapidcheck.h>

#include "tests/inventory/rules/world.h"

namespace lairkeep::inventory {
namespace {

TEST_F(Rules, I1_WhatDoesNotFitRemains) {
  Given(Create("a", 2) + Add("a", 25, "potion", kLeave));
  EXPECT_EQ(Bag(), "[10 potion, 10 potion]");
  EXPECT_EQ(Result(1), "added: 20 remaining: 5");
  EXPECT_EQ(Try(Add("a", 1, "potion", kLeave)), kFull);
}

TEST_F(Rules, I2_QuantitiesNeverWrap) {
  Define("item_id: 'arrow' max_stack: 255");
  Given(Create("a", 2) + Add("a", 255, "arrow") + Add("a", 1, "arrow") + Create("b", 2) +
        Add("b", 300, "arrow"));
  EXPECT_EQ(Bag("a"), "[255 arrow, 1 arrow]");
  EXPECT_EQ(Bag("b"), "[255 arrow, 45 arrow]");
  EXPECT_EQ(Try(Add("a", INT64_MAX, "arrow", kLeave)), kInvalid);

  Define("item_id: 'dust' max_stack: 1000000000000000");
  Given(Create("c", 1000));
  for (int i = 0; i < 10; ++i) {
    std::string hundred;
    for (int j = 0; j < 100; ++j) hundred += Add("c", 1'000'000'000'000'000, "dust");
    Given(hundred);
  }
  EXPECT_EQ(Try(Add("c", 1, "dust")), kFull);
  Given(Op("DELETE", "c", kDestroy));
  EXPECT_EQ(applied.changes[0]->flows(0).quantity(), 1'000'000'000'000'000'000);
}

TEST_F(Rules, I3_TakingMoreThanIsHeldOrLessThanOneIsRefused) {
  Given(Create("a", 1) + Add("a", 3, "potion"));
  EXPECT_EQ(Try(Remove("a", 5, "potion")), kTooFew);
  EXPECT_EQ(status.message(),
            R"(NOT_ENOUGH_ITEMS: operations[0]: "a" holds 3 potion, but the request needs 5)");
  EXPECT_EQ(Try(Remove("a", -5, "potion")), kInvalid);
  EXPECT_EQ(Try(Add("a", 0, "potion")), kInvalid);
  EXPECT_EQ(Try(Op("REMOVE", "a", "slot: 1")), kInvalid);
  EXPECT_EQ(Bag(), "[3 potion]");
}

// An Unreal component's array: top up from the front and append; take from the back and close the gap.
struct CompactingArray {
  void PickUp(const std::string& item, int quantity, int max_stack) {
    for (size_t i = 0; i < slots && quantity > 0; ++i) {
      if (i == stacks.size()) stacks.emplace_back(item, 0);
      const int taken = stacks[i].first == item ? std::min(quantity, max_stack - stacks[i].second) : 0;
      stacks[i].second += taken;
      quantity -= taken;
    }
  }
  void Consume(const std::string& item, int quantity) {
    for (auto stack = stacks.rbegin(); stack != stacks.rend(); ++stack) {
      const int taken = stack->first == item ? std::min(quantity, stack->second) : 0;
      stack->second -= taken;
      quantity -= taken;
    }
    std::erase_if(stacks, [](const auto& stack) { return stack.second == 0; });
  }
  size_t slots;
  std::vector<std::pair<std::string, int>> stacks;
};

TEST(Stacking, I5_TheStacksAreThoseOfACompactingArray) {
  EXPECT_TRUE(rc::check([] {
    World world;
    CompactingArray array{*rc::gen::inRange<size_t>(1, 9)};
    world.Given(Create("a", static_cast<int>(array.slots)));
    for (int step = 0; step < 30; ++step) {
      const auto [item, max_stack] =
          *rc::gen::element(std::pair("potion", 10), std::pair("sword", 1), std::pair("ore", 50));
      const int quantity = *rc::gen::resize(100, rc::gen::inRange(1, max_stack * 3));
      if (*rc::gen::arbitrary<bool>()) {
        world.Try(Add("a", quantity, item, kLeave));
        array.PickUp(item, quantity, max_stack);
      } else {
        world.Given(Remove("a", quantity, item, "up_to: true"));
        array.Consume(item, quantity);
      }
      std::multiset<std::pair<std::string, int>> held, expected(array.stacks.begin(), array.stacks.end());
      for (const v1::Stack& stack : world.bags["a"].stacks()) held.emplace(stack.item_id(), stack.quantity());
      RC_ASSERT(held == expected);
    }
  }));
}

TEST_F(Rules, AFullInventoryStillTopsUpAndNewStacksTakeTheLowestSlots) {
  Given(Create("a", 4) + Add("a", 4, "potion", "to_slot: 2") + Add("a", 9, "potion", "to_slot: 4"));
  Given(Add("a", 8, "POTION"));
  EXPECT_EQ(Bag(), "[1 potion, 10 potion, -, 10 potion]");
  Given(Add("a", 1, "sword") + Add("a", 50, "potion", kLeave));
  EXPECT_EQ(Bag(), "[10 potion, 10 potion, 1 sword, 10 potion]");
}

TEST_F(Rules, ConsumingTakesTheSmallestStackFirstAndTiesFromTheHighestSlot) {
  Given(Create("a", 4) + Add("a", 5, "potion", "to_slot: 1") + Add("a", 2, "potion", "to_slot: 2") +
        Add("a", 5, "potion", "to_slot: 3") + Add("a", 9, "potion", "to_slot: 4"));
  Given(Remove("a", 3, "potion"));
  EXPECT_EQ(Bag(), "[5 potion, -, 4 potion, 9 potion]");
  EXPECT_EQ(Result(), R"(consumed: 3 removed { item_id: "potion" quantity: 3 })");
}

TEST_F(Rules, ARequestThatChangesNothingMakesNoVersion) {
  Given(Create("a", 2));
  Given(Remove("a", 3, "potion", "up_to: true") + Add("a", 1, "ore") + Remove("a", 1, "ore") +
        Op("CLAIM", "a") + Op("RESIZE", "a", "slot_count: 2"));
  EXPECT_EQ(bags["a"].version(), 1);
}

TEST_F(Rules, I15_AStackAboveALoweredMaxStackStaysWhole) {
  Given(Create("a", 3) + Add("a", 50, "ore"));
  Define("item_id: 'ore' max_stack: 20");
  Given(Add("a", 1, "ore"));
  EXPECT_EQ(Bag(), "[50 ore, 1 ore, -]");
}

TEST_F(Rules, I20_ARecipeNeverEatsAnEnchantedSword) {
  Given(Create("a", 2) + Add("a", 1, "sword") + Add("a", 1, "sword", kFire));
  Given(Remove("a", 1, "sword"));
  EXPECT_EQ(Bag(), "[-, 1 sword {fire=3}]");
  EXPECT_EQ(Try(Remove("a", 1, "sword")), kTooFew);
  EXPECT_THAT(std::string(status.message()),
              testing::HasSubstr("holds 0 sword (and 1 with other attributes)"));
  EXPECT_EQ(Try(Remove("a", 1, "sword", "any_attributes: true" + Pair("attributes", "ice", "1"))), kTooFew);
  Given(Remove("a", 1, "sword", "any_attributes: true"));
  EXPECT_EQ(applied.results[0].removed(0).attributes().at("fire"), "3");
}

TEST_F(Rules, ANamedSlotMustMatchWhateverElseIsGiven) {
  Given(Create("a", 2) + Add("a", 1, "sword", kFire));
  EXPECT_EQ(Try(Remove("a", 1, "axe", "slot: 1")), kTooFew);
  EXPECT_EQ(Try(Remove("a", 1, "sword", "slot: 1" + Pair("attributes", "fire", "4"))), kTooFew);
  EXPECT_EQ(Try(Remove("a", 1, "sword", "slot: 2")), kTooFew);
  EXPECT_EQ(Try(Remove("a", 1, "sword", "slot: 3")), "FAILED_PRECONDITION NO_SUCH_SLOT");
  EXPECT_EQ(Try(Op("REMOVE", "a", "slot: 1 quantity: 1")), "OK");
}

TEST_F(Rules, I4_AMoveSplitsMergesOrSwaps) {
  Given(Create("a", 4) + Add("a", 5, "potion", "to_slot: 1") + Add("a", 5, "potion", "to_slot: 2") +
        Add("a", 5, "potion", "to_slot: 3"));
  Given(Op("MOVE", "a", "slot: 1 to_slot: 4 quantity: 2"));
  EXPECT_EQ(Bag(), "[3 potion, 5 potion, 5 potion, 2 potion]");
  Given(Op("MOVE", "a", "slot: 1 to_slot: 2") + Add("a", 1, "sword"));
  EXPECT_EQ(Try(Op("MOVE", "a", "slot: 3 to_slot: 2")), kFull);
  Given(Op("MOVE", "a", "slot: 3 to_slot: 2" + kLeave));
  EXPECT_EQ(Result(), "added: 2 remaining: 3");
  EXPECT_EQ(Try(Op("MOVE", "a", "slot: 2 to_slot: 1 quantity: 1")), kOccupied);
  EXPECT_EQ(Try(Op("MOVE", "a", "slot: 3 to_slot: 4 quantity: 4")), kTooFew);
  EXPECT_EQ(Try(Op("MOVE", "a", "slot: 3 quantity: 1")), kFull);
  Given(Op("MOVE", "a", "slot: 2 to_slot: 1"));
  EXPECT_EQ(Bag(), "[10 potion, 1 sword, 3 potion, 2 potion]");
}

TEST_F(Rules, PatchingPartOfAStackSplitsItAndAnEmptyValueDeletes) {
  Given(Create("a", 2) + Add("a", 5, "potion", kFire));
  Given(Op("SET_ATTRIBUTES", "a", "slot: 1 quantity: 2" + Pair("set_attributes", "ice", "1")));
  EXPECT_EQ(Bag(), "[3 potion {fire=3}, 2 potion {fire=3, ice=1}]");
  EXPECT_EQ(Try(Op("SET_ATTRIBUTES", "a", "slot: 1 quantity: 1" + Pair("set_attributes", "ice", "2"))),
            kFull);
  Given(Op("SET_ATTRIBUTES", "a", "slot: 2" + Pair("set_attributes", "fire", "")));
  EXPECT_EQ(Bag(), "[3 potion {fire=3}, 2 potion {ice=1}]");
}

TEST_F(Rules, AShrinkThatWouldStrandAStackIsRefused) {
  Given(Create("a", 3) + Add("a", 1, "sword", "to_slot: 3"));
  EXPECT_EQ(Try(Op("RESIZE", "a", "slot_count: 2")), kOccupied);
  Given(Op("MOVE", "a", "slot: 3") + Op("RESIZE", "a", "slot_count: 1"));
  EXPECT_EQ(Bag(), "[1 sword]");
}

TEST_F(Rules, I19_OverflowWaitsInTheMailboxAndArrivesOnce) {
  Given(Create("a", 1) + Add("a", 1, "sword") + Add("a", 7, "potion", kMail) + Add("a", 6, "potion", kMail));
  EXPECT_EQ(Bag(), "[1 sword] mail [13 potion]");
  EXPECT_EQ(Try(Op("CLAIM", "a")), kFull);
  Given(Remove("a", 1, "sword") + Op("CLAIM", "a"));
  EXPECT_EQ(Result(1), "added: 10 remaining: 3");
  Given(Op("RESIZE", "a", "slot_count: 3") + Op("CLAIM", "a") + Op("CLAIM", "a"));
  EXPECT_EQ(Bag(), "[10 potion, 3 potion, -]");
}

}  // namespace
}  // namespace lairkeep::inventory
