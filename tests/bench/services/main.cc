// Measures the services against a PostgreSQL of its own. scripts/bench.sh builds and runs it.
#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "tests/bench/services/baseline.h"
#include "tests/bench/services/measures.h"
#include "tests/support/expect.h"

namespace lairkeep::bench {
namespace {

struct Measure {
  const char* name;
  const char* title;
  void (*run)(const Plan&);
};

constexpr Measure kMeasures[] = {
    {"writes", "PickUpItem and ConsumeItem, 256 callers", MeasureWrites},
    {"hot", "one inventory, 64 callers", MeasureHotBag},
    {"latency", "one caller", MeasureLatency},
    {"wide", "200-stack bags, left out of the reply", MeasureWideBags},
    {"keys", "what checking callers costs", MeasureKeys},
    {"exchanges", "RunExchange beside plain pick-ups", MeasureExchanges},
    {"market", "a page among a million offers", MeasureMarket},
    {"import", "25,000 and 100,000 owners", MeasureImport},
    {"release-1", "writes beside a build of release 1", MeasureAgainstRelease1},
    {"realms", "the same load over 2,000 realms", MeasureRealms},
    {"pruning", "while as much is pruned as is written", MeasurePruning},
    {"search", "in 10 million changes, and in 1 million", MeasureSearch},
    {"watches", "10,000 watches at half load", MeasureWatches},
    {"http", "JSON over HTTP beside gRPC", MeasureHttp},
    {"sockets", "10,000 players, each watching on a WebSocket", MeasureSockets},
    {"overload", "Inventory past its capacity", MeasureOverload},
    {"client-overload", "the same through the C++ client", MeasureClientOverload},
    {"fights", "the most real-time fights that run on time", MeasureFights},
    {"dodges", "in time on the screen, with a round trip of 150 ms", MeasureDodges},
    {"fight-overload", "Combat asked for twice its limit", MeasureFightOverload},
    {"input-overload", "Combat with more input calls than it can take", MeasureInputOverload},
    {"scale", "ten times the bags and history", MeasureScale},
};

// Until it is killed.
[[noreturn]] void ServeBaselineHere() {
  const char* url = std::getenv("LAIRKEEP_DATABASE_URL");
  const auto server =
      test::Must(StartBaseline(test::Must(postgres::Database::Parse(url == nullptr ? "" : url))));
  std::cout << "ready: baseline on " << server->address() << '\n' << std::flush;
  for (;;) pause();
}

int Usage(absl::string_view argument) {
  std::cerr << "cannot use \"" << argument
            << "\"\nusage: service_bench --data-dir=FOLDER [--rounds=1..99] [--release-1=PROGRAM] "
               "[MEASURE...]\n";
  for (const Measure& measure : kMeasures) std::cerr << "  " << measure.name << ": " << measure.title << '\n';
  return 2;
}

int Main(const std::vector<absl::string_view>& arguments) {
  std::string folder, release_1;
  int rounds = 5;
  std::vector<Measure> chosen;
  for (absl::string_view argument : arguments) {
    if (argument == "--serve-baseline") ServeBaselineHere();
    const auto* named = std::ranges::find(kMeasures, argument, &Measure::name);
    if (named != std::end(kMeasures)) {
      chosen.push_back(*named);
    } else if (absl::ConsumePrefix(&argument, "--data-dir=")) {
      folder = std::string(argument);
    } else if (absl::ConsumePrefix(&argument, "--release-1=")) {
      release_1 = std::string(argument);
    } else if (!absl::ConsumePrefix(&argument, "--rounds=") || !absl::SimpleAtoi(argument, &rounds) ||
               rounds < 1 || rounds > 99) {
      return Usage(argument);
    }
  }
  if (folder.empty()) return Usage("--data-dir=");
  if (chosen.empty()) chosen.assign(std::begin(kMeasures), std::end(kMeasures));
  Rig rig(folder);
  for (const Measure& measure : chosen) {
    std::cout << measure.name << ": " << measure.title << '\n' << std::flush;
    measure.run({.rig = rig, .rounds = rounds, .release_1 = release_1});
  }
  return 0;
}

}  // namespace
}  // namespace lairkeep::bench

int main(int argc, char** argv) {
  try {
    return lairkeep::bench::Main({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "service_bench: " << error.what() << '\n';
    return 1;
  }
}
