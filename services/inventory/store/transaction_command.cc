#include "inventory/store/transaction_command.h"

#include <algorithm>

#include "common/base/status.h"
#include "inventory/store/derived_rows.h"

namespace lairkeep::inventory {
namespace {

// The instance id that the operation brings into the realm, if any.
const std::string& RestoredBy(const v1::Operation& operation) {
  return (operation.as_given() ? operation : v1::Operation::default_instance()).instance_id();
}

}  // namespace

Locks TransactionCommand::NamedLocks() const {
  Locks locks{InventoriesNamed(operations_)};
  for (const v1::Operation& operation : operations_) {
    AddEnrolmentRows(operation.owner_id(), operation.account_id(), locks.rows);
    if (!RestoredBy(operation).empty()) locks.rows.push_back(InstanceKey(operation.instance_id()));
  }
  return locks;
}

// Few owners join an account once they have inventories, so the first attempt does without the read.
absl::Status TransactionCommand::FindLocks(Connection& connection, const std::string& realm, bool again,
                                           FoundLocks& found) {
  for (int i = 0; again && i < operations_.size(); ++i) {
    if (!operations_[i].account_id().empty())
      LK_RETURN_IF_ERROR(owned_.FindForJoining(connection, realm, operations_[i].owner_id(),
                                               operations_[i].account_id(), found));
  }
  return absl::OkStatus();
}

void TransactionCommand::NameItems(v1::Refusal& refusal) const {
  const auto add_once = [](const std::string& id, google::protobuf::RepeatedPtrField<std::string>& ids) {
    if (!id.empty() && std::ranges::count(ids, id) == 0) *ids.Add() = id;
  };
  for (const v1::Operation& operation : operations_) {
    add_once(operation.item_id(), *refusal.mutable_item_ids());
    add_once(operation.instance_id(), *refusal.mutable_instance_ids());
  }
}

absl::Status TransactionCommand::Apply(const Workbench& bench) const {
  const auto enrol = [&](const std::string& owner_id, const std::string& account_id) {
    return EnrolOwner(bench, owned_, owner_id, account_id);
  };
  LK_RETURN_IF_ERROR(RunOperations(operations_, label_, enrol, bench.drafts, bench.results));
  InstanceClaims claims;
  for (int i = 0; i < operations_.size(); ++i)
    LK_RETURN_IF_ERROR(AtOperation(claims.Claim(bench.rows, RestoredBy(operations_[i])), label_, i));
  return absl::OkStatus();
}

}  // namespace lairkeep::inventory
