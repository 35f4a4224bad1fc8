// The load comes from another core, or making twice as much of it would take the service's own time.
#include <sched.h>

#include <iostream>

#include "tests/bench/services/measures.h"
#include "tests/support/expect.h"
#include "tools/load/fights.h"
#include "tools/load/report.h"

namespace lairkeep::bench {
namespace {

constexpr int kOverloadConnections = 8;
constexpr double kFactors[] = {1.5, 2};

// While it lives, new servers and their database connections share one core. After Leave(), this thread has
// another.
class OneCore {
 public:
  explicit OneCore(pid_t database) : database_(database) {
    sched_getaffinity(0, sizeof all_, &all_);
    if (CPU_COUNT(&all_) < 2) throw std::runtime_error("this measure needs two cores");
    Pin(database_, 0);
    Pin(0, 0);
  }
  ~OneCore() {
    for (const pid_t process : {0, database_}) sched_setaffinity(process, sizeof all_, &all_);
  }
  void Leave() { Pin(0, 1); }

 private:
  void Pin(pid_t process, int nth_core) {
    cpu_set_t one;
    CPU_ZERO(&one);
    for (int core = 0; core < CPU_SETSIZE; ++core) {
      if (CPU_ISSET(core, &all_) && nth_core-- == 0) CPU_SET(core, &one);
    }
    if (sched_setaffinity(process, sizeof one, &one) != 0)
      throw std::runtime_error("cannot pin a process to a core");
  }

  const pid_t database_;
  cpu_set_t all_{};
};

// `load` makes calls that each carry `batch` operations.
void Overload(const Plan& plan, Replica& replica, int usual_callers, int batch, double factor,
              const std::function<load::Tally(const load::Pace&)>& load, int most_callers = 8'000) {
  std::cout << "  offered " << factor << " times the peak\n";
  // Long enough to fill the queue.
  const absl::Duration warm_up = absl::Seconds(1.5);
  Series peak, sent, offered, kept, refusal_median, refusal_p99, done_median, mib;
  for (int round = 0; round < std::min(plan.rounds, 3); ++round) {
    const double capacity =
        Flawless(load({.callers = usual_callers, .warm_up = warm_up, .duration = plan.turn})).rate();
    const load::Tally tally = load({.callers = most_callers,
                                    .rate = factor * capacity / batch,
                                    .warm_up = warm_up,
                                    .duration = plan.turn});
    test::Must(tally.first_failure);
    peak.Add(capacity);
    sent.Add(tally.PerSecond(tally.calls_sent * batch));
    offered.Add(tally.PerSecond(tally.done + tally.refused));
    kept.Add(tally.rate());
    refusal_median.Add(tally.refusal_latency.Millis(50));
    refusal_p99.Add(tally.refusal_latency.Millis(99));
    done_median.Add(tally.latency.Millis(50));
    mib.Add(replica.PeakResidentKiB() / 1024);
  }
  peak.Print("peak on one core, a second");
  (sent / peak).Print("sent / peak (less if the load was held back)", 2);
  (offered / peak).Print("answered or refused / peak", 2);
  (kept / peak).Print("done / peak", 2);
  refusal_median.Print("median ms to refuse a whole call (0: none was)", 1);
  refusal_p99.Print("p99 ms", 1);
  done_median.Print("median ms to any other answer", 1);
  mib.Print("most MiB resident so far");
}

void OverloadInventory(const Plan& plan, int batch, int usual_callers) {
  const std::string url = plan.rig.DatabaseWith(kUsualBags);
  OneCore cores(plan.rig.database_pid());
  Replica ours = Rig::Serve("inventory", url);
  cores.Leave();
  for (const double factor : kFactors) {
    Overload(plan, ours, usual_callers, std::max(batch, 1), factor, [&](const load::Pace& pace) {
      return load::WriteToBags(ours.endpoint(), UsualBags(),
                               {.batch = batch, .connections = kOverloadConnections}, pace);
    });
  }
  if (batch > 0) return;
  Interleave(1, {[&] {
               return Flawless(load::CallForNothing(ours.endpoint(), {.duration = plan.turn / 2})).rate();
             }})[0]
      .Print("no-op calls on that core, a second");
}

}  // namespace

void MeasureOverload(const Plan& plan) {
  std::cout << " BatchTransact of 100\n";
  OverloadInventory(plan, 100, 32);
  std::cout << " PickUpItem and ConsumeItem\n";
  OverloadInventory(plan, 0, 1'024);
}

void MeasureClientOverload(const Plan& plan) {
  const std::string url = plan.rig.DatabaseWith(kUsualBags);
  OneCore cores(plan.rig.database_pid());
  Replica ours = Rig::Serve("inventory", url);
  cores.Leave();
  const auto write = [&](const load::Pace& pace) {
    return load::WriteToBags(ours.endpoint(), UsualBags(), {.through_client = true}, pace);
  };
  // The load is never held back: only the client's own bound limits it.
  Overload(plan, ours, 1'024, 1, 2, write, 1'000'000);
}

void MeasureInputOverload(const Plan& plan) {
  const std::string url = plan.rig.DatabaseWith(kUsualBags);
  OneCore cores(plan.rig.database_pid());
  // About a tenth of a second's worth. The default is more calls than the load has in progress.
  // Each round begins its fights while the replica is still behind from the round before.
  Replica ours = Rig::Serve("combat", url, {"--max-calls=400", "--max-lateness=1h"});
  cores.Leave();
  for (const double factor : kFactors) {
    Series lateness;
    Overload(plan, ours, 256, 1, factor, [&](const load::Pace& pace) {
      load::FightTally tally = test::Must(load::PlayFights(
          ours.endpoint(),
          {.realm = load::NewRealm(), .count = 250, .inputs = pace, .connections = kOverloadConnections}));
      if (pace.rate > 0) lateness.Add(tally.lateness.Millis(99));
      return std::move(tally.inputs);
    });
    lateness.Print("p99 ms late", 1);
  }
}

}  // namespace lairkeep::bench
