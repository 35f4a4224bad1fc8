// The same load on the usual database and on one ten times as large, always in the same state as each other.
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

void CompareSizes(const std::string& state, int rounds, const Size& large, const Size& usual) {
  std::cout << ' ' << state << '\n';
  const auto series = Interleave(rounds, {[&] { return large.Rate(); }, [&] { return usual.Rate(); },
                                          [&] { return large.Rate({.ordered_ids = true}); },
                                          [&] { return usual.Rate({.ordered_ids = true}); }});
  series[0].Print("100,000 bags, calls a second");
  series[1].Print("10,000 bags, calls a second");
  (series[0] / series[1]).Print("large / small", 2);
  (series[2] / series[3]).Print("large / small, with ordered request ids", 2);
  (series[2] / series[0]).Print("large: ordered / random request ids", 2);
}

}  // namespace

void MeasureScale(const Plan& plan) {
  for (const int count : {kUsualBags, 10 * kUsualBags}) plan.rig.DatabaseWith(count);
  plan.rig.RestartCold();
  const Size usual(plan, kUsualBags), large(plan, 10 * kUsualBags);
  // The first two states wear off as the rounds go.
  const int few_rounds = std::min(plan.rounds, 3);
  CompareSizes("with nothing in memory", few_rounds, large, usual);

  // After a checkpoint, the first write to each page logs all of it, and the large indexes have more pages.
  for (const Size* size : {&large, &usual}) Rig::Prewarm(size->url);
  plan.rig.Checkpoint();
  CompareSizes("with the indexes in memory, just after a checkpoint", few_rounds, large, usual);

  for (const Size* size : {&large, &usual}) size->WarmUp();
  CompareSizes(absl::StrCat("after ", kWarmUpWrites, " more writes to each"), plan.rounds, large, usual);
}

}  // namespace lairkeep::bench
