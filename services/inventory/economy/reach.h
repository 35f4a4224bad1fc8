// What a list of rewards can lead to.
#pragma once

#include <map>
#include <vector>

#include "absl/functional/function_ref.h"
#include "inventory/economy/economy.h"

namespace lairkeep::inventory {

// Products and sums that stop at a number beyond every limit, instead of overflowing.
int64_t CappedProduct(int64_t a, int64_t b);
int64_t CappedSum(int64_t a, int64_t b);

class Reach {
 public:
  // Both must outlive it.
  Reach(const Economy& economy, const std::vector<Drop>& rewards);

  // The tables that can be opened, with the most openings of each in one run.
  const std::map<int, int64_t>& openings() const { return openings_; }

  // Calls `visit` for each entry that gives an item, with the most times that it comes in one run.
  void ForEachItem(absl::FunctionRef<void(const Drop&, int64_t draws)> visit) const;

  // The most that one run can come to, if each entry that gives an item costs what `cost` says, and each
  // other entry `otherwise` besides what it opens.
  int64_t Worst(absl::FunctionRef<int64_t(const Drop&)> cost, int64_t otherwise = 0) const;

 private:
  const Economy& economy_;
  const std::vector<Drop>& rewards_;
  std::map<int, int64_t> openings_;
};

}  // namespace lairkeep::inventory
