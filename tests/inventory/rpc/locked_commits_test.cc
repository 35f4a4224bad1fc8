// Commits that lock their rows, and rewrite them by address.
#include <future>
#include "tests/inventory/rpc/store_steps.h"

namespace lairkeep::inventory {
namespace {

using Locked = StoreSteps;

TEST_F(Locked, ABatchThatWaitedForALockRewritesTheRowWhereItIsNow) {
  Given(Create("a", 1));
  Connection other(database, postgres::kPatient);
  std::future<absl::Status> waiter;
  Must(other.Transaction([&] {
    Must(other.Script("UPDATE inventory.inventories SET closed = false"));
    waiter = std::async(std::launch::async, [&] {
      return connection.Transaction(
          [&] { return StoreBatches(connection, DecidedLocked(Add("a", 1, "gem"))); });
    });
    EXPECT_TRUE(Eventually([&] {
      return Sql(database,
                 "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND "
                 "wait_event_type = 'Lock'") == "1";
    }));
    return absl::OkStatus();
  }));
  Must(waiter.get());
  EXPECT_EQ(Bag(), "[1 gem]");
}

TEST_F(Locked, ABatchStoresNothingIfARowIsNotAtItsAddress) {
  Given(Create("a", 1) + Create("b", 1));
  const absl::Status status = connection.Transaction([&] {
    Batches& batch = DecidedLocked(Add("a", 1, "gem") + Add("b", 1, "gem"));
    Must(connection.Script("UPDATE inventory.inventories SET closed = false WHERE id = 'b'"));
    return StoreBatches(connection, batch);
  });
  EXPECT_EQ(Verdict(status), "INTERNAL DATABASE_FAULT");
  EXPECT_EQ(Bag() + Count("history"), "[-]2");
}

TEST_F(Locked, ABatchRestoresItsRealmsRow) {
  Given(Create("a", 1) + Create("b", 1));
  Sql(database, "DELETE FROM inventory.realms");
  Must(connection.Transaction(
      [&] { return StoreBatches(connection, DecidedLocked(Add("a", 1, "gem") + Add("b", 1, "gem"))); }));
  EXPECT_EQ(Bag() + Count("history") + Count("realms"), "[1 gem]41");
}

TEST_F(Locked, EachAnswerOfABatchShowsItsInventoriesAsItLeftThem) {
  Given(Create("a", 1) + Create("b", 1));
  Batch& batch = DecidedLocked(Add("a", 1, "gem"), Add("b", 5, "gem") + Add("a", 1, "gem"),
                               Add("a", 1, "gem"), Remove("a", 9, "gem"))
                     .front();
  std::vector<std::string> shown;
  for (const auto& answer : TakeAnswers(batch)) {
    shown.push_back(Verdict(answer));
    if (!answer.ok()) continue;
    for (const v1::Inventory& inventory : answer->response.inventories())
      absl::StrAppend(&shown.back(), " ", inventory.inventory_id(), CountHeld(inventory, "gem"));
  }
  EXPECT_THAT(shown, ElementsAre("OK a1", "OK b5 a2", "OK a3", "FAILED_PRECONDITION NOT_ENOUGH_ITEMS"));
}

TEST_F(Locked, F_D11_ACreationThatWasOvertakenByItsTwinAndAnErasureIsDecidedAgain) {
  const std::string creation = "request_id: 'r'" + Create("a", 1, "owner_id: 'ann'");
  const absl::Status status = connection.Transaction([&] {
    Batches& late = DecidedLocked(creation);
    Given(creation);
    Must(one.Call(&Stub::EraseOwner, "owner_id: 'ann'"));
    return StoreBatches(connection, late);
  });
  EXPECT_EQ(Verdict(status), "ABORTED DATABASE_CONTENTION");
}

}  // namespace
}  // namespace lairkeep::inventory
