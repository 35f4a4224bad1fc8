// What speed rests on: a lone write that reads without a lock, rows rewritten by address, and plans that are
// made only once.
#include <future>

#include "inventory/rpc/requests.h"
#include "inventory/store/batch_sql.h"
#include "inventory/store/lone_sql.h"
#include "inventory/store/row_cache.h"
#include "inventory/store/store_sql.h"
#include "tests/inventory/rpc/cluster.h"
#include "tests/support/operator.h"

namespace lairkeep::inventory {
namespace {

// Takes one write through the store's steps by hand, so that a test can act between them.
class FastPaths : public Cluster {
 protected:
  FastPaths() {
    NeedDirectConnection(database, "every write takes the locks and is planned anew");
    Must(connection.CheckWritable());
  }

  Batches& NewBatch(const std::vector<std::string>& transactions) {
    Writes& writes = writes_.emplace_back();
    for (const std::string& transaction : transactions) {
      const auto request = Parse<v1::TransactRequest>(transaction);
      Write& write = *writes.emplace_back(Must(ToWrite(request)));
      write.realm = request.realm().empty() ? "default" : request.realm();
      write.Prepare();
    }
    return batches_.emplace_back(BatchesOf(writes));
  }

  Batch& DecidedAlone(const std::string& transaction) {
    Batch& batch = NewBatch({transaction}).front();
    EXPECT_TRUE(Must(LoadLone(connection, batch)));
    Must(Decide(*catalog_, no_conditions_, batch));
    return batch;
  }

  template <typename... Texts>
  Batches& DecidedLocked(const Texts&... transactions) {
    return Decided(NewBatch({transactions...}));
  }

  // From the rows that the last StoreAndKeep() left.
  Batches& DecidedCached(const std::vector<std::string>& transactions) {
    Batches& batches = NewBatch(transactions);
    EXPECT_TRUE(cache_.Lend(batches));
    return Decided(batches);
  }

  void StoreAndKeep(Batches& batches) {
    Must(StoreBatches(connection, batches));
    cache_.Keep(batches);
  }

  Batches& Decided(Batches& batches) {
    Must(LoadBatches(connection, batches));
    for (Batch& batch : batches) Must(Decide(*catalog_, no_conditions_, batch));
    return batches;
  }

  // Runs every statement that a write or a watch needs. Gives how many rows and index entries they went
  // through.
  int RowsVisited(const std::string& tag) {
    int visited = 0;
    const auto so_far = [&] {
      return Must(
                 connection.Script("SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class"
                                   " WHERE relnamespace = 'inventory'::regnamespace"))[0]
          .Int(0);
    };
    Must(connection.Transaction([&] {
      const int64_t before = so_far();
      Must(StoreBatches(connection, DecidedLocked(absl::StrCat("request_id: '", tag, "'", Create(tag, 1),
                                                               Add(tag, 1, "gem")))));
      EXPECT_TRUE(Must(
          StoreLone(connection, DecidedAlone(absl::StrCat("request_id: '", tag, "2'", Add(tag, 1, "gem"))))));
      Watch watch;
      watch.realm = "default";
      watch.inventory_id = tag;
      watch.sink = std::make_unique<Discard>();
      watch.version = 1;
      Must(CatchUp(connection, {&watch}, absl::Hours(1)));
      EXPECT_EQ(watch.version, 2);
      EXPECT_TRUE(Must(StoreLone(connection, DecidedAlone(Add(tag, 1, "gem")))));
      EXPECT_THAT(Must(Follow(connection, {&watch})), ElementsAre());
      StoreAndKeep(DecidedLocked(Add(tag, 1, "gem")));
      Must(StoreBatches(connection, DecidedCached({Add(tag, 1, "gem")})));
      const std::string here = "request_id: '" + tag + "3'" + Add(tag, 1, "gem"), there = "realm: 'there'";
      StoreAndKeep(DecidedLocked(here, there + Create(tag, 1)));
      Must(StoreBatches(connection, DecidedCached({Add(tag, 1, "gem"), there + Add(tag, 1, "gem")})));
      Array keys = Array::OfText();
      keys.Add(tag);
      for (const Table& table : tables_) {
        Must(table.Lock(connection, "default", keys));
        Must(table.Remove(connection, "default", keys));
      }
      visited = static_cast<int>(so_far() - before);
      return absl::OkStatus();
    }));
    return visited;
  }

