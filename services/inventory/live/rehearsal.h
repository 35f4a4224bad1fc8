#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "inventory/live/past_request.h"
#include "inventory/rules/rulebook.h"

namespace lairkeep::inventory {

// Undoes requests one after another, on copies of the inventories. It locks nothing and stores nothing.
class Rehearsal {
 public:
  struct Outcome {
    v1::RevertedRequest report;
    // As UndoContext wants them.
    std::vector<std::string> inventory_ids;
  };

  Rehearsal(Connection& connection, std::string realm, const Rulebook& rulebook, bool without_refund)
      : connection_(connection),
        realm_(std::move(realm)),
        rulebook_(rulebook),
        without_refund_(without_refund) {}

  absl::StatusOr<Outcome> Run(const PastRequest& request);
  // Roughly the memory that its copies take.
  size_t bytes() const { return bytes_; }

 private:
  struct Copy {
    v1::Inventory inventory;
    // Never, if it does not exist or is being erased.
    int64_t created_micros = INT64_MAX;
  };

  absl::Status Load(const std::vector<std::string>& ids);
  absl::Status AddHidingPlaces(const v1::HeldItems& missing, std::vector<std::string>& ids);
  // One of the owner's offers that holds the item, if any.
  absl::StatusOr<std::string> OfferWith(const v1::HeldItems& missing);
  // Keeps what it did unless that is blocked, or is partial and `only_whole`.
  absl::StatusOr<v1::RevertedRequest> Attempt(const PastRequest& request, const std::vector<std::string>& ids,
                                              bool only_whole);
  absl::StatusOr<bool> IsLive(const std::string& instance_id);

  Connection& connection_;
  const std::string realm_;
  const Rulebook rulebook_;
  const bool without_refund_;
  std::map<std::string, Copy> copies_;
  std::map<std::string, std::vector<std::string>> ids_by_owner_;
  // Those that it has brought back, by owner.
  std::multimap<std::string, std::string> restored_ids_;
  // Where it differs from the database.
  std::map<std::string, bool> live_instances_;
  size_t bytes_ = 0;
};

}  // namespace lairkeep::inventory
