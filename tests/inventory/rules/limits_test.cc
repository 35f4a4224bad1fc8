#include "inventory/rules/limits.h"

#include "tests/inventory/rules/world.h"
#include "tests/support/limits.h"

namespace lairkeep::inventory {
namespace {

const std::string kReached = "RESOURCE_EXHAUSTED LIMIT_REACHED";

TEST(Limits, OfAnOperationsFields) {
  const auto attempt = [](const std::string& operations) {
    World world;
    world.Given(Create("a", 1000) + Add("a", 1, "axe", "to_slot: 1000"));
    world.Try(operations);
    return world.status;
  };
  const std::string past_quantity = "quantity must be at most 1000000000000000, not 1000000000000001";
  const std::string past_id = " has 129 bytes; the limit is 128";
  // A map's key counts towards its size.
  ExpectLimits(
      attempt,
      {
          {1000, Op("CREATE", "b", "slot_count: $n"), "slot_count must be at most 1000, not 1001"},
          {1000, Op("RESIZE", "a", "slot_count: $n"), "slot_count must be at most 1000, not 1001"},
          {1000, Op("REMOVE", "a", "quantity: 1 slot: $n"), "slot must be at most 1000, not 1001"},
          {1000, Remove("a", 1, "axe") + Add("a", 1, "ore", "to_slot: $n"), "to_slot must be at most 1000"},
          {1'000'000'000'000'000, Op("ADD", "a", "item_id: 'gold' quantity: $n" + kMail), past_quantity},
          {1'000'000'000'000'000, Op("REMOVE", "a", "item_id: 'axe' up_to: true quantity: $n"),
           past_quantity},
          {128, Create("<b>", 1), "inventory_id" + past_id},
          {128, Create("b", 1, "owner_id: '<x>'"), "owner_id" + past_id},
          {128, Create("b", 1, "accepted_tags: '<x>'"), "a tag" + past_id},
          {128, Add("a", 1, "ore", Pair("attributes", "<k>", "v")), "a key" + past_id},
          {64, Create("b", 1, "<accepted_tags: 't$i' >"), "accepted_tags has 65 entries; the limit is 64"},
          {2047, Add("a", 1, "ore", Pair("attributes", "k", "<x>")),
           "attributes has 2049 bytes; the limit is 2048"},
          {2047, Op("SET_ATTRIBUTES", "a", "slot: 1000" + Pair("set_attributes", "k", "<x>")),
           "set_attributes has 2049 bytes; the limit is 2048"},
          {4095, Add("a", 1, "ore", Pair("context", "k", "<x>")),
           "context has 4097 bytes; the limit is 4096"},
          {16, "<" + Create("bag$i", 1) + ">", "the transaction has 17 inventories; the limit is 16"},
      });
}

TEST_F(Rules, TheLargestQuantityOfAnUnstackableItemEndsWithTheSlots) {
  Given(Create("a", 1000) + Add("a", kMaxQuantity, "sword", kLeave));
  EXPECT_EQ(Result(1), "added: 1000 remaining: 999999999999000");
  Given(Remove("a", kMaxQuantity, "sword", "up_to: true"));
  EXPECT_EQ(applied.results[0].consumed(), 1000);
}

TEST_F(Rules, APatchCannotTakeAttributesPast2KiB) {
  Given(Create("a", 2) + Add("a", 1, "sword", Pair("attributes", "k", std::string(2045, 'x'))));
  EXPECT_EQ(Try(Op("SET_ATTRIBUTES", "a", "slot: 1" + Pair("set_attributes", "j", "1"))), "OK");
  EXPECT_EQ(Try(Op("SET_ATTRIBUTES", "a", "slot: 1" + Pair("set_attributes", "j", "10"))), kReached);
  EXPECT_THAT(status.ToString(), testing::HasSubstr("2049 bytes; the limit is 2048"));
  EXPECT_EQ(Try(Add("a", 1, "sword", Pair("attributes", "k", "a\\0b"))), kInvalid);
}

TEST_F(Rules, AMailboxHasAtMost1000EntriesOfTheLargestQuantity) {
  Given(Create("a", 1) + Add("a", 1, "axe") + Add("a", kMaxQuantity, "sword", kMail));
  EXPECT_EQ(Try(Add("a", 1, "sword", kMail)), kReached);
  EXPECT_THAT(status.ToString(), testing::HasSubstr("the limit is 1000000000000000"));
  std::string many;
  for (int i = 1; i < 1000; ++i)
    many += Add("a", 1, "sword", kMail + Pair("attributes", "n", absl::StrCat(i)));
  Given(many);
  EXPECT_EQ(Try(Add("a", 1, "ore", kMail)), kReached);
  EXPECT_EQ(status.message(),
            R"(LIMIT_REACHED: operations[0]: the mailbox of "a" would have 1001 entries; the limit is 1000)");
}

// With its key and the 8 bytes more, it counts for `cost` bytes.
std::string Costing(size_t cost, const std::string& key = "k") {
  return Pair("attributes", key, std::string(cost - key.size() - 8, 'x'));
}

TEST_F(Rules, F_S5_AThousandSwordsFitInTheSlotsAndAThousandMoreInTheMailbox) {
  Given(Create("a", 1000) + Add("a", 1000, "sword", Costing(524)));
  std::string loot;
  for (int i = 0; i < 1000; ++i) loot += Add("a", 1, "sword", kMail + Costing(524, absl::StrCat(i)));
  Given(loot);
  EXPECT_EQ(bags["a"].stacks_size(), 1000);
  EXPECT_EQ(bags["a"].mailbox_size(), 1000);
  Given(Op("DELETE", "a", kDestroy));
  EXPECT_EQ(applied.results[0].consumed(), 2000);
  EXPECT_EQ(applied.results[0].removed_size(), 1001);
}

TEST_F(Rules, F_S5_WhatTheSlotsHaveNoBytesForIsOverflow) {
  Given(Create("a", 300) + Add("a", 257, "sword", Costing(2048) + kLeave));
  EXPECT_EQ(Result(1), "added: 256 remaining: 1");
  EXPECT_EQ(Try(Add("a", 1, "axe", kFire)), kFull);
  EXPECT_THAT(status.ToString(), testing::HasSubstr("attributes would pass the limit of 524288 bytes"));
  EXPECT_EQ(Try(Op("SET_ATTRIBUTES", "a", "slot: 1" + Pair("set_attributes", "j", "1"))), kReached);
  EXPECT_THAT(status.ToString(), testing::HasSubstr("524298 bytes of attributes; the limit is 524288"));

  Given(Add("a", 1, "axe", kFire + kMail) + Add("a", 25, "potion") + Op("MOVE", "a", "slot: 1 to_slot: 300"));
  EXPECT_EQ(Result(), "mailed: 1");
  EXPECT_EQ(Try(Op("CLAIM", "a")), kFull);
  Given(Op("REMOVE", "a", "slot: 2 quantity: 1") + Op("CLAIM", "a"));
  EXPECT_EQ(Result(1), "added: 1");
}

TEST_F(Rules, F_S5_TheMailboxHasABudgetOfItsOwn) {
  std::string loot;
  for (int i = 0; i < 256; ++i) loot += Add("a", 1, "sword", kMail + Costing(2048, absl::StrCat(i)));
  Given(Create("a", 1) + Add("a", 1, "axe", kFire) + loot);
  EXPECT_EQ(Try(Add("a", 1, "sword", kMail + Costing(10))), kReached);
  EXPECT_THAT(status.ToString(), testing::HasSubstr("524298 bytes of attributes; the limit is 524288"));
  Given(Add("a", 1, "sword", kMail + Costing(2048, "7")) + Add("a", 1, "sword", kMail));
  Given(Remove("a", 1, "sword", "from_mailbox: true" + Costing(2048, "8")) +
        Add("a", 1, "sword", kMail + Costing(2048)));
}

TEST_F(Rules, ATransactionsResultsHaveAtMost1536KiB) {
  const auto sword_passes = [](size_t bytes) {
    const std::string attributes = Pair("attributes", "k", std::string(bytes, 'x'));
    return Add("a", 1, "sword", attributes) + Remove("a", 1, "sword", attributes);
  };
  const std::string most = AtSize("<" + sword_passes(2000) + ">", 776);
  Given(Create("a", 1));
  Given(most + sword_passes(200));
  size_t room = 1536 << 10;
  for (const v1::OperationResult& result : applied.results) room -= result.ByteSizeLong();
  EXPECT_EQ(Try(most + sword_passes(200 + room)), "OK");
  EXPECT_EQ(Try(most + sword_passes(201 + room)), kReached);
  EXPECT_THAT(status.ToString(), testing::HasSubstr("1572865 bytes; the limit is 1572864"));
}

}  // namespace
}  // namespace lairkeep::inventory
