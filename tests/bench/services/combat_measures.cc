#include <algorithm>
#include <iostream>
#include <utility>

#include "absl/strings/str_format.h"
#include "tests/bench/services/measures.h"
#include "tests/support/expect.h"
#include "tools/load/fights.h"
#include "tools/load/report.h"

namespace lairkeep::bench {
namespace {

constexpr double kTickMillis = 1000.0 / 30;
constexpr int kFightsWanted = 1'000;
constexpr int kFewestFights = 100;
constexpr int kMostFights = 40'000;

load::Fights FightsOf(const Plan& plan, int count, bool batch) {
  // Grux does nothing for his first 5.2 seconds.
  return {.realm = load::NewRealm(),
          .count = count,
          .warm_up = absl::Seconds(5),
          .duration = 2.5 * plan.turn,
          .batch = batch};
}

// Finds the most fights that a program's replica runs on time. Each search starts where the last one ended.
class Staircase {
 public:
  Staircase(const Plan& plan, std::string program, const std::string& name, bool batch)
      : plan_(plan),
        program_(std::move(program)),
        name_(name),
        batch_(batch),
        count_(batch ? 3 * kFightsWanted : kFightsWanted) {}

  // Up until it fails, or down until it holds.
  double Climb() {
    const double step = std::exchange(step_, 1.15);
    const auto times = [this](double factor) { return static_cast<int>(count_ * factor); };
    if (Holds(count_)) {
      while (times(step) <= kMostFights && Holds(times(step))) count_ = times(step);
    } else {
      do count_ = times(1 / step);
      while (count_ > kFewestFights && !Holds(count_));
    }
    return count_;
  }

 private:
  // On a new replica and database, so that no earlier fight is left to resume.
  bool Holds(int count) {
    Replica replica(
        {program_, "serve", "combat", "--listen=127.0.0.1:0", absl::StrCat("--max-fights=", count)},
        plan_.rig.EmptyDatabase("fights", program_));
    const absl::StatusOr<load::FightTally> tally =
        load::PlayFights(replica.endpoint(), FightsOf(plan_, count, batch_));
    if (!tally.ok()) {
      std::cerr << name_ << ", " << count << " fights: " << tally.status() << '\n';
      return false;
    }
    std::cerr << absl::StrFormat(
        "%s, %d fights: %.1f ms late at p99, %.0f inputs a second, answered in %.1f ms at p99, %.0f MiB\n",
        name_, count, tally->lateness.Millis(99), tally->inputs.rate(), tally->inputs.latency.Millis(99),
        replica.PeakResidentKiB() / 1024);
    return tally->creations.done == count && tally->inputs.failed == 0 &&
           tally->inputs.rate() >= 0.98 * 5 * count && tally->lateness.Millis(99) < kTickMillis;
  }

  const Plan& plan_;
  const std::string program_, name_;
  const bool batch_;
  int count_;
  double step_ = 1.4;  // For the round that is not counted.
};

}  // namespace

void MeasureFights(const Plan& plan) {
  Staircase single(plan, "lairkeep", "single calls", false), batched(plan, "lairkeep", "batch calls", true),
      old(plan, plan.release_1, "release 1", false);
  std::vector<std::function<double()>> contenders = {[&] { return single.Climb(); },
                                                     [&] { return batched.Climb(); }};
  if (!plan.release_1.empty()) contenders.emplace_back([&] { return old.Climb(); });
  const std::vector<Series> series = Interleave(std::min(plan.rounds, 3), contenders);
  series[0].Print("fights with one call and one watch each");
  series[1].Print("fights with the batch calls");
  if (plan.release_1.empty()) return;
  series[2].Print("fights of release 1");
  (series[0] / series[2]).Print("single calls / release 1", 2);
  (series[1] / series[2]).Print("batch calls / release 1", 2);
}

void MeasureFightOverload(const Plan& plan) {
  const std::string url = plan.rig.DatabaseWith(kUsualBags);
  Series lateness, input_rate, refused, refusal_p99, mib;
  for (int round = 0; round < std::min(plan.rounds, 3); ++round) {
    Replica replica = Rig::Serve("combat", url, {absl::StrCat("--max-fights=", kFightsWanted)});
    const load::FightTally tally =
        test::Must(load::PlayFights(replica.endpoint(), FightsOf(plan, 2 * kFightsWanted, false)));
    test::Must(tally.inputs.first_failure);
    lateness.Add(tally.lateness.Millis(99));
    input_rate.Add(tally.inputs.rate());
    refused.Add(static_cast<double>(tally.creations.refused));
    refusal_p99.Add(tally.creations.refusal_latency.Millis(99));
    mib.Add(replica.PeakResidentKiB() / 1024);
  }
  lateness.Print("p99 ms late", 1);
  input_rate.Print("input calls a second");
  mib.Print("most MiB resident");
  refused.Print("fights refused");
  refusal_p99.Print("p99 ms to a refusal", 1);
}

}  // namespace lairkeep::bench
