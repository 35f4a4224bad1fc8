#include "inventory/live/undo_command.h"

#include "common/base/status.h"
#include "inventory/live/undo.h"
#include "inventory/store/derived_rows.h"
#include "inventory/store/owners.h"

namespace lairkeep::inventory {

Locks UndoCommand::NamedLocks() const {
  Locks locks{{inventory_ids_.begin(), inventory_ids_.end()}};
  for (const PastEffect& effect : request_.effects) {
    if (effect.deleted) AddEnrolmentRows(effect.owner_id, "", locks.rows);
    for (const auto& [key, gain] : effect.gains) {
      if (gain.quantity() < 0 && !gain.instance_id().empty())
        locks.rows.push_back(InstanceKey(gain.instance_id()));
    }
  }
  return locks;
}

absl::Status UndoCommand::Apply(const Workbench& bench) const {
  const auto is_live = [&bench](const std::string& instance_id) -> absl::StatusOr<bool> {
    LK_ASSIGN_OR_RETURN(const Cells* place, bench.rows.Find(InstanceKey(instance_id)));
    return place != nullptr;
  };
  const auto enrol = [&bench](const std::string& owner_id) -> absl::StatusOr<std::string> {
    if (owner_id.empty()) return "";
    LK_ASSIGN_OR_RETURN(const Owner owner, Owner::Load(bench.rows, owner_id));
    LK_RETURN_IF_ERROR(CheckOwnerIsHere(owner));
    return EnrolOwner(bench, {}, owner_id, "");
  };
  LK_ASSIGN_OR_RETURN(report_,
                      Undo(request_, {bench.drafts, without_refund_, bench.dates_from, is_live, enrol}));
  return report_.verdict() == v1::REVERT_VERDICT_BLOCKED ? absl::OutOfRangeError("blocked")
                                                         : absl::OkStatus();
}

}  // namespace lairkeep::inventory
