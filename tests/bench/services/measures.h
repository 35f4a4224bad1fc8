// The measures of docs/performance.md. Each starts the servers that it needs, and prints its figures.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "tests/bench/services/rig.h"
#include "tools/load/bags.h"

namespace lairkeep::bench {

struct Plan {
  Rig& rig;
  int rounds = 5;
  // Of one contender in one round.
  absl::Duration turn = absl::Seconds(2);
  // Release 1's `lairkeep`, if there is one to compare with.
  std::string release_1;
};

void MeasureWrites(const Plan& plan);
void MeasureHotBag(const Plan& plan);
void MeasureWideBags(const Plan& plan);
void MeasureLatency(const Plan& plan);
void MeasureScale(const Plan& plan);
void MeasureKeys(const Plan& plan);
void MeasureExchanges(const Plan& plan);
void MeasureMarket(const Plan& plan);
void MeasureImport(const Plan& plan);
void MeasureAgainstRelease1(const Plan& plan);
void MeasureRealms(const Plan& plan);
void MeasurePruning(const Plan& plan);
void MeasureSearch(const Plan& plan);
void MeasureWatches(const Plan& plan);
void MeasureHttp(const Plan& plan);
void MeasureSockets(const Plan& plan);
void MeasureOverload(const Plan& plan);
void MeasureClientOverload(const Plan& plan);
void MeasureFights(const Plan& plan);
void MeasureDodges(const Plan& plan);
void MeasureFightOverload(const Plan& plan);
void MeasureInputOverload(const Plan& plan);

// One quantity's value in each round.
class Series {
 public:
  void Add(double value) { values_.push_back(value); }
  double Median() const;
  // Round by round, so that a slow spell of the machine cancels out.
  Series operator/(const Series& other) const;
  // The median, the least and the most.
  void Print(const std::string& name, int decimals = 0) const;

 private:
  std::vector<double> values_;
};

// Runs each contender once a round, in turn, after one round that is not counted. Gives a series for each.
std::vector<Series> Interleave(int rounds, const std::vector<std::function<double()>>& contenders);

inline constexpr int kUsualBags = 10'000;
inline load::Bags UsualBags() { return {.realm = kRealm, .count = kUsualBags}; }

// A figure counts only if every call succeeded.
load::Tally Flawless(load::Tally tally);

}  // namespace lairkeep::bench
