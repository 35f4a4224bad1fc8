#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "client/client.h"
#include "client/inventory_mirror.h"

namespace lairkeep::client {

// By id.
using Inventories = std::map<std::string, inventory::v1::Inventory>;

// Each may be left out.
struct OwnerCallbacks {
  // view() differs from when this was last called, for whatever reason: redraw.
  std::function<void(const Inventories& view)> on_view;
  // A committed change, whoever made it. Changes are skipped whenever the service sends an inventory whole.
  std::function<void(const std::string& inventory_id, const inventory::v1::Change& change)> on_change;
  // The watch has ended for good.
  std::function<void(const absl::Status& why)> on_closed;
};

// A live copy of all that an owner can see in the client's realm: its own inventories, its account's stash,
// and those that it may view. They are always of one moment, so an item is never in two of them, or in
// neither.
class OwnerMirror {
 public:
  // A player may leave the owner empty to mean itself.
  OwnerMirror(Client& client, std::string owner_id, OwnerCallbacks callbacks = {});
  // No callback runs after this. Writes that it has accepted are still sent.
  ~OwnerMirror();
  OwnerMirror(const OwnerMirror&) = delete;
  OwnerMirror& operator=(const OwnerMirror&) = delete;

  // As in InventoryMirror.
  bool ready() const;
  const absl::Status& status() const;
  bool closed() const;
  const Inventories& view() const;
  const Inventories& confirmed() const;
  // Writes that have yet to be refused, or to come back through the stream.
  int pending() const;

  // Changes view() at once, and sends the request once every earlier write of this mirror has been answered.
  // It is sent even if it cannot be predicted, or the prediction is a refusal.
  Prediction Write(inventory::v1::TransactRequest request, OnReply<inventory::v1::TransactRequest> done = {});

  // Of a whole stack, within one inventory or between two. A `to_slot` of 0 means any.
  Prediction Move(const std::string& inventory_id, int slot, const std::string& to_inventory_id, int to_slot,
                  OnReply<inventory::v1::TransactRequest> done = {});

 private:
  class Follower;
  const std::shared_ptr<Follower> follower_;
};

}  // namespace lairkeep::client
