// The database goes back in time, its clock jumps, or a newer release takes it over.
#include <future>
#include <sstream>

#include "common/postgres/migrations.h"
#include "common/telemetry/metrics.h"
#include "inventory/rules/contents.h"
#include "inventory/rules/instants.h"
#include "tests/inventory/rpc/cluster.h"
#include "tests/support/operator.h"
#include "tools/inspect/support.h"

namespace lairkeep::inventory {
namespace {

TEST_F(Cluster, F_D4_AVersionFromBeforeARestoreMatchesNoLaterState) {
  Given(Create("a", 1) + Create("b", 1));
  const Backup backup(database);
  Given(Add("a", 1, "sword"));
  Given(Create("c", 1));
  const auto live = one.Watch("inventory_id: 'a'");
  EXPECT_EQ(Next(*live), "SNAPSHOT 2");

  backup.Restore();
  EXPECT_EQ(Next(*live), "SNAPSHOT 1");
  const int64_t version = Given(Add("a", 1, "gem")).versions(0).version();
  EXPECT_EQ(Try(Transfer("a", "b", "slot: 1 expected_version: 2")), "ABORTED VERSION_MISMATCH");
  EXPECT_EQ(Given(Create("c", 1)).versions(0).version(), version);
  EXPECT_EQ(Given(Add("a", 1, "gem")).versions(0).version(), version + 1);

  // A cursor from what was lost starts again, and one from what was kept goes on.
  EXPECT_EQ(Next(*two.Watch("inventory_id: 'a' after_version: 2")), absl::StrCat("SNAPSHOT ", version + 1));
  EXPECT_EQ(Next(*two.Watch(absl::StrCat("inventory_id: 'a' after_version: ", version - 1))),
            absl::StrCat("SNAPSHOT ", version + 1));
  EXPECT_TRUE(Must(two.Call(&Stub::ListChanges, "inventory_id: 'a' after_version: 2")).gap());
  const auto resumed = two.Watch("inventory_id: 'a' after_version: 1");
  for (InventoryCaller::Watcher* watcher : {live.get(), resumed.get()}) {
    EXPECT_EQ(Next(*watcher), absl::StrCat("CHANGE ", version));
    EXPECT_EQ(Next(*watcher), absl::StrCat("CHANGE ", version + 1));
  }
  const auto history = Must(two.Call(&Stub::ListChanges, "inventory_id: 'a' after_version: 1"));
  EXPECT_FALSE(history.gap());
  EXPECT_EQ(history.changes(0).skipped_versions(), version - 2);
  EXPECT_FALSE(Must(two.Call(&Stub::ListChanges, "inventory_id: 'c'")).gap());
  for (const char* id : {"a", "c"}) {
    std::ostringstream table;
    Must(PrintHistory({.service = {two.address()}, .inventory_id = id}, table));
    EXPECT_THAT(table.str(), testing::Not(HasSubstr("pruned")));
    EXPECT_EQ(table.str().find(absl::StrCat(version)), table.str().rfind(absl::StrCat(version)));
  }
  EXPECT_THAT(AuditFaults(), ElementsAre());
}

TEST_F(Cluster, F_D5_NoReplicaGrantsAnItemThatARestoreLost) {
  Given(Create("a", 9));
  const Backup backup(database);
  const int64_t lost = Must(one.Call(&Stub::PutItems, "items { item_id: 'lost' }")).version();
  Given(Add("a", 1, "lost"));
  backup.Restore();
  EXPECT_GT(Must(two.Call(&Stub::PutItems, "items { item_id: 'new' }")).version(), lost);
  EXPECT_EQ(Try(Add("a", 1, "lost")), "NOT_FOUND ITEM_NOT_FOUND");
  EXPECT_EQ(Try(Add("a", 1, "new")), "OK");
}

TEST_F(Cluster, F_D5_NorAfterARestoreThatNobodyNoticed) {
  Given(Create("a", 9));
  Sql(database, "CREATE TABLE inventory.earlier AS SELECT * FROM inventory.catalog");
  const int64_t lost = Must(one.Call(&Stub::PutItems, "items { item_id: 'lost' }")).version();
  Sql(database,
      "DELETE FROM inventory.items WHERE key = 'lost'; DELETE FROM inventory.catalog_puts WHERE version > 2;"
      "DELETE FROM inventory.catalog; INSERT INTO inventory.catalog SELECT * FROM inventory.earlier");
  EXPECT_EQ(Must(two.Call(&Stub::PutItems, "items { item_id: 'new' }")).version(), lost);
  EXPECT_EQ(Try(Add("a", 1, "lost")), "NOT_FOUND ITEM_NOT_FOUND");
}

TEST_F(Cluster, F_S13_AReplicaHoldsNoInventoryWhileItLoadsItems) {
  Given(Create("a", 9));
  Must(two.Call(&Stub::PutItems, "items { item_id: 'new' }"));
  Connection holder(database, postgres::kPatient);
  std::future<std::string> behind;
  Must(holder.Transaction([&] {
    Must(holder.Script("LOCK inventory.items"));
    behind = std::async(std::launch::async, [&] { return Try(Add("a", 1, "new")); });
    EXPECT_TRUE(Eventually([&] {
      return Sql(database,
                 "SELECT bool_and(backend_xid IS NULL) FROM pg_stat_activity"
                 " WHERE wait_event_type = 'Lock' AND query LIKE '%inventory.items%'") == "t";
    }));
    EXPECT_EQ(Verdict(two.Call(&Stub::Transact, Add("a", 1, "gem"))), "OK");
    return absl::OkStatus();
  }));
  EXPECT_EQ(behind.get(), "OK");
}

TEST_F(Cluster, F_S3_ADamagedItemHoldsUpNoOther) {
  Given(Create("a", 9));
  Sql(database, "UPDATE inventory.items SET item = '\\xff' WHERE key = 'gem'");
  const auto server = Must(StartInventory({}, database, {}));
  InventoryCaller fresh(server->address());
  EXPECT_EQ(Verdict(fresh.Call(&Stub::Transact, Add("a", 1, "gold"))), "OK");
  EXPECT_EQ(absl::StrCat(Must(fresh.Call(&Stub::ListItems, "")).items_size() + 1), Count("items"));
  EXPECT_EQ(Must(fresh.Call(&Stub::PutItems, "items { item_id: 'gem' }")).added(), 1);
  EXPECT_EQ(Verdict(fresh.Call(&Stub::Transact, Add("a", 1, "gem"))), "OK");
}

TEST_F(Cluster, F_D14_RunningReplicasStopWithAMigrationThatShutsThemOut) {
  Given(Create("a", 1, "owner_id: 'ann'"));
  Given(Add("a", 1, "gem"));
  Sql(database, "INSERT INTO inventory.migrations VALUES (999)");
  EXPECT_EQ(Try(Add("a", 1, "gem")), "UNAVAILABLE SCHEMA_TOO_NEW");
  EXPECT_EQ(Verdict(one.Call(&Stub::PutItems, "items { item_id: 'new' }")), "UNAVAILABLE SCHEMA_TOO_NEW");
  EXPECT_EQ(Verdict(one.Call(&Stub::EraseOwner, "owner_id: 'ann'")), "UNAVAILABLE SCHEMA_TOO_NEW");
  EXPECT_TRUE(Eventually([] { return metrics::DatabaseUp().Value() == 0; }));
  EXPECT_EQ(Bag(), "[1 gem]");
}

TEST(DatabaseClockJump, F_D9_NothingIsPrunedOrStampedByIt) {
  const postgres::Database database = Must(postgres::Database::Parse(NewOwnDatabaseUrl()));
  const DatabaseClock clock(database);
  Must(postgres::Migrate(database, "inventory"));
  InventoryReplica replica(database, {.prune_interval = absl::Milliseconds(10)});
  Connection pruner(database.Serving("inventory"));
  Must(replica.Call(&Stub::Transact, Create("a", 1) + Create("b", 1)));

  std::vector<std::string> requests;
  for (const int days : {0, 365, 0, -365, 0}) {
    clock.Shift(absl::Hours(24) * days);
    // A lone write, and one that takes locks.
    for (const std::string& operations : {Add("a", 1, "gold"), Add("a", 1, "gold") + Add("b", 1, "gold")}) {
      requests.push_back(absl::StrCat("request_id: '", requests.size(), "'", operations));
      Must(replica.Call(&Stub::Transact, requests.back()));
    }
    Must(PruneOnce(pruner, {}));
    EXPECT_NEAR(metrics::DatabaseClockOffset().Value() / 86'400, days, 0.01);
    for (const std::string& request : requests)
      EXPECT_TRUE(Must(replica.Call(&Stub::Transact, request)).replayed()) << days << " " << request;
  }
  EXPECT_EQ(Sql(database,
                "SELECT count(*) FROM inventory.history WHERE abs(at_micros / 1e6 - extract(epoch FROM "
                "now())) < 3600"),
            "17");
}

TEST(DatabaseClockJump, NothingExpiresByIt) {
  const postgres::Database database = Must(postgres::Database::Parse(NewOwnDatabaseUrl()));
  const DatabaseClock clock(database);
  Must(postgres::Migrate(database, "inventory"));
  InventoryReplica replica(database, {.sweep_interval = absl::Milliseconds(10)});
  const auto until = [](absl::Duration time) {
    return "expires_at: '" + FormatInstant(absl::Now() + time) + "'";
  };
  Must(replica.Call(&Stub::Transact, Create("a", 2) + Add("a", 2, "gem", until(absl::Hours(24)))));
  clock.Shift(absl::Hours(24 * 365));
  EXPECT_TRUE(Eventually([] { return metrics::DatabaseClockOffset().Value() > 86'400; }));
  Must(replica.Call(&Stub::Transact, Remove("a", 1, "gem") + Add("a", 1, "ore", until(absl::Seconds(3)))));
  clock.Shift(absl::ZeroDuration());
  EXPECT_TRUE(Eventually([&] { return replica.Get("a").stacks_size() < 2; }));
  EXPECT_EQ(CountHeld(replica.Get("a"), "gem"), 1);
}

TEST_F(Cluster, F_D2_AServiceDoesNotStartOnUnsafeStorageUnlessToldThatItIsSafe) {
  const ServerSetting setting(database, "fsync", "off");
  EXPECT_THAT(std::string(StartInventory({}, database, {}).status().message()), HasSubstr("--trust-storage"));
  EXPECT_EQ(Verdict(StartInventory({.trust_storage = true}, database, {})), "OK");
}

TEST_F(Cluster, F_S14_WritesThatTheDatabaseRefusesAreCounted) {
  const auto counted = [&](const char* cause, const std::string& change) {
    const double before = metrics::DatabaseFailures(cause).Value();
    Sql(AsSuperuser(database), change);
    EXPECT_EQ(Try(Create("a", 1)), "UNAVAILABLE DATABASE_UNAVAILABLE");
    return metrics::DatabaseFailures(cause).Value() > before;
  };
  const std::string limit = "ALTER DATABASE " + SettingOf(database, "dbname") + " CONNECTION LIMIT ";
  EXPECT_TRUE(counted("connect", limit + "1"));
  Sql(AsSuperuser(database), limit + "-1");
  EXPECT_TRUE(Eventually([&] { return Try(Add("a", 1, "gem")) == "NOT_FOUND INVENTORY_NOT_FOUND"; }));
  EXPECT_TRUE(counted(
      "resources",
      "CREATE FUNCTION inventory.full() RETURNS boolean LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
      "ALTER TABLE inventory.history ADD CHECK (inventory.full()) NOT VALID"));
}

}  // namespace
}  // namespace lairkeep::inventory
