#include "client/predictor.h"

#include <algorithm>

#include "client/predict.h"
#include "common/base/status.h"
#include "inventory/rules/changes.h"

namespace lairkeep::client {

int Predictor::expected() const {
  return static_cast<int>(std::ranges::count(pending_, Source::kForeign, &Pending::source));
}

absl::StatusOr<inventory::v1::OperationResult> Predictor::Add(std::string request_id,
                                                              inventory::Operations operations,
                                                              Source source) {
  pending_.push_back({std::move(request_id), std::move(operations), source});
  return Apply(pending_.back());
}

void Predictor::MarkSent(const std::string& request_id) {
  for (Pending& pending : pending_) pending.sent |= pending.request_id == request_id;
}

void Predictor::Settle(const std::string& request_id, const Inventory& now) {
  std::erase_if(pending_, [&](const Pending& pending) { return pending.request_id == request_id; });
  if (now.version() > confirmed_.version() + 1) DropForeign();
  if (now.version() > confirmed_.version()) confirmed_ = now;
  Rebuild();
}

void Predictor::Withdraw(const std::string& request_id) {
  const auto is_it = [&](const Pending& pending) {
    return pending.source == Source::kForeign && pending.request_id == request_id;
  };
  if (std::erase_if(pending_, is_it) > 0) Rebuild();
}

void Predictor::OnSnapshot(Inventory snapshot) {
  const bool went_back = snapshot.version() < streamed_.version();
  streamed_ = std::move(snapshot);
  DropForeign();
  for (Pending& pending : pending_) pending.ambiguous = pending.sent;
  went_back ? Rewind() : Rebuild();
}

absl::Status Predictor::OnChange(const inventory::v1::Change& change) {
  Inventory next = streamed_;
  LK_RETURN_IF_ERROR(inventory::ApplyChange(change, next));
  streamed_ = std::move(next);
  Settle(change.request_id());
  return absl::OkStatus();
}

void Predictor::Rewind() {
  confirmed_ = streamed_;
  Rebuild();
}

void Predictor::Rebuild() {
  // While a request is ambiguous, the state from before the snapshot is the only one known to be without it.
  if (streamed_.version() >= confirmed_.version() && std::ranges::none_of(pending_, &Pending::ambiguous))
    confirmed_ = streamed_;
  view_ = confirmed_;
  for (const Pending& pending : pending_) Apply(pending).IgnoreError();
}

absl::StatusOr<inventory::v1::OperationResult> Predictor::Apply(const Pending& pending) {
  return Predict(rulebook_, pending.made, ready(), pending.operations,
                 [this](absl::string_view id) { return id == inventory_id_ ? &view_ : nullptr; });
}

void Predictor::DropForeign() {
  std::erase_if(pending_, [](const Pending& pending) { return pending.source == Source::kForeign; });
}

}  // namespace lairkeep::client
