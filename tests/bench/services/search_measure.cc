// How a search fares as a realm's feed grows.
#include <functional>

#include "common/base/clock.h"
#include "tests/bench/services/filled.h"
#include "tests/support/database.h"
#include "tests/support/expect.h"

namespace lairkeep::bench {

void MeasureSearch(const Plan& plan) {
  Filled small(plan, "lairkeep", "search_small", 1'000'000),
      large(plan, "lairkeep", "search_large", 10'000'000);
  test::Sql(test::Must(postgres::Database::Parse(large.url())), "CHECKPOINT");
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
                "until_time: '" + absl::FormatTime(absl::RFC3339_full, side.midway(), absl::UTCTimeZone()) +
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
