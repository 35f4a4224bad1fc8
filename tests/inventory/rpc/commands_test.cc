// What the store does for any command: its locks, its tables, and the check that items are conserved.
#include <future>

#include "inventory/store/transaction_command.h"
#include "tests/inventory/rpc/cluster.h"

namespace lairkeep::inventory {
namespace {

const Table& Jars() {
  static const Table table(
      "jars",
      {{"keeper", Table::Type::kText}, {"tips", Table::Type::kBigint}, {"last", Table::Type::kBytes}});
  return table;
}

// Gives one gold to whoever keeps a jar, and counts it in the jar's row. A new jar is kept by "b".
class Tip : public Command {
 public:
  Tip(std::string from, std::string jar) : from_(std::move(from)), jar_{&Jars(), std::move(jar)} {}

  int64_t Fingerprint() const override { return 1; }

  Locks NamedLocks() const override { return {{from_}, {jar_}}; }

  absl::Status FindLocks(Connection& connection, const std::string& realm, bool /*again*/,
                         FoundLocks& found) override {
    static constexpr Statement kFindKeeper{
        "SELECT keeper FROM inventory.jars WHERE realm = $1::text AND key = $2::text"};
    LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kFindKeeper, {realm, jar_.key}));
    keeper_ = rows.empty() ? "b" : rows[0].Text(0);
    found.inventory_ids = {keeper_};
    return absl::OkStatus();
  }

  absl::Status Apply(const Workbench& bench) const override {
    LK_ASSIGN_OR_RETURN(const Cells* jar, bench.rows.Find(jar_));
    bench.rows.Put(jar_, {keeper_, jar == nullptr ? 1 : NumberAt(*jar, 1) + 1, std::string("\0\xff", 2)});
    Results results;
    const auto no_account = [](const std::string&, const std::string&) -> absl::StatusOr<std::string> {
      return "";
    };
    return RunOperations(Parse<v1::TransactRequest>(Transfer(from_, keeper_, Some(1, "gold"))).operations(),
                         NoLabel, no_account, bench.drafts, results);
  }

 private:
  const std::string from_;
  const RowKey jar_;
  std::string keeper_;
};

using Bug = std::function<absl::Status(const Workbench&)>;

class BrokenTip final : public Tip {
 public:
  explicit BrokenTip(Bug bug) : Tip("a", "jar"), bug_(std::move(bug)) {}

  absl::Status Apply(const Workbench& bench) const override {
    LK_RETURN_IF_ERROR(Tip::Apply(bench));
    return bug_(bench);
  }

 private:
  const Bug bug_;
};

class Commands : public Cluster {
 protected:
  Commands() {
    Sql(database,
        "CREATE TABLE inventory.jars (realm text, key text, keeper text, tips bigint, last bytea, PRIMARY "
        "KEY (realm, key))");
    Given(Create("a", 1) + Add("a", 30, "gold") + Create("b", 1) + Create("c", 1) + Add("c", 30, "gold") +
          Create("d", 1));
  }

  std::future<absl::Status> Send(std::unique_ptr<Command> command, const std::string& request_id = "") {
    const auto status = std::make_shared<std::promise<absl::Status>>();
    writer_.Submit(std::make_unique<Write>(
        Write{.realm = "default",
              .request_id = request_id,
              .command = std::move(command),
              .done = [status](const auto& result) { status->set_value(result.status()); }}));
    return status->get_future();
  }

  std::string JarRows() {
    return Sql(database,
               "SELECT string_agg(concat_ws(' ', key, keeper, tips, encode(last, 'hex')), ', ' ORDER BY key) "
               "FROM inventory.jars");
  }

 private:
  CatalogCache catalog_;
  Writer writer_{database.Serving("inventory"),
                 {.workers = 4, .patience = absl::Minutes(1)},
                 catalog_,
                 [](const auto&, const auto&, const auto&) {}};
};

TEST_F(Commands, ATablesRowsAreLockedAndCommittedWithTheItems) {
  Sql(database, "INSERT INTO inventory.jars VALUES ('default', 'old', 'd', 100, '')");
  std::vector<std::future<absl::Status>> sent;
  sent.reserve(160);
  // Each is sent twice, and there is gold for 60 of the 80.
  for (int i = 0; i < 160; ++i)
    sent.push_back(
        Send(std::make_unique<Tip>(i % 2 == 0 ? "a" : "c", i % 4 < 2 ? "new" : "old"), absl::StrCat(i % 80)));
  int succeeded = 0;
  for (auto& status : sent) succeeded += status.get().ok() ? 1 : 0;
  EXPECT_EQ(succeeded, 120);
  const int64_t to_b = two.Get("b").stacks(0).quantity();
  EXPECT_EQ(Bag("a") + Bag("c") + Bag("d"), absl::StrCat("[-][-][", 60 - to_b, " gold]"));
  EXPECT_EQ(JarRows(), absl::StrCat("new b ", to_b, " 00ff, old d ", 160 - to_b, " 00ff"));
  EXPECT_THAT(AuditFaults(), ElementsAre());
}

TEST_F(Commands, ACommandThatBreaksAnInvariantFailsAloneAndStoresNothing) {
  const auto mail = [](Draft& draft, const std::string& item, v1::FlowKind flow) {
    const auto amount = Parse<v1::ItemAmount>(item);
    draft.AddMail(amount, 1);
    draft.NoteFlow(flow, amount.item_id(), flow == v1::FLOW_KIND_UNSPECIFIED ? 0 : 1);
    return absl::OkStatus();
  };
  const std::string relic = "item_id: 'relic' instance_id: 'x'";
  const std::pair<Bug, std::string> bugs[] = {
      {[&](const Workbench& bench) {
         return mail(bench.drafts[0], "item_id: 'gold'", v1::FLOW_KIND_UNSPECIFIED);
       },
       "ITEMS_NOT_CONSERVED: the write was not stored, because it makes 1 gold appear"},
      {[&](const Workbench& bench) {
         return mail(bench.drafts[1], "item_id: 'gem'", v1::FLOW_KIND_RECEIVED);
       },
       "makes 1 gem appear"},
      {[&](const Workbench& bench) {
         return FirstError({mail(bench.drafts[0], relic, v1::FLOW_KIND_ADDED),
                            mail(bench.drafts[1], relic, v1::FLOW_KIND_ADDED)});
       },
       R"(leaves the instance "x" in two places)"},
      // It is run again, in case the row is then among its locks.
      {[](const Workbench& bench) { return bench.rows.Find({&Jars(), "other"}).status(); },
       "INVENTORY_BUSY"}};
  std::vector<std::future<absl::Status>> sound, broken;
  for (const auto& [bug, message] : bugs) {
    sound.push_back(Send(std::make_unique<Tip>("a", "jar")));
    broken.push_back(Send(std::make_unique<BrokenTip>(bug), "r"));
  }
  for (size_t i = 0; i < std::size(bugs); ++i) {
    EXPECT_EQ(Verdict(sound[i].get()), "OK");
    EXPECT_THAT(broken[i].get().ToString(), HasSubstr(bugs[i].second));
  }
  EXPECT_EQ(Bag("a") + Bag("b") + JarRows(), "[26 gold][4 gold]jar b 4 00ff");
  EXPECT_THAT(AuditFaults(), ElementsAre());
}

}  // namespace
}  // namespace lairkeep::inventory
