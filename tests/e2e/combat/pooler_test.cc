// Both services through a real PgBouncer in transaction mode, as a role that is no superuser.
#include <unistd.h>

#include <thread>

#include "absl/strings/substitute.h"
#include "combat/rpc/service.h"
#include "common/base/files.h"
#include "tests/combat/arena/arena.h"
#include "tests/inventory/support/operations.h"
#include "tests/inventory/support/replica.h"
#include "tests/support/program.h"

namespace lairkeep::combat {
namespace {

using test::InventoryReplica;
using test::SettingOf;
using test::Sql;
using PooledStub = test::InventoryCaller::Stub;

// Far fewer server connections than clients, handed out in turn, so that no client keeps one.
constexpr char kPoolerSettings[] = R"([databases]
* = host=127.0.0.1 port=$0
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = $1
unix_socket_dir =
auth_type = scram-sha-256
auth_file = $2
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
$3
)";

class Pooler : public testing::Test {
 protected:
  Pooler() {
    // Only transactions bring Lairkeep's own settings through a pooler, so nothing may rest on them.
    Sql(direct_, "ALTER DATABASE " + SettingOf(direct_, "dbname") + " SET bytea_output = escape");
    Must(WriteFile(folder_ / "users",
                   absl::Substitute(R"("$0" "$1")"
                                    "\n",
                                    SettingOf(direct_, "user"), SettingOf(direct_, "password")),
                   0600));
    Must(WriteFile(folder_ / "ini",
                   absl::Substitute(kPoolerSettings, SettingOf(direct_, "port"), SettingOf(pooled_, "port"),
                                    folder_ / "users", geteuid() == 0 ? "user = nobody" : ""),
                   0600));
    pgbouncer_.emplace(std::vector<std::string>{"/usr/sbin/pgbouncer", folder_ / "ini"});
    pgbouncer_->AwaitLine("process up");
    Command("migrate");
  }

  std::string Command(const std::string& name) {
    const test::Finished run =
        test::RunProgram({"lairkeep", name, "--database-url", pooled_.connection_string()});
    EXPECT_EQ(run.exit_code, 0) << run.output;
    return run.output;
  }

  static void Transact(InventoryReplica& replica, const std::string& transaction) {
    Must(replica.Call(&PooledStub::Transact, transaction));
  }

  void TradeWhileWatching(InventoryReplica& deaf, InventoryReplica& hearing) {
    const auto polled = deaf.Watch("inventory_id: 'bank'");
    const auto hinted = hearing.Watch("inventory_id: 'bank'");
    for (auto* watcher : {polled.get(), hinted.get()}) ASSERT_EQ(watcher->Next().value().version(), 1);
    {
      std::vector<std::jthread> traders(4);
      for (int trader = 0; trader < 4; ++trader) {
        traders[trader] = std::jthread([&, trader] {
          // Each request is sent by two of them, to two replicas.
          for (int i = 0; i < 10; ++i) {
            EXPECT_EQ(
                Verdict((trader % 2 == 0 ? deaf : hearing)
                            .Call(&PooledStub::Transact,
                                  absl::StrCat("request_id: '", trader / 2, "-", i, "'",
                                               test::Transfer("bank", "ann-bag", test::Some(1, "gold"))))),
                "OK");
          }
        });
      }
    }
    for (auto* watcher : {polled.get(), hinted.get()}) {
      for (int version = 2; version <= 21; ++version)
        ASSERT_EQ(watcher->Next().value().change().version(), version);
    }
  }

  void WinAFight(const Settings& settings) {
    CombatReplica combat(Must(StartCombat({}, pooled_, settings)));
    Must(combat.PutBoss(BossText(kDummy)));
    Must(combat.CreateEncounter(kAnnFights));
    Persist([&] { return combat.SubmitInputs("request_id: 'kill'" + Damage("boss", kDummyHealth)); });
    EXPECT_TRUE(Eventually([&] { return Sql(pooled_, "SELECT count(*) FROM combat.deliveries") == "0"; }));
    EXPECT_EQ(Count(combat.AllEvents(), v1::EVENT_KIND_ENDED), 1);
  }

  const test::Scratch folder_;
  const postgres::Database direct_ = Must(postgres::Database::Parse(test::NewOwnDatabaseUrl()));
  const postgres::Database pooled_ = test::ThroughPort(direct_, test::FreePort());
  std::optional<test::Program> pgbouncer_;
};

TEST_F(Pooler, BothServicesWorkThroughIt) {
  EXPECT_THAT(Command("migrate"), testing::HasSubstr("already at"));
  InventoryReplica deaf(pooled_, {.feed = {.heartbeat = absl::Hours(1)}});
  // It polls so rarely that only hints can bring it the other replica's changes.
  InventoryReplica hearing(
      pooled_, {.feed = {.heartbeat = absl::Hours(1), .poll = absl::Hours(100), .listen_database = direct_}});
  Transact(deaf, test::Create("bank", 1) + test::Add("bank", 50, "gold"));
  Must(deaf.Call(&PooledStub::CreateInventory, "inventory_id: 'ann-bag' owner_id: 'ann'"));
  ASSERT_TRUE(Eventually([&] {
    return Sql(direct_,
               "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND state = 'idle' "
               "AND query LIKE 'LISTEN%'") == "1";
  }));
  TradeWhileWatching(deaf, hearing);

  Settings settings{.max_wait = absl::Minutes(1)};
  settings.inventory.address = deaf.address();
  WinAFight(settings);
  EXPECT_EQ(hearing.Get("ann-bag").stacks(0).quantity(), 120);
  EXPECT_THAT(Command("audit"), testing::HasSubstr("40 ends of transfers: no faults"));

  Must(hearing.Call(&PooledStub::EraseOwner, "owner_id: 'ann'"));
  EXPECT_EQ(Sql(pooled_, "SELECT string_agg(DISTINCT inventory_id, ' ') FROM inventory.history"), "bank");
  postgres::Connection connection(pooled_.Serving("inventory"));
  Must(inventory::PruneOnce(connection,
                            {.history = absl::ZeroDuration(), .request_ids = absl::ZeroDuration()}));
  EXPECT_EQ(Sql(pooled_, "SELECT count(*) FROM inventory.history"), "0");
  Command("audit");

  // Nothing is left on the server's connections for the pooler's other clients to meet.
  for (int i = 0; i < 6; ++i) {
    EXPECT_EQ(Sql(pooled_,
                  "SELECT (SELECT count(*) FROM pg_prepared_statements) + (SELECT count(*) FROM pg_settings"
                  " WHERE source = 'session' AND name NOT IN ('application_name', 'client_encoding'))"),
              "0");
  }
}

// Like some hosts' proxies, PgBouncer invents the process id that it gives a client.
TEST_F(Pooler, F_Deploying_ADirectUrlIsTrustedWhateverItLooksLike) {
  const auto listen = [](const postgres::Database& database) {
    return postgres::Connection(database).AwaitNotifications("changes", absl::ZeroDuration()).status().code();
  };
  EXPECT_EQ(listen(pooled_), absl::StatusCode::kUnimplemented);
  EXPECT_EQ(listen(pooled_.WithoutPooler()), absl::StatusCode::kOk);
}

}  // namespace
}  // namespace lairkeep::combat
