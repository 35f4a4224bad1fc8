#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "combat/host/done.h"
#include "combat/store/deliveries.h"
#include "combat/store/stored.pb.h"
#include "common/channel/endpoint.h"
#include "lairkeep/combat/v1/combat_service.pb.h"
#include "lairkeep/inventory/v1/inventory.pb.h"
#include "lairkeep/inventory/v1/item.pb.h"

namespace lairkeep::combat::host {

// Whether the inventory that was read exists, and is that owner's unless `owner_id` is empty.
absl::Status OwnerVerdict(const std::string& owner_id, const std::string& inventory_id,
                          const absl::StatusOr<inventory::v1::Inventory>& read);

// All that Combat asks of the Inventory service. Any thread. An UNAVAILABLE error means that the result is
// unknown, and IsForgotten() that it is so for good. Any other is Inventory's refusal. Inventory stores only
// FAILED_PRECONDITION under the request id.
class InventoryClient {
 public:
  using Callback = std::function<void(absl::Status)>;

  InventoryClient(const Endpoint& service, absl::Duration timeout);
  // Waits for the calls in progress.
  ~InventoryClient();

  // These two do not block. `take` is called for each of the items that the catalogue has, and then `done`.
  void GetInventory(const std::string& realm, const std::string& inventory_id,
                    Done<inventory::v1::Inventory> done);
  void GetItems(const std::vector<std::string>& item_ids,
                std::function<void(const inventory::v1::Item&)> take, Callback done);

  // As OwnerVerdict. It blocks.
  absl::Status CheckOwner(const std::string& realm, const std::string& owner_id,
                          const std::string& inventory_id);

  // Takes one of the item, and gives what it took. It is a `repeat` if the intent may have been sent before.
  // It does not block.
  void Consume(const std::string& realm, const std::string& encounter_id, const stored::Intent& intent,
               bool repeat, const Done<v1::LootItem>& done);

  // Those of `item_ids` that the catalogue lacks; none if it cannot be read in good time. It blocks.
  std::vector<std::string> UnknownItems(std::vector<std::string> item_ids);

  // Whether the inventory's history shows the loot, which is all that tells of a payment by release 1. It
  // blocks.
  absl::StatusOr<bool> HistoryShows(const std::string& realm, const v1::Delivery& loot);

  // One result for each delivery: OK if it has been paid, now or before. It blocks.
  std::vector<absl::Status> Grant(const std::string& realm,
                                  const std::vector<store::QueuedDelivery>& deliveries);

 private:
  class Transport;
  const std::unique_ptr<Transport> transport_;
};

}  // namespace lairkeep::combat::host
