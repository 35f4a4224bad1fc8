// Many fights in one message, each way.
#include <map>

#include "combat/host/limits.h"
#include "tests/combat/arena/arena.h"
#include "tests/support/batched.h"

namespace lairkeep::combat {
namespace {

using testing::ElementsAre;

// The fights "f" and "g" run on the replica that is called, and "far" on the other.
class BatchesTest : public ArenaTest {
 protected:
  using Updates = test::Reader<v1::WatchEncountersResponse>;

  BatchesTest() {
    for (const char* id : {"f", "g"}) Must(here_->CreateEncounter(absl::StrCat(Id(id), kAnnFights)));
    Must(there_->CreateEncounter(absl::StrCat(Id("far"), kAnnFights)));
  }

  static std::string Id(const std::string& id) { return " encounter_id: '" + id + "' "; }
  static std::string Entry(const std::string& id, const std::string& more = "") {
    return " entries {" + Id(id) + more + "} ";
  }

  // It repeats the batch while more than `slow` entries are still running, as a game server would.
  std::vector<std::string> Submit(const std::string& batch, int slow = 0) {
    std::vector<std::string> verdicts;
    EXPECT_TRUE(Eventually([&] {
      last_ = Must(here_->BatchSubmitInputs(batch));
      verdicts.clear();
      for (const v1::InputsResult& result : last_.results())
        verdicts.push_back(Verdict(test::StatusOf(result)));
      return std::ranges::count(verdicts, "UNAVAILABLE STILL_RUNNING") <= slow;
    }));
    return verdicts;
  }

  float Dealt(const std::string& id) { return kDummyHealth - here_->View(Id(id)).actors(0).health(); }

  std::unique_ptr<Updates> Watch(const std::string& entries) {
    heard_.clear();
    return std::make_unique<Updates>(here_->stub(), &v1::CombatService::Stub::WatchEncounters,
                                     test::Parse<v1::WatchEncountersRequest>(entries));
  }

  // Reads on until the entry has had an update whose text holds `words`.
  v1::EncounterUpdate Await(Updates& updates, int index, const std::string& words) {
    for (size_t i = 0;; ++i) {
      while (i == heard_[index].size()) {
        const v1::WatchEncountersResponse message = updates.Next().value();
        for (const v1::EncounterUpdate& update : message.updates()) heard_[update.index()].push_back(update);
      }
      if (heard_[index][i].ShortDebugString().find(words) != std::string::npos) return heard_[index][i];
    }
  }

  // Of the damage that the entry has been told of.
  std::vector<float> Amounts(int index) {
    std::vector<float> amounts;
    for (const v1::EncounterUpdate& update : heard_[index]) {
      for (const v1::Event& event : update.message().events()) {
        if (event.kind() == v1::EVENT_KIND_DAMAGE) amounts.push_back(event.amount());
      }
    }
    return amounts;
  }

