#pragma once

#include <deque>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/clock.h"
#include "inventory/rules/transaction.h"

namespace lairkeep::client {

// One inventory as the player should see it: the newest state that the service has vouched for, with the
// unsettled requests applied on top. Replies and the stream may arrive in any order.
class Predictor {
 public:
  using Inventory = inventory::v1::Inventory;

  enum class Source {
    kOwn,      // A reply will come.
    kForeign,  // Someone else sends it: only the stream can settle it.
  };

  // What the rulebook refers to must outlive this.
  Predictor(std::string inventory_id, inventory::Rulebook rulebook)
      : inventory_id_(std::move(inventory_id)), rulebook_(rulebook) {}

  const Inventory& view() const { return view_; }
  const Inventory& confirmed() const { return confirmed_; }
  int64_t streamed_version() const { return streamed_.version(); }
  bool ready() const { return confirmed_.version() > 0 && rulebook_.catalog.version() > 0; }
  int expected() const;

  // Gives the first operation's result. A request that fails here is kept, since it may succeed there.
  absl::StatusOr<inventory::v1::OperationResult> Add(std::string request_id, inventory::Operations operations,
                                                     Source source);
  // From now on the service may apply it.
  void MarkSent(const std::string& request_id);
  // Settles a request. `now` is the inventory from its reply, or empty if that had none.
  void Settle(const std::string& request_id, const Inventory& now = {});
  void Withdraw(const std::string& request_id);

  // One that is older than the stream so far rewinds.
  void OnSnapshot(Inventory snapshot);
  // An error if it does not follow from the stream so far, which then needs a snapshot.
  absl::Status OnChange(const inventory::v1::Change& change);
  // The database has gone back in time, so newer states from replies are void.
  void Rewind();

  // After the catalogue has changed.
  void Rebuild();

 private:
  struct Pending {
    std::string request_id;
    inventory::Operations operations;
    Source source;
    absl::Time made = absl::Now();
    bool sent = false;
    // A snapshot came after it was sent, and may or may not include it.
    bool ambiguous = false;
  };

  absl::StatusOr<inventory::v1::OperationResult> Apply(const Pending& pending);
  // A state that skips versions does not say whose requests they were. Showing one twice is worse than late.
  void DropForeign();

  const std::string inventory_id_;
  const inventory::Rulebook rulebook_;
  Inventory streamed_;
  Inventory confirmed_;
  Inventory view_;
  std::deque<Pending> pending_;
};

}  // namespace lairkeep::client
