#pragma once

#include <deque>
#include <string>
#include <vector>

#include "absl/time/clock.h"
#include "client/owner_mirror.h"
#include "inventory/rules/transaction.h"

namespace lairkeep::client {

// An owner's inventories as the player should see them: the stream's newest moment, with the requests that it
// does not yet include applied on top. A reply alone confirms nothing, since it is not of that moment.
class OwnerPredictor {
 public:
  // What the rulebook refers to must outlive this.
  explicit OwnerPredictor(inventory::Rulebook rulebook) : rulebook_(rulebook) {}

  const Inventories& view() const { return view_; }
  const Inventories& confirmed() const { return confirmed_; }
  bool ready() const { return has_snapshot_ && rulebook_.catalog.version() > 0; }
  int pending() const { return static_cast<int>(pending_.size()); }

  absl::StatusOr<inventory::v1::OperationResult> Add(std::string request_id,
                                                     inventory::Operations operations);
  // From now on the service may apply it.
  void MarkSent(const std::string& request_id);
  // The response is empty if the request failed.
  void OnReply(const std::string& request_id, const inventory::v1::TransactResponse& response);

  // A snapshot or a change. An error if it does not follow from the stream so far, which must then start
  // again.
  absl::Status OnMessage(const inventory::v1::WatchOwnerResponse& message);

  // After the catalogue has changed.
  void Rebuild();

 private:
  struct Pending {
    std::string request_id;
    inventory::Operations operations;
    absl::Time made = absl::Now();
    bool sent = false;
    // An inventory came whole after it was sent, and may or may not include it.
    bool ambiguous = false;
    bool streamed = false;
    // From its reply.
    std::vector<inventory::v1::InventoryVersion> versions;
  };

  absl::StatusOr<inventory::v1::OperationResult> Apply(const Pending& pending);
  bool IsIncluded(const Pending& pending) const;

  const inventory::Rulebook rulebook_;
  // It becomes `streamed_` once a moment's last message is in.
  Inventories arriving_;
  std::vector<std::string> arriving_requests_;
  bool arriving_whole_ = false;
  Inventories streamed_;
  Inventories confirmed_;
  Inventories view_;
  bool has_snapshot_ = false;
  std::deque<Pending> pending_;
};

}  // namespace lairkeep::client