  void GrowAndExpectTheSamePlans() {
    RowsVisited("first");
    Sql(database, R"sql(
      INSERT INTO inventory.realms SELECT 'a' || n FROM generate_series(1, 2000) n;
      INSERT INTO inventory.inventories SELECT 'default', n, n, 1, 1, 1, 0, false, false, '' FROM generate_series(1, 2000) n;
      INSERT INTO inventory.history SELECT 'default', n, 1, 1, 0, '' FROM generate_series(1, 2000) n;
      INSERT INTO inventory.outcomes SELECT 'default', n, 0, 1, '' FROM generate_series(1, 2000) n;
      INSERT INTO inventory.owners SELECT 'default', n, n FROM generate_series(1, 2000) n;
      INSERT INTO inventory.instances SELECT 'default', n, n FROM generate_series(1, 2000) n;
      INSERT INTO inventory.links SELECT 'default', n, n, 2, 0 FROM generate_series(1, 2000) n;
      INSERT INTO inventory.offers SELECT 'default', n, n, n, n, 0, 0, '' FROM generate_series(1, 2000) n)sql");
    const int visited = RowsVisited("second");
    EXPECT_GT(visited, 0);
    EXPECT_LT(visited, 100);
    EXPECT_EQ(Must(connection.Script("SELECT sum(custom_plans) FROM pg_prepared_statements"))[0].Text(0),
              "0");
  }

  Connection connection{database.Serving("inventory"), postgres::kPatient, postgres::Planning::kOnce};
  RowCache cache_{1 << 20};

 private:
  struct Discard final : Sink<v1::WatchInventoryResponse> {
    bool HasRoom() override { return true; }
    void Send(v1::WatchInventoryResponse /*message*/) override {}
    void Close(v1::WatchInventoryResponse /*last*/, const absl::Status& /*status*/) override {}
  };

