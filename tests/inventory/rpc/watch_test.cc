#include "tests/inventory/rpc/cluster.h"

namespace lairkeep::inventory {
namespace {

TEST_F(Cluster, I17_AWatchResumesWithExactlyWhatAnotherReplicaWrote) {
  for (const bool hints : {false, true}) {
    if (hints) NeedNoPooler(database, "no hint arrives");
    Proxy hint_path(DatabasePort());
    if (!hints) hint_path.Set(Proxy::Mode::kRefuse);
    // With hints, a poll so rare that only they can bring the last change.
    InventoryReplica replica(database,
                             {.feed = {.poll = hints ? absl::Hours(100) : absl::Milliseconds(400),
                                       .listen_database = ThroughPort(database, hint_path.port())}});
    const std::string id = hints ? "a" : "b";
    Given(Create(id, 1));
    auto watcher = replica.Watch("inventory_id: '" + id + "'");
    EXPECT_EQ(Next(*watcher), "SNAPSHOT 1");
    for (int i = 0; i < 2; ++i) Must(replica.Call(&Stub::Transact, Add(id, 1, "gold")));
    for (const char* expected : {"CHANGE 2", "CHANGE 3"}) EXPECT_EQ(Next(*watcher), expected);
    watcher.reset();

    for (int i = 0; i < 3; ++i) Given(Add(id, 1, "gold"));
    watcher = replica.Watch("inventory_id: '" + id + "' after_version: 3");
    for (const char* expected : {"CHANGE 4", "CHANGE 5", "CHANGE 6"}) EXPECT_EQ(Next(*watcher), expected);
    ASSERT_TRUE(Eventually([&] {
      return !hints || Sql(database,
                           "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND "
                           "state = 'idle' AND query LIKE 'LISTEN%'") == "3";
    }));
    Given(Add(id, 1, "gold"));
    EXPECT_EQ(Next(*watcher), "CHANGE 7");
  }
}

TEST_F(Cluster, I18_AtTheEdgeOfPrunedHistoryComeTheChangesOrASnapshot) {
  Given(Create("a", 1));
  for (int i = 0; i < 2; ++i) Given(Add("a", 1, "gold"));
  PruneAll();
  const auto first_after = [&](int64_t version) {
    return Next(*two.Watch(absl::StrCat("inventory_id: 'a' after_version: ", version)));
  };
  const auto gap_after = [&](int64_t version) {
    return Must(two.Call(&Stub::ListChanges, absl::StrCat("inventory_id: 'a' after_version: ", version)))
        .gap();
  };
  EXPECT_EQ(first_after(2), "SNAPSHOT 3");
  EXPECT_EQ(std::tuple(gap_after(2), gap_after(3)), std::tuple(true, false));
  for (int i = 0; i < 2; ++i) Given(Add("a", 1, "gold"));
  EXPECT_EQ(first_after(2), "SNAPSHOT 5");
  EXPECT_EQ(first_after(3), "CHANGE 4");
  EXPECT_EQ(first_after(6), "SNAPSHOT 5");
  EXPECT_EQ(first_after(INT64_MAX), "SNAPSHOT 5");
  EXPECT_EQ(std::tuple(gap_after(2), gap_after(3), gap_after(6)), std::tuple(true, false, true));
}

TEST_F(Cluster, OneSnapshotBridgesAGap) {
  InventoryReplica replica(database,
                           {.feed = {.heartbeat = absl::Milliseconds(1), .poll = absl::Milliseconds(100)}});
  Given(Create("a", 1));
  Given(Add("a", 1, "gold"));
  PruneAll();
  for (int i = 0; i < 3; ++i) Given(Add("a", 1, "gold"));
  const auto watcher = replica.Watch("inventory_id: 'a' after_version: 1");
  EXPECT_EQ(Next(*watcher), "SNAPSHOT 5");
  EXPECT_EQ(watcher->Next().value_or(v1::WatchInventoryResponse()).kind(), v1::WATCH_KIND_HEARTBEAT);
}

TEST_F(Cluster, AWatchUnderWayGetsBurstsLargeChangesAndTheDeletionWithoutAPoll) {
  InventoryReplica replica(database, {.feed = {.poll = absl::Hours(100)}});
  Given(Create("a", 1000));
  const auto watcher = replica.Watch("inventory_id: 'a'");
  EXPECT_EQ(Next(*watcher), "SNAPSHOT 1");
  int version = 1;
  for (const int burst : {1, 7, 8, 9, 300}) {
    Must(replica.Call(&Stub::BatchTransact, BatchOf(std::vector(burst, Add("a", 1, "gold")))));
    for (int i = 0; i < burst; ++i) ASSERT_EQ(Next(*watcher), absl::StrCat("CHANGE ", ++version));
  }
  Must(replica.Call(&Stub::Transact, Add("a", 900, "sword")));
  EXPECT_EQ(Next(*watcher), absl::StrCat("CHANGE ", ++version));
  Must(replica.Call(&Stub::DeleteInventory, "inventory_id: 'a'"));
  EXPECT_EQ(Next(*watcher), absl::StrCat("CHANGE ", ++version));
  EXPECT_EQ(Next(*watcher), absl::StrCat("CLOSING ", version, " INVENTORY_DELETED"));
}

TEST_F(Cluster, AWatchDoesNotGoOnIntoALaterInventoryWithTheSameId) {
  InventoryReplica replica(database, {.feed = {.poll = absl::Hours(100)}});
  Given(Create("a", 1));
  const auto watcher = replica.Watch("inventory_id: 'a'");
  EXPECT_EQ(Next(*watcher), "SNAPSHOT 1");
  // As if it had been erased and made anew unnoticed.
  Sql(database,
      "UPDATE inventory.inventories SET created_micros = created_micros + 1, changed_micros = changed_micros "
      "+ 1");
  Must(replica.Call(&Stub::Transact, Add("a", 1, "gem")));
  EXPECT_EQ(Next(*watcher), "CLOSING 1 INVENTORY_DELETED");
}

TEST_F(Cluster, AnIdleWatchGetsHeartbeats) {
  InventoryReplica replica(database,
                           {.feed = {.heartbeat = absl::Milliseconds(1), .poll = absl::Milliseconds(100)}});
  Given(Create("a", 1));
  const auto watcher = replica.Watch("inventory_id: 'a' after_version: 1");
  for (int i = 0; i < 3; ++i)
    EXPECT_EQ(watcher->Next()->ShortDebugString(), "kind: WATCH_KIND_HEARTBEAT version: 1");
}

TEST_F(Cluster, EveryStreamThatTheServerEndsSaysWhyInAMessage) {
  EXPECT_EQ(Next(*one.Watch("inventory_id: ''")), "CLOSING 0 INVALID_FIELD");
  EXPECT_EQ(Next(*one.Watch("inventory_id: 'a'")), "CLOSING 0 INVENTORY_NOT_FOUND");
  Given(Create("a", 1) + Add("a", 1, "gem") + Create("b", 1));
  const auto deleted = two.Watch("inventory_id: 'a'"), stopped = two.Watch("inventory_id: 'b'");
  EXPECT_EQ(Next(*deleted), "SNAPSHOT 1");
  EXPECT_EQ(Next(*stopped), "SNAPSHOT 1");
  Given(Op("DELETE", "a", kDestroy));
  EXPECT_EQ(Next(*deleted), "CHANGE 2");
  EXPECT_EQ(Next(*deleted), "CLOSING 2 INVENTORY_DELETED");
  EXPECT_EQ(Verdict(deleted->Finish()), "NOT_FOUND INVENTORY_DELETED");
  two.Stop();
  EXPECT_EQ(Next(*stopped), "CLOSING 1 SHUTTING_DOWN");
  EXPECT_EQ(Verdict(stopped->Finish()), "UNAVAILABLE SHUTTING_DOWN");
}

TEST_F(Cluster, WatchesBeyondTheLimitAreRefusedUntilOneEnds) {
  InventoryReplica replica(database, {.feed = {.max_watches = 1}});
  Given(Create("a", 1));
  auto first = replica.Watch("inventory_id: 'a'");
  EXPECT_EQ(Next(*first), "SNAPSHOT 1");
  EXPECT_EQ(Next(*replica.Watch("inventory_id: 'a'")), "CLOSING 0 OVERLOADED");
  first.reset();
  EXPECT_TRUE(Eventually([&] { return Next(*replica.Watch("inventory_id: 'a'")) == "SNAPSHOT 1"; }));
}

// That its changes were pruned from under it proves that the server was not holding them in memory.
TEST_F(Cluster, AReaderThatStallsDelaysNobodyAndIsNotBufferedFor) {
  Given(Create("a", 90) + Add("a", 90, "sword"));
  InventoryCaller own_connection(one.address());
  const auto stalled = own_connection.Watch("inventory_id: 'a' after_version: 1"),
             eager = one.Watch("inventory_id: 'a' after_version: 1");
  constexpr int kLast = 120;
  for (int version = 2; version <= kLast; ++version) {
    const std::string text = absl::StrCat(version, std::string(2000, 'x'));
    Given("omit_inventory: true" +
          Op("SET_ATTRIBUTES", "a",
             Some(90, "sword") + "any_attributes: true" + Pair("set_attributes", "k", text)));
    ASSERT_EQ(Next(*eager), absl::StrCat("CHANGE ", version));
  }
  PruneAll();
  int version = 2;
  std::string message;
  while ((message = Next(*stalled)) == absl::StrCat("CHANGE ", version) && version < kLast) ++version;
  EXPECT_EQ(message, absl::StrCat("SNAPSHOT ", kLast));
}

TEST_F(Cluster, WatchersMayComeAndGoWhileChangesFlow) {
  Given(Create("a", 1));
  AtOnce(6, [&](int i, InventoryCaller& replica) {
    for (int round = 0; round < 25; ++round) {
      const auto watcher = replica.Watch("inventory_id: 'a' after_version: 1");
      Must(replica.Call(&Stub::Transact, Add("a", 1, "gold")));
      if (i < 3) continue;
      EXPECT_EQ(Next(*watcher), "CHANGE 2");
    }
  });
  EXPECT_EQ(Bag(), "[150 gold]");
}

}  // namespace
}  // namespace lairkeep::inventory
