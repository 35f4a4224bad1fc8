#pragma once

#include <utility>

#include "common/base/status.h"
#include "inventory/rules/fingerprint.h"
#include "inventory/store/command.h"
#include "inventory/store/owners.h"

namespace lairkeep::inventory {

// Runs the operations that the caller sent, which ValidateOperations() has passed.
class TransactionCommand final : public Command {
 public:
  TransactionCommand(Operations operations, OperationLabel label)
      : operations_(std::move(operations)), label_(label) {}

  int64_t Fingerprint() const override { return inventory::Fingerprint(operations_); }
  int result_count() const override { return operations_.size(); }
  size_t bytes() const override {
    size_t bytes = 0;
    for (const v1::Operation& operation : operations_) bytes += sizeof operation + operation.ByteSizeLong();
    return bytes;
  }

  Locks NamedLocks() const override;
  absl::Status FindLocks(Connection& connection, const std::string& realm, bool again,
                         FoundLocks& found) override;
  void NameItems(v1::Refusal& refusal) const override;
  absl::Status Apply(const Workbench& bench) const override;

 private:
  const Operations operations_;
  const OperationLabel label_;
  OwnedInventories owned_;
};

}  // namespace lairkeep::inventory
