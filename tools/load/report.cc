#include "tools/load/report.h"

#include "absl/strings/str_format.h"
#include "common/base/random_id.h"
#include "common/base/status.h"
#include "tools/load/bags.h"
#include "tools/load/fights.h"

namespace lairkeep::load {
namespace {

constexpr absl::Duration kLongestRun = absl::Hours(1);

absl::Status CheckDuration(absl::Duration duration) {
  return duration <= kLongestRun ? absl::OkStatus()
                                 : absl::InvalidArgumentError("--duration must be at most 1h");
}

}  // namespace

std::string NewRealm() { return "bench-" + RandomId().substr(0, 8); }

absl::Status RunBench(const Endpoint& service, const InventoryBench& bench, std::ostream& out) {
  LK_RETURN_IF_ERROR(CheckDuration(bench.duration));
  const Bags bags{NewRealm(), bench.bags, bench.stacks, bench.item, bench.filler};
  LK_RETURN_IF_ERROR(CreateBags(service, bags));
  out << "realm: " << bags.realm << '\n' << std::flush;
  Tally tally;
  const auto write = [&] {
    tally = WriteToBags(service, bags, {bench.batch, bench.omit_inventory, bench.through_client},
                        {.callers = bench.callers, .rate = 1.0 * bench.rate, .duration = bench.duration});
    out << "writes: " << tally.Summary() << '\n';
  };
  if (bench.watch) {
    LK_ASSIGN_OR_RETURN(const Samples delays, WatchBags(service, bags, write));
    out << absl::StrFormat("watches: delay p50 %.1f ms, p99 %.1f ms, of %d changes\n", delays.Millis(50),
                           delays.Millis(99), delays.count());
  } else {
    write();
  }
  return tally.first_failure;
}

absl::Status RunBench(const Endpoint& service, const CombatBench& bench, std::ostream& out) {
  LK_RETURN_IF_ERROR(CheckDuration(bench.duration));
  const Fights fights{
      .realm = NewRealm(), .count = bench.fights, .duration = bench.duration, .batch = bench.batch};
  LK_ASSIGN_OR_RETURN(const FightTally tally, PlayFights(service, fights));
  out << "realm: " << fights.realm << '\n' << tally.Summary() << '\n';
  return tally.inputs.first_failure;
}

}  // namespace lairkeep::load
