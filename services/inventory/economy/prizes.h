// The most that the runs of an exchange can give, known before anything is rolled.
#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "inventory/economy/reach.h"
#include "inventory/rules/rulebook.h"

namespace lairkeep::inventory {

// Entries whose items would stack with each other, or one entry whose items never would.
struct Prize {
  const v1::Item* item = nullptr;
  const Drop* drop = nullptr;  // One of its entries.
  bool merges = false;
  std::string expires_at;
  // Each of these is the most that can come. Without `merges`, each draw starts stacks of its own.
  int64_t quantity = 0;
  int64_t stacks = 0;
  int64_t mailbox_entries = 0;
  int64_t of_its_item = 0;  // Its quantity with that of the item's other prizes.
  // It comes in every outcome.
  bool certain = false;
};

class Prizes {
 public:
  // An error if the catalogue lacks an item, or if the worst outcome is past the limits of one request.
  static absl::StatusOr<Prizes> Of(const Rulebook& rulebook, const Exchange& exchange, int64_t times);

  const std::vector<Prize>& all() const { return all_; }
  const Prize& Of(const Drop& drop) const { return all_[index_.at(&drop)]; }
  bool are_rolled() const { return rolled_; }

  // No outcome takes more places, such as slots, than this. Prize `i` takes `in_all(i)` at most, and
  // `per_draw(i, drop)` at most each time that one of its entries is drawn.
  int64_t MostPlaces(absl::FunctionRef<int64_t(size_t)> in_all,
                     absl::FunctionRef<int64_t(size_t, const Drop&)> per_draw) const;
  // In a mailbox or a receipt, for the prizes that `counts` picks.
  int64_t MostEntries(absl::FunctionRef<bool(size_t)> counts) const;

 private:
  Prizes(const Economy& economy, const Exchange& exchange, int64_t times)
      : reach_(economy, exchange.rewards), times_(times) {}

  // Its quantities are sums over entries, of which some may exclude each other. This lowers them to what can
  // come.
  void Tighten(Prize& prize) const;

  Reach reach_;
  int64_t times_;
  bool rolled_ = false;
  std::vector<Prize> all_;
  absl::flat_hash_map<const Drop*, size_t> index_;
};

inline int64_t StacksFor(int64_t quantity, const v1::Item& item) {
  return (quantity + item.max_stack() - 1) / item.max_stack();
}

}  // namespace lairkeep::inventory
