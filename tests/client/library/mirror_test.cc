#include "absl/strings/match.h"
#include "tests/client/library/fixture.h"
#include "tests/support/operator.h"

namespace lairkeep::client {
namespace {

class MirrorTest : public ClientTest {
 protected:
  // Of "bag", once it is ready.
  InventoryMirror& Open() {
    mirror_.emplace(
        client(), "bag",
        MirrorCallbacks{.on_view = [this](const auto& view) { drawn_.push_back(test::Slots(view)); },
                        .on_change = [this](const auto& change) { changes_.push_back(change.request_id()); },
                        .on_snapshot = [this](const auto&) { ++snapshots_; },
                        .on_closed = [this](const absl::Status& why) { closed_ = why; }});
    Await([this] { return mirror_->ready(); });
    return *mirror_;
  }

  std::string Shown() const { return test::Slots(mirror_->view()); }
  void AwaitShown(const std::string& slots, std::source_location where = std::source_location::current()) {
    Await([&] { return Shown() == slots; }, where);
  }
  auto Note() {
    return [this](const Outcome& outcome) { verdicts_.push_back(Verdict(outcome.status)); };
  }
  void Disconnect() {
    Cut(inventory_proxy_);
    Await([this] { return !mirror_->status().ok(); });
  }

  std::optional<InventoryMirror> mirror_;
  std::vector<std::string> drawn_;
  std::vector<std::string> changes_;
  std::vector<std::string> verdicts_;
  int snapshots_ = 0;
  absl::Status closed_;
};

TEST_F(MirrorTest, WritesShowAtOnceArriveInOrderAndARightPredictionNeverFlickers) {
  InventoryMirror& bag = Open();
  inventory_proxy_.CutAt("POTION", Moment::kBefore);
  const Prediction first = bag.PickUp("POTION", 25, Note());
  EXPECT_EQ(Must(first.result).remaining(), 5);
  const Prediction second = bag.Consume("potion", 13, Note());
  const Prediction third = bag.Move(1, 2, Note());
  const Prediction fourth = bag.Write(Parse<bags::ResizeInventoryRequest>("slot_count: 3"), Note());
  const Prediction fifth = bag.Write(
      Parse<bags::TransactRequest>("operations {kind: OPERATION_KIND_ADD item_id: 'sword' quantity: 1}"),
      Note());
  EXPECT_EQ(Shown(), "[1 sword, 7 potion, -]");
  EXPECT_EQ(test::Slots(bag.confirmed()), "[-, -]");
  Await([&] { return client().idle() && changes_.size() == 5; });
  EXPECT_THAT(changes_, ElementsAre(first.request_id, second.request_id, third.request_id, fourth.request_id,
                                    fifth.request_id));
  EXPECT_THAT(verdicts_, ElementsAre("OK", "OK", "OK", "OK", "OK"));
  EXPECT_THAT(drawn_, ElementsAre("[-, -]", Stored()));
}

TEST_F(MirrorTest, TheServiceCorrectsAWrongPredictionEitherWay) {
  InventoryMirror& bag = Open();
  Grant(Potions(20));
  Must(bag.PickUp("sword", 1, Note()).result);
  EXPECT_EQ(Verdict(bag.Consume("potion", 4, Note()).result), "FAILED_PRECONDITION NOT_ENOUGH_ITEMS");
  EXPECT_EQ(Shown(), "[1 sword, -]");
  Settle();
  EXPECT_THAT(verdicts_, ElementsAre("FAILED_PRECONDITION INVENTORY_FULL", "OK"));
  EXPECT_EQ(Shown(), "[10 potion, 6 potion]");
}

TEST_F(MirrorTest, ATransferIsNotPredictedButShowsWithItsReply) {
  InventoryMirror& bag = Open();
  const Prediction gift = bag.Write(
      Parse<bags::TransactRequest>("operations {kind: OPERATION_KIND_TRANSFER inventory_id: 'ann-bag' "
                                   "to_inventory_id: 'bag' item_id: 'potion' quantity: 2}"));
  EXPECT_EQ(TokenOf(gift.result.status()), "NOT_PREDICTED");
  Settle();
  EXPECT_EQ(Shown(), "[2 potion, -]");
}

TEST_F(MirrorTest, ItResumesWhereItBrokeOff) {
  Open();
  Disconnect();
  Grant(Potions(1, "request_id: 'a'"));
  Grant(Potions(2, "request_id: 'b'"));
  inventory_proxy_.Set(Wire::kPass);
  AwaitShown("[3 potion, -]");
  EXPECT_THAT(changes_, ElementsAre("a", "b"));
  EXPECT_EQ(snapshots_, 1);
}

TEST_F(MirrorTest, PrunedHistoryBringsASnapshotAndAWriteAcrossItCountsOnce) {
  InventoryMirror& bag = Open();
  Disconnect();
  // The write has been applied, but the mirror cannot know.
  Grant(Potions(1, "request_id: 'ours'"));
  bag.Write(Potions(1, "request_id: 'ours'"));
  Grant(Potions(5));
  test::Sql(database_, "DELETE FROM inventory.history");
  inventory_proxy_.Set(Wire::kPass);
  Await([&] { return snapshots_ == 2 && client().idle(); });
  EXPECT_THAT(drawn_, ElementsAre("[-, -]", "[1 potion, -]", "[6 potion, -]"));
}

TEST_F(MirrorTest, F_D11_ItDoesNotGoOnWithAnotherInventoryOfTheSameId) {
  Grant(Potions(5));
  Open();
  Disconnect();
  Must(bags_->Call(&BagStub::EraseOwner, "owner_id: 'ann'"));
  CreateBag("inventory_id: 'bag' slot_count: 1");
  inventory_proxy_.Set(Wire::kPass);
  Await([&] { return mirror_->closed(); });
  EXPECT_EQ(TokenOf(closed_), "INVENTORY_DELETED");
}

TEST_F(MirrorTest, F_D4_ItFollowsARestoreUnderItsOpenStreamAndSoDoesTheCatalogue) {
  const test::Backup backup(database_);
  PutItem("rope");
  Grant(Potions(5));
  Grant(Potions(1));
  Open();
  ASSERT_NE(client().catalog().Find("rope"), nullptr);
  backup.Restore();
  AwaitShown("[-, -]");
  Await([&] { return client().catalog().Find("rope") == nullptr; });

  Grant(Potions(2, "request_id: 'after'"));
  AwaitShown("[2 potion, -]");
  EXPECT_GT(mirror_->confirmed().version(), 3);
  EXPECT_EQ(snapshots_, 2);
  Await([&] { return !changes_.empty(); });
  EXPECT_THAT(changes_, ElementsAre("after"));
}

TEST_F(MirrorTest, ASilentStreamIsOpenedAgain) {
  options_.silence_timeout = absl::Milliseconds(500);
  InventoryMirror& bag = Open();
  inventory_proxy_.Set(Wire::kStall);
  Await([&] { return absl::StrContains(bag.status().message(), "fell silent"); });
  Grant(Potions(1));
  inventory_proxy_.Set(Wire::kPass);
  AwaitShown("[1 potion, -]");
}

TEST_F(MirrorTest, WhenAWriteGivesUpThoseBehindItAreNotSentAndAllAreTakenBack) {
  options_.deadline = absl::Seconds(1);
  options_.max_pending = 2;
  InventoryMirror& bag = Open();
  inventory_proxy_.Set(Wire::kStall);
  for (int i = 0; i < 3; ++i) bag.PickUp("potion", 1, Note());
  EXPECT_EQ(Shown(), "[2 potion, -]");
  Settle();
  EXPECT_THAT(verdicts_, ElementsAre("RESOURCE_EXHAUSTED TOO_MANY_PENDING", "UNKNOWN OUTCOME_UNKNOWN",
                                     "ABORTED NOT_SENT"));
  EXPECT_EQ(Shown(), "[-, -]");
}

TEST_F(MirrorTest, AWrongPredictionRefreshesACatalogueOfSeveralPages) {
  InventoryMirror& bag = Open();
  std::string items = "items {item_id: 'potion' max_stack: 99}";
  for (int i = 0; i < 1'500; ++i) absl::StrAppend(&items, " items {item_id: 'a", i, "'}");
  Must(bags_->Call(&BagStub::PutItems, items));
  EXPECT_EQ(Must(bag.PickUp("potion", 30).result).added(), 20);
  Await([&] { return client().catalog().Find("a1499") != nullptr && client().idle(); });
  EXPECT_EQ(Must(bag.PickUp("potion", 30).result).added(), 30);
  EXPECT_EQ(Shown(), "[60 potion, -]");
}

TEST_F(MirrorTest, TheCatalogueIsAlsoCheckedFromTimeToTime) {
  options_.catalog_interval = absl::Milliseconds(20);
  Open();
  PutItem("rope");
  Await([&] { return client().catalog().Find("rope") != nullptr; });
}

TEST_F(MirrorTest, AnExpectedPickUpLastsUntilItIsStreamedWithdrawnOrLate) {
  InventoryMirror& bag = Open();
  const Prediction granted = bag.Expect(Potions(1), absl::Hours(1));
  const Prediction denied = bag.Expect(Potions(2), absl::Hours(1));
  bag.Expect(Potions(4), absl::Milliseconds(1));
  EXPECT_EQ(Shown(), "[7 potion, -]");
  bag.Withdraw(denied.request_id);
  Grant(Potions(1, "request_id: '" + granted.request_id + "'"));
  Await([&] { return bag.pending() == 0; });
  EXPECT_EQ(Shown(), "[1 potion, -]");
}

TEST_F(MirrorTest, ItClosesWhenTheInventoryIsDeleted) {
  Grant(Potions(5));
  InventoryMirror& bag = Open();
  Must(bags_->Call(&BagStub::DeleteInventory, "inventory_id: 'bag'"));
  Await([&] { return !closed_.ok(); });
  EXPECT_EQ(Verdict(closed_), "NOT_FOUND INVENTORY_DELETED");
  EXPECT_TRUE(bag.closed());
  EXPECT_THAT(bag.view().stacks(), testing::IsEmpty());
}

TEST_F(MirrorTest, ACallbackMayDestroyItAndItsWritesAreStillSent) {
  InventoryMirror& bag = Open();
  bag.PickUp("potion", 1, [&](const auto&) { mirror_.reset(); });
  bag.PickUp("potion", 2, Note());
  Settle();
  EXPECT_EQ(Stored(), "[3 potion, -]");
  EXPECT_THAT(verdicts_, testing::IsEmpty());
}

}  // namespace
}  // namespace lairkeep::client