  const std::unique_ptr<CombatReplica> here_ = Start();
  std::unique_ptr<CombatReplica> there_ = Start();
  v1::BatchSubmitInputsResponse last_;
  std::map<int, std::vector<v1::EncounterUpdate>> heard_;
};

TEST_F(BatchesTest, EachEntryHasItsOwnRequestIdAndResult) {
  const auto hit = [](int amount) { return "request_id: 'r' " + Damage("boss", amount); };
  Must(here_->SubmitInputs(hit(1)));
  const std::string batch = Entry("f", hit(1)) + Entry("g", hit(2)) + Entry("far", hit(3)) +
                            Entry("none", hit(4)) + Entry("f", hit(5)) +
                            Entry("f", "realm: 'asia' " + hit(6));
  const std::string unknown = "NOT_FOUND ENCOUNTER_NOT_FOUND";
  for (int round = 0; round < 2; ++round) {
    EXPECT_THAT(Submit(batch),
                ElementsAre("OK", "OK", "OK", unknown, "INVALID_ARGUMENT REQUEST_ID_REUSED", unknown));
    EXPECT_TRUE(last_.results(0).response().replayed());
    EXPECT_THAT((std::vector{Dealt("f"), Dealt("g"), Dealt("far")}), ElementsAre(1, 2, 3));
  }
}

TEST_F(BatchesTest, ASlowFightDelaysNoOtherAndItsAnswerCanBeFetched) {
  const std::string batch = Entry("f", absl::StrCat("request_id: 'r'", kAnnDrinks)) +
                            Entry("g", "request_id: 'r' " + Damage("boss", 2));
  {
    // A drink is answered only once it is saved.
    const SaveBlocker blocker(database_);
    EXPECT_THAT(Submit(batch, /*slow=*/1), ElementsAre("UNAVAILABLE STILL_RUNNING", "OK"));
  }
  EXPECT_THAT(Submit(batch), ElementsAre("OK", "OK"));
  EXPECT_TRUE(Eventually([&] { return here_->Health("ann") == 800; }));
  EXPECT_EQ(Held("potion"), 2);
}

TEST_F(BatchesTest, ABatchPastItsBoundsIsRefusedWhole) {
  std::string many, large;
  for (int i = 0; i <= host::kMaxBatchEntries; ++i) many += Entry("f", Damage("boss", 1));
  for (int i = 0; i <= host::kMaxBatchInputs / 100; ++i) large += Entry("f", Damage("boss", 1, 100));
  for (const std::string& batch : {many, large})
    EXPECT_EQ(Verdict(here_->BatchSubmitInputs(batch)), "INVALID_ARGUMENT LIMIT_EXCEEDED");
  EXPECT_EQ(Dealt("f"), 0);
  many.clear();
  for (int i = 0; i <= host::kMaxBatchEntries; ++i) many += Entry("f");
  EXPECT_EQ(Verdict(Watch(many)->Finish()), "INVALID_ARGUMENT LIMIT_EXCEEDED");
}

TEST_F(BatchesTest, EachWatchHasItsOwnCursorAndClosesByItself) {
  Must(here_->SubmitInputs(Damage("boss", 1)));
  const v1::Encounter seen = here_->View();
  Must(here_->SubmitInputs(Damage("boss", 2)));
  const auto updates =
      Watch(Entry("f", absl::StrCat("epoch: ", seen.epoch(), " after_sequence: ", seen.sequence())) +
            Entry("none") + Entry("far") + Entry("g"));
  EXPECT_EQ(Await(*updates, 1, "CLOSING").code(), static_cast<int>(absl::StatusCode::kNotFound));
  for (const int index : {2, 3}) Await(*updates, index, "SNAPSHOT");
  Must(here_->SubmitInputs(Id("far") + Damage("boss", 3)));
  for (const auto& [index, id] : {std::pair(0, "f"), std::pair(2, "far"), std::pair(3, "g")}) {
    Must(here_->EndEncounter(Id(id)));
    EXPECT_EQ(Await(*updates, index, "CLOSING").code(), 0);
  }
  Must(updates->Finish());
  EXPECT_THAT(Amounts(0), ElementsAre(2));
  EXPECT_THAT(Amounts(2), ElementsAre(3));
  EXPECT_THAT(Amounts(3), ElementsAre());
}

TEST_F(BatchesTest, AFightThatMovesClosesOnlyItsOwnWatch) {
  const auto updates = Watch(Entry("f") + Entry("far"));
  for (const int index : {0, 1}) Await(*updates, index, "SNAPSHOT");
  there_.reset();
  const v1::EncounterUpdate closing = Await(*updates, 1, "CLOSING");
  EXPECT_EQ(closing.code(), static_cast<int>(absl::StatusCode::kUnavailable));
  Must(here_->SubmitInputs(Damage("boss", 7)));
  Await(*updates, 0, "EVENT_KIND_DAMAGE");

  Persist([&] { return here_->SubmitInputs(Id("far") + Damage("boss", 8)); });
  const auto resumed = Watch(Entry("far", absl::StrCat("epoch: ", closing.message().epoch(),
                                                       " after_sequence: ", closing.message().sequence())));
  Await(*resumed, 0, "EVENT_KIND_DAMAGE");
  EXPECT_THAT(Amounts(0), ElementsAre(8));
}

// Far more events than a stream has room for.
TEST_F(BatchesTest, AWatchThatIsFarBehindGetsEveryEventInOrder) {
  for (int i = 0; i < 30; ++i) Must(here_->SubmitInputs(Damage("boss", 1, 100)));
  Must(here_->SubmitInputs(Damage("boss", 77)));
  const auto updates = Watch(Entry("f", "epoch: 1") + Entry("g"));
  Await(*updates, 1, "SNAPSHOT");
  Await(*updates, 0, "amount: 77");
  int64_t sequence = 0;
  for (const v1::EncounterUpdate& update : heard_[0]) {
    for (const v1::Event& event : update.message().events()) ASSERT_EQ(event.sequence(), ++sequence);
  }
  EXPECT_EQ(Amounts(0).size(), 3'001);
}

}  // namespace
}  // namespace lairkeep::combat