  const std::shared_ptr<const Catalog> catalog_ = Must(CatalogCache().Refresh(connection));
  const CustomConditions no_conditions_;
  // Those that have a second index.
  const Table tables_[4] = {{"owners", {{"account_id", Table::Type::kText}}},
                            {"instances", {{"inventory_id", Table::Type::kText}}},
                            {"links", {{"inventory_id", Table::Type::kText}}},
                            {"offers", {{"from_order", Table::Type::kText}}}};
  std::deque<Writes> writes_;
  std::deque<Batches> batches_;
};

TEST_F(FastPaths, PlansMadeOnNewTablesStayGood) { GrowAndExpectTheSamePlans(); }

TEST_F(FastPaths, PlansMadeOnTablesKnownToBeEmptyStayGood) {
  Sql(database, "VACUUM ANALYZE");
  GrowAndExpectTheSamePlans();
}

TEST_F(FastPaths, PlansMadeWhenEachRealmHadOneRowStayGood) {
  for (int i = 0; i < 50; ++i) Given(absl::StrCat("realm: 'r", i, "' request_id: 'r'", Create("a", 1)));
  Sql(database, "VACUUM ANALYZE");
  GrowAndExpectTheSamePlans();
}

TEST_F(FastPaths, ABatchThatWaitedForALockRewritesTheRowWhereItIsNow) {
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

TEST_F(FastPaths, ABatchStoresNothingIfARowIsNotAtItsAddress) {
  Given(Create("a", 1) + Create("b", 1));
  const absl::Status status = connection.Transaction([&] {
    Batches& batch = DecidedLocked(Add("a", 1, "gem") + Add("b", 1, "gem"));
    Must(connection.Script("UPDATE inventory.inventories SET closed = false WHERE id = 'b'"));
    return StoreBatches(connection, batch);
  });
  EXPECT_EQ(Verdict(status), "INTERNAL DATABASE_FAULT");
  EXPECT_EQ(Bag() + Count("history"), "[-]2");
}

// A refusal and a reply that changes nothing rest on the cached row as much as a change does.
TEST_F(FastPaths, NothingThatWasDecidedFromAStaleCachedRowIsStored) {
  const std::vector<std::function<void(const std::string&)>> meanwhile = {
      [&](const std::string& id) { Given(Add(id, 5, "gem")); },
      [&](const std::string& id) {
        Sql(database, "UPDATE inventory.inventories SET closed = true WHERE id = '" + id + "'");
      },
      [&](const std::string& id) { Must(one.Call(&Stub::EraseOwner, "owner_id: '" + id + "'")); }};
  int count = 0;
  for (const auto& change : meanwhile) {
    for (int kind = 0; kind < 3; ++kind) {
      const std::string id = absl::StrCat("bag", ++count);
      const std::string requests[] = {"request_id: 'late'" + Add(id, 1, "gem"),
                                      "request_id: 'late'" + Remove(id, 3, "gem"), Remove(id, 3, "gem")};
      Must(connection.Transaction([&] {
        StoreAndKeep(DecidedLocked(Create(id, 1, OwnedBy(id))));
        return absl::OkStatus();
      }));
      change(id);
      const auto store = [&] { return StoreBatches(connection, DecidedCached({requests[kind]})); };
      EXPECT_EQ(Verdict(connection.Transaction(store)), "ABORTED DATABASE_CONTENTION") << id;
    }
  }
  EXPECT_EQ(Count("outcomes"), "0");
}

TEST_F(FastPaths, ACommitThatMustLockAnythingGetsNoCachedRow) {
  Given(Create("a", 1, OwnedBy("ann")) + Create("b", 1));
  const auto lends = [&](const std::vector<std::string>& transactions) {
    Must(connection.Transaction([&] {
      StoreAndKeep(DecidedLocked(Add("a", 1, "gold")));
      return absl::OkStatus();
    }));
    Batches& batches = NewBatch(transactions);
    const bool lent = cache_.Lend(batches);
    EXPECT_EQ(batches.front().inventories.at("a").cached, lent);
    return lent;
  };
  EXPECT_TRUE(lends({Add("a", 1, "gold")}));
  EXPECT_FALSE(lends({Add("a", 1, "gold"), Add("b", 1, "gold")}));
  EXPECT_FALSE(lends({"fences {key: 'ann' value: 1}" + Add("a", 1, "gold")}));
}

TEST_F(FastPaths, ABatchRestoresItsRealmsRow) {
  Given(Create("a", 1) + Create("b", 1));
  Sql(database, "DELETE FROM inventory.realms");
  Given(Add("a", 1, "gem") + Add("b", 1, "gem"));
  EXPECT_EQ(Bag() + Count("history"), "[1 gem]4");
}

TEST_F(FastPaths, EachAnswerOfABatchShowsItsInventoriesAsItLeftThem) {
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

TEST_F(FastPaths, ALoneWriteStoresNothingOnceItsInventoryHasChanged) {
  Given(Create("a", 1));
  Batch& stale = DecidedAlone("request_id: 'r'" + Add("a", 1, "gem"));
  Given(Add("a", 5, "gem"));
  EXPECT_FALSE(Must(StoreLone(connection, stale)));
  EXPECT_EQ(Bag() + Count("history") + Count("outcomes"), "[5 gem]20");
}

TEST_F(FastPaths, ALoneWriteDoesNotReachAnErasedInventoryOrItsSuccessor) {
  Given(Create("a", 1, "owner_id: 'ann'"));
  Batch& stale = DecidedAlone(Add("a", 1, "gem"));
  Sql(database, "UPDATE inventory.inventories SET closed = true");
  EXPECT_FALSE(Must(StoreLone(connection, stale)));
  Must(one.Call(&Stub::EraseOwner, "owner_id: 'ann'"));
  Given(Create("a", 1));
  EXPECT_FALSE(Must(StoreLone(connection, stale)));
  EXPECT_EQ(Bag(), "[-]");
}

TEST_F(FastPaths, F_D14_ALoneWriteThatWasDecidedBeforeAMigrationOrARestoreStoresNothing) {
  Given(Create("a", 1));
  Batch& stale = DecidedAlone(Add("a", 1, "gem"));
  Sql(database, "INSERT INTO inventory.migrations VALUES (999)");
  EXPECT_FALSE(Must(StoreLone(connection, stale)));
  Sql(database, "DELETE FROM inventory.migrations WHERE version = 999");
  Backup(database).Restore();
  EXPECT_FALSE(Must(StoreLone(connection, stale)));
  EXPECT_EQ(Bag(), "[-]");
}

TEST_F(FastPaths, F_D14_ABatchThatChecksTheGuardItselfCommitsDurablyAndNoticesAMigrationOrARestore) {
  Given(Create("a", 1));
  Must(connection.Script("SET synchronous_commit = off"));
  const auto commit_level_if_loaded = [&] {
    std::string level;
    Must(connection.TransactionCheckedByBody([&] {
      Batches& batches = NewBatch({Add("a", 1, "gem")});
      if (!Must(LoadBatches(connection, batches, /*check_guard=*/true))) return absl::OkStatus();
      EXPECT_EQ(absl::StrCat(batches.front().now_micros),
                Must(connection.Script("SELECT (extract(epoch FROM now()) * 1000000)::bigint"))[0].Text(0));
      level = Must(connection.Script("SHOW synchronous_commit"))[0].Text(0);
      return absl::OkStatus();
    }));
    return level;
  };
  EXPECT_EQ(commit_level_if_loaded(), "on");
  Sql(database, "INSERT INTO inventory.migrations VALUES (999)");
  EXPECT_EQ(commit_level_if_loaded(), "");
  Sql(database, "DELETE FROM inventory.migrations WHERE version = 999");
  EXPECT_EQ(commit_level_if_loaded(), "on");
  Backup(database).Restore();
  EXPECT_EQ(commit_level_if_loaded(), "");
}

TEST_F(FastPaths, F_D2_ALoneWriteCommitsDurably) {
  Given(Create("a", 1));
  Must(connection.Script("SET synchronous_commit = off; BEGIN"));
  EXPECT_TRUE(Must(StoreLone(connection, DecidedAlone(Add("a", 1, "gem")))));
  EXPECT_EQ(Must(connection.Script("SHOW synchronous_commit"))[0].Text(0), "on");
}

TEST_F(FastPaths, F_D11_ACreationThatWasOvertakenByItsTwinAndAnErasureIsDecidedAgain) {
  const std::string creation = "request_id: 'r'" + Create("a", 1, "owner_id: 'ann'");
  const absl::Status status = connection.Transaction([&] {
    Batches& late = DecidedLocked(creation);
    Given(creation);
    Must(one.Call(&Stub::EraseOwner, "owner_id: 'ann'"));
    return StoreBatches(connection, late);
  });
  EXPECT_EQ(Verdict(status), "ABORTED DATABASE_CONTENTION");
}

TEST_F(FastPaths, ALoneWriteLosesToAnotherUseOfItsRequestId) {
  Given(Create("a", 1) + Create("b", 1));
  Batch& second = DecidedAlone("request_id: 'r'" + Add("a", 1, "gem"));
  Given("request_id: 'r'" + Add("b", 1, "gem"));
  EXPECT_EQ(Verdict(StoreLone(connection, second)), "ABORTED DATABASE_CONTENTION");
  EXPECT_EQ(Bag(), "[-]");
}

TEST_F(FastPaths, ALostLoneWriteIsSettledByTheRequestId) {
  Proxy proxy(DatabasePort());
  InventoryReplica replica(ThroughPort(database, proxy.port()));
  Given(Create("a", 1));
  for (const Proxy::Moment moment : {Proxy::Moment::kBefore, Proxy::Moment::kAfter}) {
    // So that the worker is connected.
    Must(replica.Call(&Stub::Transact, Add("a", 1, "gem")));
    const std::string request =
        absl::StrCat("reason: 'cut here' request_id: '", static_cast<int>(moment), "'", Add("a", 1, "gem"));
    proxy.CutAt("cut here", moment);
    EXPECT_EQ(Verdict(replica.Call(&Stub::Transact, request)), "UNAVAILABLE DATABASE_UNAVAILABLE");
    EXPECT_EQ(Must(replica.Call(&Stub::Transact, request)).replayed(), moment == Proxy::Moment::kAfter);
  }
  EXPECT_EQ(Bag(), "[4 gem]");
  EXPECT_THAT(AuditFaults(), ElementsAre());
}

}  // namespace
}  // namespace lairkeep::inventory
