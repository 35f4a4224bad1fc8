// Statements are planned only once, so their plans must stay good as the tables grow.
#include "tests/inventory/rpc/store_steps.h"

namespace lairkeep::inventory {
namespace {

class Plans : public StoreSteps {
 protected:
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
      EXPECT_TRUE(
          StoresUnlocked(DecidedUnlocked({absl::StrCat("request_id: '", tag, "2'", Add(tag, 1, "gem"))})));
      Watch watch;
      watch.realm = "default";
      watch.inventory_id = tag;
      watch.sink = std::make_unique<Discard>();
      watch.version = 1;
      Must(CatchUp(connection, {&watch}, absl::Hours(1)));
      EXPECT_EQ(watch.version, 2);
      EXPECT_TRUE(StoresUnlocked(DecidedUnlocked({Add(tag, 1, "gem")})));
      EXPECT_THAT(Must(Follow(connection, {&watch})), ElementsAre());
      const auto add = [&](const std::string& id) {
        return "request_id: '" + tag + id + "'" + Add(tag, 1, "gem");
      };
      const std::string there = "realm: 'there'";
      EXPECT_TRUE(StoresUnlocked(DecidedUnlocked({add("3"), add("4")})));
      Must(StoreBatches(connection, DecidedLocked(add("5"), there + Create(tag, 1))));
      EXPECT_TRUE(StoresUnlocked(DecidedUnlocked({add("6"), there + add("6")})));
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

 private:
  struct Discard final : Sink<v1::WatchInventoryResponse> {
    bool HasRoom() override { return true; }
    void Send(v1::WatchInventoryResponse /*message*/) override {}
    void Close(v1::WatchInventoryResponse /*last*/, const absl::Status& /*status*/) override {}
  };

  // Those that have a second index.
  const Table tables_[4] = {{"owners", {{"account_id", Table::Type::kText}}},
                            {"instances", {{"inventory_id", Table::Type::kText}}},
                            {"links", {{"inventory_id", Table::Type::kText}}},
                            {"offers", {{"from_order", Table::Type::kText}}}};
};

TEST_F(Plans, MadeOnNewTablesStayGood) { GrowAndExpectTheSamePlans(); }

TEST_F(Plans, MadeOnTablesKnownToBeEmptyStayGood) {
  Sql(database, "VACUUM ANALYZE");
  GrowAndExpectTheSamePlans();
}

TEST_F(Plans, MadeWhenEachRealmHadOneRowStayGood) {
  for (int i = 0; i < 50; ++i) Given(absl::StrCat("realm: 'r", i, "' request_id: 'r'", Create("a", 1)));
  Sql(database, "VACUUM ANALYZE");
  GrowAndExpectTheSamePlans();
}

}  // namespace
}  // namespace lairkeep::inventory
