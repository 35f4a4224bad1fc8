// What a realm's feed costs the writes, and how a search fares as the feed grows.
#include <algorithm>
#include <functional>
#include <iostream>
#include <thread>

#include "absl/time/clock.h"
#include "common/base/clock.h"
#include "common/channel/channel.h"
#include "lairkeep/inventory/v1/inventory_service.grpc.pb.h"
#include "tests/bench/services/measures.h"
#include "tests/support/database.h"
#include "tests/support/expect.h"
#include "tests/support/proto.h"

namespace lairkeep::bench {
namespace {

using FeedStub = inventory::v1::InventoryService::Stub;

// A replica of `program` on a new database, in which it has written so many changes to the usual bags.
struct Filled {
  Filled(const Plan& plan, const std::string& program, const std::string& name, int64_t changes)
      : url(plan.rig.EmptyDatabase(name, program)),
        replica({program, "serve", "inventory", "--listen=127.0.0.1:0"}, url) {
    std::cerr << "Writing " << changes << " changes\n";
    test::Must(Call(stub, &FeedStub::PutItems,
                    test::Parse<inventory::v1::PutItemsRequest>(
                        "items {item_id: 'gold' max_stack: 1000000} items {item_id: 'sword'}")));
    test::Must(load::CreateBags(replica.endpoint(), UsualBags()));
    const load::Pace pace{.callers = 16, .warm_up = absl::ZeroDuration(), .duration = absl::Seconds(1)};
    for (int64_t done = 0; done < changes;) {
      if (done < changes / 2) midway = absl::Now();
      done += Flawless(load::WriteToBags(replica.endpoint(), UsualBags(),
                                         {.batch = 250, .omit_inventory = true}, pace))
                  .done;
    }
    test::Sql(test::Must(postgres::Database::Parse(url)), "ANALYZE");
  }

  inventory::v1::SearchChangesResponse Search(const std::string& request) {
    return test::Must(Call(
        stub, &FeedStub::SearchChanges,
        test::Parse<inventory::v1::SearchChangesRequest>(absl::StrCat("realm: '", kRealm, "' ", request))));
  }

  absl::Duration Lag() {
    absl::Time as_of;
    absl::ParseTime(absl::RFC3339_full, Search("page_size: 1").as_of(), &as_of, nullptr);
    return absl::Now() - as_of;
  }

  const std::string url;
  const Replica replica;
  FeedStub stub{OpenChannel(replica.endpoint())};
  absl::Time midway;
};

}  // namespace

void MeasureFeed(const Plan& plan) {
  if (plan.without_feed.empty()) {
    std::cout << "  skipped: it needs --without-feed=PROGRAM\n";
    return;
  }
  Filled with(plan, "lairkeep", "with_feed", 1'000'000),
      without(plan, plan.without_feed, "without_feed", 1'000'000);
  const auto compare = [&](const std::string& what, int callers, const load::BagCalls& calls) {
    // Long turns, so that nearly all the numbering falls within the turn that caused it.
    const load::Pace pace{.callers = callers, .warm_up = absl::Seconds(1), .duration = 2 * plan.turn};
    const auto rate = [&](Filled& side) {
      return Flawless(load::WriteToBags(side.replica.endpoint(), UsualBags(), calls, pace)).rate();
    };
    absl::Duration longest_lag;
    const auto watched_rate = [&] {
      const std::jthread watcher([&](const std::stop_token& stop) {
        for (; !stop.stop_requested(); absl::SleepFor(absl::Milliseconds(170)))
          longest_lag = std::max(longest_lag, with.Lag());
      });
      return rate(with);
    };
    const auto series = Interleave(plan.rounds, {watched_rate, [&] { return rate(without); }});
    series[0].Print(what + " with the feed, writes a second");
    (series[0] / series[1]).Print("with / without", 2);
    std::cout << "  the feed was at most " << absl::ToInt64Milliseconds(longest_lag) << " ms behind\n";
  };
  compare("256 callers", 256, {});
  compare("BatchTransact of 100", 32, {.batch = 100});
  compare("one caller", 1, {});
}

void MeasureSearch(const Plan& plan) {
  Filled small(plan, "lairkeep", "search_small", 1'000'000),
      large(plan, "lairkeep", "search_large", 10'000'000);
  test::Sql(test::Must(postgres::Database::Parse(large.url)), "CHECKPOINT");
  int searches = 0;
  const auto compare =
      [&](const std::string& what,
          const std::function<std::string(const std::string& owner, const std::string& midway)>& filter,
          int expected) {
        const auto milliseconds = [&](Filled& side) {
          constexpr int kSearchesInTurn = 40;
          const absl::Time start = SteadyNow();
          for (int i = 0; i < kSearchesInTurn; ++i) {
            // Another owner each time, so that no search finds the pages of the one before.
            const std::string owner = "owner_id: '" + load::BagId(++searches * 7 % kUsualBags) + "' ";
            const std::string midway =
                "until_time: '" + absl::FormatTime(absl::RFC3339_full, side.midway, absl::UTCTimeZone()) +
                "' ";
            if (side.Search("page_size: 20 filter {" + filter(owner, midway) + "}").changes_size() !=
                expected)
              throw std::runtime_error("a search " + what + " found too few");
          }
          return absl::ToDoubleMilliseconds(SteadyNow() - start) / kSearchesInTurn;
        };
        const auto series = Interleave(
            plan.rounds, {[&] { return milliseconds(large); }, [&] { return milliseconds(small); }});
        series[0].Print(what + ", ms in 10 million", 2);
        (series[0] / series[1]).Print("10 million / 1 million", 2);
      };
  compare("by owner", [](const auto& owner, const auto&) { return owner; }, 20);
  compare(
      "by owner, item and time",
      [](const auto& owner, const auto& midway) { return owner + midway + "item_id: 'gold'"; }, 20);
  compare(
      "by a common item and time", [](const auto&, const auto& midway) { return midway + "item_id: 'gold'"; },
      20);
  compare(
      "by an item of the oldest changes", [](const auto&, const auto&) { return "item_id: 'sword'"; }, 20);
  compare("by a reason that none has", [](const auto&, const auto&) { return "reason: 'none'"; }, 0);
}

}  // namespace lairkeep::bench
