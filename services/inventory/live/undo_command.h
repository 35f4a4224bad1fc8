#pragma once

#include <string>
#include <utility>
#include <vector>

#include "inventory/live/past_request.h"
#include "inventory/store/command.h"

namespace lairkeep::inventory {

// Undoes one request. If that is blocked it gives an error that IsBlockedUndo(), so that its once key stays
// unused.
class UndoCommand final : public Command {
 public:
  // It fills in `report` each time that it is applied. The request and the report must outlive it.
  UndoCommand(const PastRequest& request, std::vector<std::string> inventory_ids, bool without_refund,
              v1::RevertedRequest& report)
      : request_(request),
        inventory_ids_(std::move(inventory_ids)),
        without_refund_(without_refund),
        report_(report) {}

  size_t bytes() const override { return request_.bytes; }
  Locks NamedLocks() const override;
  absl::Status Apply(const Workbench& bench) const override;

 private:
  const PastRequest& request_;
  const std::vector<std::string> inventory_ids_;
  const bool without_refund_;
  v1::RevertedRequest& report_;
};

inline bool IsBlockedUndo(const absl::Status& status) { return absl::IsOutOfRange(status); }

}  // namespace lairkeep::inventory
