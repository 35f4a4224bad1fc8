// Commits that decide without a lock, and what makes their store give up.
#include "inventory/store/unlocked_commits.h"
#include "tests/inventory/rpc/store_steps.h"
#include "tests/support/operator.h"

namespace lairkeep::inventory {
namespace {

using Unlocked = StoreSteps;

// A refusal and a reply that changes nothing rest on the row as much as a change does.
TEST_F(Unlocked, NothingThatWasDecidedFromAStaleRowIsStored) {
  const std::vector<std::function<void(const std::string&)>> meanwhile = {
      [&](const std::string& id) { Given(Add(id, 5, "gem")); },
      [&](const std::string& id) {
        Sql(database, "UPDATE inventory.inventories SET closed = true WHERE id = '" + id + "'");
      },
      [&](const std::string& id) {
        Sql(database,
            "UPDATE inventory.inventories SET changed_micros = changed_micros + 1 WHERE id = '" + id + "'");
      },
      [&](const std::string& id) { Must(one.Call(&Stub::EraseOwner, "owner_id: '" + id + "'")); },
      [&](const std::string& id) {
        Must(one.Call(&Stub::EraseOwner, "owner_id: '" + id + "'"));
        Given(Create(id, 1));
      }};
  Given(Create("a", 1));
  int count = 0;
  for (const auto& change : meanwhile) {
    for (int kind = 0; kind < 4; ++kind) {
      const std::string id = absl::StrCat("bag", ++count);
      const std::vector<std::string> requests[] = {
          {"request_id: 'late'" + Add(id, 1, "gem")},
          {"request_id: 'late'" + Remove(id, 3, "gem")},
          {Remove(id, 3, "gem")},
          {"request_id: 'late'" + Add("a", 1, "gem"), Add(id, 1, "gem")}};
      Given(Create(id, 1, OwnedBy(id)));
      Batches& stale = DecidedUnlocked(requests[kind]);
      change(id);
      EXPECT_FALSE(StoresUnlocked(stale)) << id;
    }
  }
  EXPECT_EQ(Bag() + Count("outcomes"), "[-]0");
}

TEST_F(Unlocked, AnUnlockedBatchStoresNothingAndDoesNotWaitWhileARowIsLocked) {
  Given(Create("a", 1) + Create("b", 1));
  Connection other(database, postgres::kPatient);
  Must(other.Transaction([&] {
    Must(other.Script("SELECT FROM inventory.inventories WHERE id = 'b' FOR UPDATE"));
    EXPECT_FALSE(StoresUnlocked(DecidedUnlocked({Add("a", 1, "gem"), Add("b", 1, "gem")})));
    return absl::OkStatus();
  }));
  EXPECT_EQ(Bag() + Count("history"), "[-]2");
}

// Both statements: the one for a lone write, and the one for many.
class UnlockedStore : public Unlocked, public testing::WithParamInterface<bool> {
 protected:
  Batches& DecidedGem() {
    std::vector<std::string> requests = {"request_id: 'r'" + Add("a", 1, "gem")};
    if (GetParam()) requests.push_back(Add("b", 1, "gem"));
    return DecidedUnlocked(requests);
  }
  UnlockedStore() { Given(Create("a", 1) + Create("b", 1) + Create("c", 1)); }
};
INSTANTIATE_TEST_SUITE_P(LoneAndMany, UnlockedStore, testing::Bool());

TEST_P(UnlockedStore, F_D2_CommitsDurably) {
  Must(connection.Script("SET synchronous_commit = off; BEGIN"));
  EXPECT_TRUE(StoresUnlocked(DecidedGem()));
  EXPECT_EQ(Must(connection.Script("SHOW synchronous_commit"))[0].Text(0), "on");
}

TEST_P(UnlockedStore, F_D14_StoresNothingAfterAMigrationOrARestore) {
  Sql(database, "INSERT INTO inventory.migrations VALUES (999)");
  EXPECT_FALSE(StoresUnlocked(DecidedGem()));
  Sql(database, "DELETE FROM inventory.migrations WHERE version = 999");
  Backup(database).Restore();
  EXPECT_FALSE(StoresUnlocked(DecidedGem()));
  EXPECT_EQ(Bag(), "[-]");
}

TEST_P(UnlockedStore, LosesToAnotherUseOfARequestId) {
  Given("request_id: 'r'" + Add("c", 1, "gem"));
  EXPECT_FALSE(StoresUnlocked(DecidedGem()));
  EXPECT_EQ(Bag(), "[-]");
}

TEST_P(UnlockedStore, StoresNothingOnceTheCatalogueHasChanged) {
  Must(one.Call(&Stub::PutItems, "items {item_id: 'newer' max_stack: 1}"));
  EXPECT_FALSE(StoresUnlocked(DecidedGem()));
  EXPECT_EQ(Bag(), "[-]");
}

TEST_P(UnlockedStore, StoresNothingThatWentByAWrongTime) {
  EXPECT_FALSE(StoresUnlocked(DecidedGem(), absl::Minutes(1)));
  EXPECT_FALSE(StoresUnlocked(DecidedGem(), -absl::Seconds(2)));
  EXPECT_EQ(Bag(), "[-]");
  EXPECT_TRUE(StoresUnlocked(DecidedGem(), -absl::Seconds(2), /*deciding_took=*/absl::Minutes(1)));
}

TEST_F(Unlocked, ACommitThatMustLockAnythingElseTakesAllItsLocks) {
  UnlockedCommits commits(catalogs, no_conditions, 1 << 20);
  EXPECT_TRUE(commits.Suit(connection, NewWrites({Add("a", 1, "gold"), Add("b", 1, "gold")})));
  EXPECT_FALSE(commits.Suit(
      connection, NewWrites({Add("b", 1, "gold"), "fences {key: 'ann' value: 1}" + Add("a", 1, "gold")})));
  EXPECT_FALSE(commits.Suit(connection, NewWrites({"once_key: 'k'" + Add("a", 1, "gold")})));
}

TEST_F(Unlocked, ARepeatFailsABusyGroupsStatementOnceAndIsThenLookedFor) {
  Given(Create("a", 1) + Create("b", 1));
  Given("request_id: 'r'" + Add("b", 1, "gem"));
  std::vector<std::string> group(30, Add("a", 1, "gold"));
  group.push_back("request_id: 'r'" + Add("b", 1, "gem"));
  UnlockedCommits commits(catalogs, no_conditions, 0);
  // A statement that fails spoils the transaction around it.
  const auto statement_fails = [&](bool with_a_player) {
    Batches& batches = NewBatch(group);
    if (with_a_player) batches.front().writes[0]->player.emplace().id = "ann";
    Must(connection.Script("BEGIN"));
    EXPECT_FALSE(Must(commits.Commit(connection, batches)));
    const bool failed = !connection.Script("SELECT").ok();
    Must(connection.Script(failed ? "ROLLBACK" : "COMMIT"));
    return failed;
  };
  EXPECT_FALSE(statement_fails(true));
  EXPECT_TRUE(statement_fails(false));
  EXPECT_FALSE(statement_fails(false));
  EXPECT_EQ(Bag("a") + Bag("b"), "[-][1 gem]");
}

TEST_F(Unlocked, RepeatsInABusyGroupAreReplayedAndTheRestApplied) {
  InventoryReplica replica(database, {.writer = {.workers = 1}});
  Given(Create("a", 1));
  std::vector<std::string> group;
  for (int round = 0; round < 3; ++round) {
    for (int i = 0; i < 40; ++i)
      group.push_back(absl::StrCat("request_id: 'r", group.size(), "'", Add("a", 1, "gold")));
    const auto reply = Must(replica.Call(&Stub::BatchTransact, BatchOf(group)));
    EXPECT_EQ(std::ranges::count_if(reply.results(), [](const auto& result) { return result.replayed(); }),
              40 * round);
    EXPECT_EQ(CountHeld(one.Get("a"), "gold"), std::ssize(group));
  }
}

TEST_F(Unlocked, TheCacheLendsARowOnceAndForgetsItAfterTwoTurns) {
  Given(Create("a", 1));
  RowCache cache(1 << 20);
  const auto lends_after = [&](int turns) {
    cache.Keep(DecidedUnlocked({Add("a", 1, "gem")}));
    for (int i = 0; i < turns; ++i) cache.Age();
    std::string lent;
    for (int i = 0; i < 2; ++i) {
      Batches& batches = NewBatch({Add("a", 1, "gem")});
      cache.Lend(batches);
      lent += batches.front().inventories.at("a").state.empty() ? "no " : "yes ";
    }
    return lent;
  };
  EXPECT_EQ(lends_after(1), "yes no ");
  EXPECT_EQ(lends_after(2), "no no ");
}

TEST(Gamble, IsSeldomTakenWhileItIsWastedAndAlwaysOnceItPaysAgain) {
  Gamble gamble;
  const auto taken = [&](int commits, bool wasted) {
    int count = 0;
    for (int i = 0; i < commits; ++i) {
      if (!gamble.Take()) continue;
      ++count;
      gamble.NoteOutcome(wasted);
    }
    return count;
  };
  EXPECT_EQ(taken(2'000, true), 10);
  EXPECT_GE(taken(1'100, false), 100);
  EXPECT_EQ(taken(100, false), 100);
}

TEST_F(Unlocked, ALostLoneWriteIsSettledByTheRequestId) {
  Proxy proxy(DatabasePort());
  InventoryReplica replica(ThroughPort(database, proxy.port()), {.writer = {.workers = 1}});
  Given(Create("a", 1));
  for (const Proxy::Moment moment : {Proxy::Moment::kBefore, Proxy::Moment::kAfter}) {
    // So that the worker is connected.
    Must(replica.Call(&Stub::Transact, Add("a", 1, "gem")));
    // It is not cached, so the store goes by a time that was read, and does not give up.
    const std::string id = absl::StrCat("bag", static_cast<int>(moment));
    Given(Create(id, 1));
    const std::string request = absl::StrCat("reason: 'cut here' request_id: '", id, "'", Add(id, 1, "gem"));
    proxy.CutAt("cut here", moment);
    EXPECT_EQ(Verdict(replica.Call(&Stub::Transact, request)), "UNAVAILABLE DATABASE_UNAVAILABLE");
    EXPECT_EQ(Must(replica.Call(&Stub::Transact, request)).replayed(), moment == Proxy::Moment::kAfter);
    EXPECT_EQ(Bag(id), "[1 gem]");
  }
  EXPECT_THAT(AuditFaults(), ElementsAre());
}

}  // namespace
}  // namespace lairkeep::inventory
