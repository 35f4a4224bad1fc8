// The largest inventories, read by a client that takes gRPC's default of 4 MiB.
#include "tests/inventory/rpc/cluster.h"

namespace lairkeep::inventory {
namespace {

// The longest id, and attributes of which 1,000 just fit: they count for 524 bytes.
class Large : public Cluster {
 protected:
  // Under a sanitizer, deciding such a write can take longer than a transaction may otherwise wait.
  Large() : Cluster({.writer = {.timeouts = {.statement = absl::Minutes(2)}}}) {
    Must(one.Call(&Stub::PutItems, "items { item_id: '" + item + "' }"));
  }

  static std::string Filling(const std::string& field, const std::string& key, char letter) {
    return Pair(field, key, std::string(516 - key.size(), letter));
  }

  v1::TransactResponse Quietly(const std::string& operations) {
    return Given("omit_inventory: true" + operations);
  }

  void FillSlots(const std::string& id) {
    Quietly(Create(id, 1000) + Add(id, 1000, item, Filling("attributes", "k", 'a')));
  }

  void FillMailbox(const std::string& id) {
    std::string batch;
    for (int i = 0; i < 1000; i += 100) {
      batch += "transactions {";
      for (int j = i; j < i + 100; ++j)
        batch += Add(id, 1, item, kMail + Filling("attributes", absl::StrCat(id, j), 'a'));
      batch += "}";
    }
    const auto reply = Must(one.Call(&Stub::BatchTransact, batch));
    for (const v1::TransactionResult& result : reply.results()) ASSERT_EQ(result.error(), "");
  }

  std::string Repaint(int count, char letter) const {
    return Op("SET_ATTRIBUTES", "a",
              Some(count, item) + "any_attributes: true" + Filling("set_attributes", "k", letter));
  }

  const std::string item = std::string(128, 'i');
};

TEST_F(Large, F_S5_ATransactionLeavesOutInventoriesThatWouldNotFitAndSaysSo) {
  std::string look;
  for (int i = 0; i < 7; ++i) {
    FillSlots(absl::StrCat(i));
    look += Op("REQUIRE", absl::StrCat(i), "slot: 1 quantity: 1");
    if (i != 5) continue;
    const v1::TransactResponse six = Given(look);
    EXPECT_EQ(six.inventories_size(), 6);
    EXPECT_FALSE(six.inventories_omitted());
  }
  for (const bool replayed : {false, true}) {
    const v1::TransactResponse seven = Given("request_id: 'r'" + look);
    EXPECT_EQ(seven.replayed(), replayed);
    EXPECT_TRUE(seven.inventories_omitted());
    EXPECT_EQ(seven.inventories_size(), 0);
    EXPECT_EQ(seven.versions_size(), 7);
  }
}

TEST_F(Large, F_S5_AChangeOfAWholeInventoryFitsAPageAndAStreamAndItCanBeDeleted) {
  FillSlots("a");
  FillMailbox("a");
  Quietly(Create("b", 1) + Add("b", 1, "sword"));
  FillMailbox("b");
  const int64_t start = Quietly(Repaint(1000, 'b')).versions(0).version() - 1;
  Quietly(Repaint(500, 'c'));
  const std::string all_mail = Some(1000, item) + "any_attributes: true from_mailbox: true";
  Given(Repaint(1000, 'd') + Op("REMOVE", "a", all_mail) + Transfer("b", "a", all_mail + kMail));

  const std::string since = absl::StrCat("inventory_id: 'a' after_version: ", start);
  const auto first = Must(two.Call(&Stub::ListChanges, since));
  const auto second =
      Must(two.Call(&Stub::ListChanges, since + " page_token: '" + first.next_page_token() + "'"));
  EXPECT_EQ(first.changes_size(), 2);
  ASSERT_EQ(second.changes_size(), 1);
  EXPECT_GT(first.ByteSizeLong() + second.ByteSizeLong(), 4U << 20);
  EXPECT_EQ(second.changes(0).mailbox_size(), 2000);
  EXPECT_EQ(Next(*two.Watch(absl::StrCat("inventory_id: 'a' after_version: ", start + 2))),
            absl::StrCat("CHANGE ", start + 3));

  const auto deleted = Must(two.Call(&Stub::DeleteInventory, "inventory_id: 'a'"));
  ASSERT_EQ(deleted.removed_size(), 1001);
  EXPECT_EQ(deleted.removed(0).quantity(), 1000);
}

}  // namespace
}  // namespace lairkeep::inventory
