// The same load on the usual database and on one ten times as large, both with the same past.
#include <iostream>

#include "tests/bench/services/measures.h"

namespace lairkeep::bench {
namespace {

constexpr int64_t kWarmUpWrites = 400'000;

struct Size {
  Size(const Plan& of, int count)
      : plan(of), bags{.realm = kRealm, .count = count}, url(plan.rig.DatabaseWith(count)) {}

  double Rate(const load::BagCalls& calls = {}) const {
    return Flawless(load::WriteToBags(replica.endpoint(), bags, calls, {.duration = plan.turn})).rate();
  }

  void WarmUp() const {
    const load::Pace pace{.callers = 32, .warm_up = absl::ZeroDuration(), .duration = plan.turn / 2};
    for (int64_t done = 0; done < kWarmUpWrites;)
      done += Flawless(load::WriteToBags(replica.endpoint(), bags, {.batch = 100}, pace)).done;
  }

  const Plan& plan;
  const load::Bags bags;
  const std::string url;
  const Replica replica = Rig::Serve("inventory", url);
};

void CompareSizes(const std::string& when, int rounds, const Size& large, const Size& usual,
                  const load::BagCalls& calls = {}) {
  std::cout << ' ' << when << '\n';
  const auto series =
      Interleave(rounds, {[&] { return large.Rate(calls); }, [&] { return usual.Rate(calls); }});
  series[0].Print("100,000 bags, calls a second");
  series[1].Print("10,000 bags, calls a second");
  (series[0] / series[1]).Print("large / small", 2);
}

}  // namespace

void MeasureScale(const Plan& plan) {
  // Other measures may have doubled it.
  plan.rig.DropDatabaseWith(kUsualBags);
  for (const int count : {kUsualBags, 10 * kUsualBags}) plan.rig.DatabaseWith(count);
  // These rounds are when the two differ most: the usual database is getting over it, and the large one is
  // not.
  const int few_rounds = std::min(plan.rounds, 3);
  for (const bool ordered : {false, true}) {
    plan.rig.RestartCold();
    const Size usual(plan, kUsualBags), large(plan, 10 * kUsualBags);
    CompareSizes(absl::StrCat("soon after a cold start", ordered ? ", with ordered request ids" : ""),
                 few_rounds, large, usual, {.ordered_ids = ordered});
  }

  // After a checkpoint, the first write to each page logs all of it, and the large indexes have more pages.
  const Size usual(plan, kUsualBags), large(plan, 10 * kUsualBags);
  for (const Size* size : {&large, &usual}) Rig::Prewarm(size->url);
  plan.rig.Checkpoint();
  CompareSizes("soon after a checkpoint, with the indexes in memory", few_rounds, large, usual);

  for (const Size* size : {&large, &usual}) size->WarmUp();
  CompareSizes(absl::StrCat("after ", kWarmUpWrites, " more writes to each"), plan.rounds, large, usual);
}

}  // namespace lairkeep::bench
