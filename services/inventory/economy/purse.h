// The inventories that one side of an exchange or an offer names, in order: paying from them, and stowing in
// them.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "inventory/rules/binding.h"
#include "inventory/rules/choosing.h"
#include "inventory/rules/drafts.h"
#include "lairkeep/inventory/v1/economy.pb.h"

namespace lairkeep::inventory {

inline constexpr int kMaxPurseInventories = 16;

// Items that are to go into a purse.
struct Consignment {
  const v1::Item& item;
  ItemIdentity identity;
  Hands hands;
  // Where they are from; null if they are new. The caller takes them out of it.
  Draft* source = nullptr;
};

class Purse {
 public:
  // The first `count` of the drafts, which must be usable and have one owner.
  static absl::StatusOr<Purse> Open(Drafts& drafts, size_t count, const std::string& expected_owner_id = {});
  explicit Purse(Draft& only) : all_{&only} {}

  const v1::Inventory& first() const { return all_[0]->inventory(); }

  // Keeps to those where the player has the right, of which there must be one.
  absl::StatusOr<Purse> With(v1::Right right) const;
  const std::vector<Draft*>& drafts() const { return all_; }

  // Destroys `quantity` of what the cost matches, or sends it to an `escrow`'s mailbox, which takes nothing
  // that is bound or expires. It notes them in the receipt. What one of `spared` matches is taken last.
  absl::Status Pay(const v1::Cost& cost, int64_t quantity, Draft* escrow, v1::Receipt& receipt,
                   const std::vector<v1::Cost>& spared = {}) const;
  // Only what the player may view counts.
  absl::Status CheckHolds(const v1::Cost& cost) const;

  // Each goes to the first inventory that accepts it and has room. Gives how many fitted.
  int64_t Stow(const Consignment& goods, int64_t quantity, v1::Receipt& receipt) const;
  // Why no more than that did.
  absl::Status WhyNoRoom(const Consignment& goods, int64_t stowed, int64_t quantity) const;

  // The first inventory that accepts the item, or else the first.
  Draft& MailboxFor(const v1::Item& item) const;
  // As Mail().
  absl::Status Post(const Consignment& goods, int64_t quantity, v1::Receipt& receipt) const;

 private:
  Purse() = default;

  std::vector<Draft*> all_;
};

}  // namespace lairkeep::inventory
