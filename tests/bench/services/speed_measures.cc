// Writes beside release 1, over many realms, and while the history is pruned.
#include <iostream>
#include "absl/time/clock.h"
#include "tests/bench/services/filled.h"
#include "tests/bench/services/past.h"
#include "tests/support/database.h"
#include "tests/support/expect.h"

namespace lairkeep::bench {
namespace {

constexpr int64_t kMillion = 1'000'000;

// A replica whose database has a million old rows that are never due, and the usual bags.
class Ballasted {
 public:
  Ballasted(const Plan& plan, const std::string& name, const std::vector<std::string>& flags)
      : url_(WithBallast(plan.rig.EmptyDatabase(name, "lairkeep"))),
        replica_(Rig::Serve("inventory", url_, flags)) {
    test::Must(load::CreateBags(endpoint(), UsualBags()));
  }

  const Endpoint& endpoint() const { return replica_.endpoint(); }
  double HistoryRows() const {
    postgres::Connection connection(test::Must(postgres::Database::Parse(url_)), postgres::kPatient);
    return static_cast<double>(
        test::Must(connection.Script("SELECT count(*) FROM inventory.history WHERE realm = 'bench'"))[0].Int(
            0));
  }

 private:
  static std::string WithBallast(const std::string& url) {
    WritePast(test::Must(postgres::Database::Parse(url)), "ballast", kUsualBags,
              absl::Now() + absl::Hours(24));
    return url;
  }

  const std::string url_;
  const Replica replica_;
};

}  // namespace

void MeasureAgainstRelease1(const Plan& plan) {
  if (plan.release_1.empty()) {
    std::cout << "  skipped: it needs --release-1=PROGRAM\n";
    return;
  }
  Filled ours(plan, "lairkeep", "this_release", kMillion);
  const Filled old(plan, plan.release_1, "release_1", kMillion);
  plan.rig.Checkpoint();
  const load::Pace many = LongTurn(plan, 256), batches = LongTurn(plan, 32),
                   one{.callers = 1, .duration = plan.turn};
  // One load at a time, so that each side's turn follows the same load on the other, and both databases grow
  // alike.
  const auto compare = [&](const std::string& what, const std::function<double()>& now,
                           const std::function<double()>& before, int decimals) {
    const auto series = Interleave(plan.rounds, {now, before});
    series[0].Print(what, decimals);
    series[1].Print("  release 1", decimals);
    (series[0] / series[1]).Print("  this release / release 1", 2);
  };
  const auto old_calls = [&] { return old.Write({}, many).rate(); };
  compare("plain calls a second", [&] { return ours.WriteAndWatchFeed({}, many).rate(); }, old_calls, 0);
  compare(
      "one caller, median ms", [&] { return ours.Write({}, one).latency.Millis(50); },
      [&] { return old.Write({}, one).latency.Millis(50); }, 3);
  compare(
      "BatchTransact, writes a second",
      [&] { return ours.WriteAndWatchFeed({.batch = 100}, batches).rate(); },
      [&] { return old.Write({.batch = 100}, batches).rate(); }, 0);
  compare(
      "calls a second through the client",
      [&] { return ours.WriteAndWatchFeed({.through_client = true}, many).rate(); }, old_calls, 0);
  ours.PrintFeedLag();
}

void MeasureRealms(const Plan& plan) {
  Filled ours(plan, "lairkeep", "realms", kMillion);
  const load::Bags spread{.realm = "world", .count = kUsualBags, .realms = 2'000};
  test::Must(load::CreateBags(ours.endpoint(), spread));
  plan.rig.Checkpoint();
  const load::Pace pace = LongTurn(plan, 256);
  const auto series =
      Interleave(plan.rounds, {[&] { return ours.WriteAndWatchFeed({}, pace, spread).rate(); },
                               [&] { return ours.Write({}, pace).rate(); }});
  series[0].Print("2,000 realms, calls a second");
  series[1].Print("one realm, calls a second");
  (series[0] / series[1]).Print("2,000 realms / one", 2);
  ours.PrintFeedLag();
}

// Changes are kept for just as long as a round lasts. So each turn prunes what the one before it wrote.
void MeasurePruning(const Plan& plan) {
  const load::Pace pace = LongTurn(plan, 256);
  const absl::Duration slot = pace.warm_up + pace.duration + absl::Seconds(1);
  const Ballasted pruning(
      plan, "pruning", {"--history-retention=" + absl::FormatDuration(2 * slot), "--prune-interval=200ms"});
  const Ballasted keeping(plan, "keeping", {});
  plan.rig.Checkpoint();
  absl::Time start = absl::Now();
  Series kept;
  const auto rate = [&](const Ballasted& side) {
    absl::SleepFor(std::exchange(start, start + slot) - absl::Now());
    return Flawless(load::WriteToBags(side.endpoint(), UsualBags(), {}, pace)).rate();
  };
  const auto pruned_rate = [&] {
    const double result = rate(pruning);
    const double written = result * absl::ToDoubleSeconds(pace.warm_up + pace.duration);
    kept.Add(pruning.HistoryRows() / written);
    return result;
  };
  const auto series = Interleave(plan.rounds, {pruned_rate, [&] { return rate(keeping); }});
  series[0].Print("with pruning, calls a second");
  series[1].Print("without, calls a second");
  (series[0] / series[1]).Print("with / without", 2);
  kept.Print("changes kept after a turn / written in it", 2);
}

}  // namespace lairkeep::bench
