#include "client/owner_predictor.h"

#include <algorithm>
#include <utility>

#include "client/predict.h"
#include "common/base/status.h"
#include "inventory/rules/changes.h"

namespace lairkeep::client {

absl::StatusOr<inventory::v1::OperationResult> OwnerPredictor::Add(std::string request_id,
                                                                   inventory::Operations operations) {
  return Apply(pending_.emplace_back(Pending{std::move(request_id), std::move(operations)}));
}

void OwnerPredictor::MarkSent(const std::string& request_id) {
  for (Pending& pending : pending_) pending.sent |= pending.request_id == request_id;
}

void OwnerPredictor::OnReply(const std::string& request_id, const inventory::v1::TransactResponse& response) {
  const auto pending = std::ranges::find(pending_, request_id, &Pending::request_id);
  if (pending == pending_.end()) return;
  pending->ambiguous = false;
  pending->versions.assign(response.versions().begin(), response.versions().end());
  if (pending->versions.empty()) pending_.erase(pending);
  Rebuild();
}

absl::Status OwnerPredictor::OnMessage(const inventory::v1::WatchOwnerResponse& message) {
  if (message.kind() == inventory::v1::WATCH_KIND_SNAPSHOT) {
    arriving_.clear();
    arriving_requests_.clear();
    // A restore may have undone what was answered, which would then be awaited for ever.
    std::erase_if(pending_, [](const Pending& pending) { return !pending.versions.empty(); });
  }
  for (const std::string& id : message.removed_inventory_ids()) arriving_.erase(id);
  for (const inventory::v1::Inventory& whole : message.inventories()) arriving_[whole.inventory_id()] = whole;
  arriving_whole_ |= !message.inventories().empty() || !message.removed_inventory_ids().empty();
  for (const inventory::v1::InventoryChange& entry : message.changes()) {
    LK_RETURN_IF_ERROR(inventory::ApplyChange(entry.change(), arriving_[entry.inventory_id()]));
    arriving_requests_.push_back(entry.change().request_id());
  }
  if (message.more()) return absl::OkStatus();

  for (Pending& pending : pending_) {
    pending.streamed |= pending.sent && std::ranges::count(arriving_requests_, pending.request_id) > 0;
    pending.ambiguous |= arriving_whole_ && pending.sent && pending.versions.empty();
  }
  arriving_requests_.clear();
  arriving_whole_ = false;
  has_snapshot_ = true;
  streamed_ = arriving_;
  Rebuild();
  return absl::OkStatus();
}

bool OwnerPredictor::IsIncluded(const Pending& pending) const {
  const auto is_reached = [this](const inventory::v1::InventoryVersion& after) {
    const auto mirrored = streamed_.find(after.inventory_id());
    return mirrored == streamed_.end() || mirrored->second.version() >= after.version();
  };
  return pending.streamed || (!pending.versions.empty() && std::ranges::all_of(pending.versions, is_reached));
}

void OwnerPredictor::Rebuild() {
  // While a request is ambiguous, the moment before is the only one known to be without it.
  if (std::ranges::none_of(pending_,
                           [](const Pending& pending) { return pending.ambiguous && !pending.streamed; })) {
    confirmed_ = streamed_;
    std::erase_if(pending_, [this](const Pending& pending) { return IsIncluded(pending); });
  }
  view_ = confirmed_;
  for (const Pending& pending : pending_) Apply(pending).IgnoreError();
}

absl::StatusOr<inventory::v1::OperationResult> OwnerPredictor::Apply(const Pending& pending) {
  return Predict(rulebook_, pending.made, ready(), pending.operations, [this](absl::string_view id) {
    const auto found = view_.find(std::string(id));
    return found == view_.end() ? nullptr : &found->second;
  });
}

}  // namespace lairkeep::client
