// Which items an operation means, and taking them out.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "inventory/rules/draft.h"
#include "lairkeep/inventory/v1/item.pb.h"

namespace lairkeep::inventory {

// Some or all of one stack, or of one mailbox entry.
struct Parcel {
  v1::ItemAmount amount;
  // Where it is from; 0 for the mailbox.
  int slot = 0;
  // How many were there.
  int64_t source_quantity = 0;

  bool is_whole_stack() const { return slot != 0 && amount.quantity() == source_quantity; }
};

absl::Status CheckSlot(const v1::Inventory& inventory, int slot);

// In the order in which they are taken. `item` is the operation's, or null if it names none.
// Empty only with `up_to`. Items that are to leave their owner are chosen `unbound_first`.
absl::StatusOr<std::vector<Parcel>> Choose(const Draft& draft, const v1::Operation& operation,
                                           const v1::Item* item, bool unbound_first = false);

// Up to `quantity` of the stacks that `wanted` picks, in the same order.
std::vector<Parcel> ChooseUpTo(const Draft& draft, int64_t quantity,
                               absl::FunctionRef<bool(const ItemIdentity&)> wanted);

int64_t TotalOf(const std::vector<Parcel>& parcels);

void TakeOut(Draft& draft, const std::vector<Parcel>& parcels);

}  // namespace lairkeep::inventory
