// The economy's promises, under callers that race on two replicas and send some requests twice.
#include <gmock/gmock.h>
#include <thread>

#include "tests/inventory/bazaar/bazaar.h"
#include "tests/inventory/support/replica.h"
#include "tests/support/database.h"
#include "tools/audit/audit.h"

namespace lairkeep::model {
namespace {

TEST(Promises, P7_EveryCommandOfTheEconomyKeepsToTheLedger) {
  const postgres::Database database = test::NewDatabase("inventory");
  const inventory::InventoryOptions options{.sweep_interval = absl::Milliseconds(50)};
  test::InventoryReplica one(database, options), two(database, options);
  const char* given_seed = std::getenv("LAIRKEEP_TEST_SEED");
  const auto line_for = [&, seed = given_seed == nullptr ? 1 : std::stoul(given_seed)](uint64_t index) {
    const auto persist = [&, turn = index](const google::protobuf::Message& request,
                                           bazaar::Line::Attempt attempt) mutable {
      const absl::Status first = attempt(++turn % 2 == 0 ? one.stub() : two.stub(), absl::Minutes(2));
      const auto* id = request.GetDescriptor()->FindFieldByName("request_id");
      if (turn % 5 != 0 || id == nullptr || !request.GetReflection()->HasField(request, id) || !first.ok())
        return;
      EXPECT_EQ(attempt(turn % 2 == 0 ? two.stub() : one.stub(), absl::Minutes(2)), first)
          << request.ShortDebugString();
    };
    return bazaar::Line(persist, seed * 100 + index);
  };
  bazaar::Line line = line_for(0);
  bazaar::Bazaar fair(line);
  {
    std::vector<std::jthread> callers;
    for (int index = 1; index <= 6; ++index) {
      callers.emplace_back([&, own = line_for(index)]() mutable {
        for (int count = 0; count < 200; ++count) EXPECT_NO_THROW(fair.Act(own));
      });
    }
  }
  EXPECT_THAT(fair.Violations(line), testing::IsEmpty());
  for (const std::string& command : bazaar::Bazaar::Commands())
    EXPECT_GT(fair.successes()[command], 0) << command;

  // Whatever can be undone of all that, by two who race, still keeps the books.
  using Stub = test::InventoryCaller::Stub;
  const auto plan =
      test::Must(one.Call(&Stub::RevertChanges, "realm: 'fair' dry_run: true filter {caller: 'server'}"));
  EXPECT_GT(plan.whole_count(), 50);
  const std::string apply = "realm: 'fair' reason: 'undo' plan_id: '" + plan.plan_id() + "'";
  {
    const std::jthread rival(
        [&] { EXPECT_EQ(one.Call(&Stub::RevertChanges, apply).status(), absl::OkStatus()); });
    EXPECT_EQ(two.Call(&Stub::RevertChanges, apply).status(), absl::OkStatus());
  }
  test::Must(inventory::Audit(database, [](const std::string& fault) { ADD_FAILURE() << fault; }));
}

}  // namespace

}  // namespace lairkeep::model
