#include "inventory/store/arrivals.h"

#include <algorithm>

#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rules/limits.h"
#include "inventory/rules/validate.h"
#include "inventory/rules/validate_inventory.h"
#include "inventory/rules/whole.h"
#include "inventory/store/derived_rows.h"

namespace lairkeep::inventory {
namespace {

template <typename Visit>
void ForEachInstance(const v1::OwnerRecord& record, Visit visit) {
  const auto in = [&visit](const auto& list) {
    for (const auto& held : list) {
      if (!held.instance_id().empty()) visit(held.instance_id());
    }
  };
  for (const v1::Inventory& inventory : record.inventories()) {
    in(inventory.stacks());
    in(inventory.mailbox());
  }
}

}  // namespace

absl::Status ValidateOwnerRecord(const v1::OwnerRecord& record) {
  LK_RETURN_IF_ERROR(CheckOptionalId("owner_id", record.owner_id()));
  LK_RETURN_IF_ERROR(CheckAccount(record.owner_id(), record.account_id()));
  if (record.inventories().empty()) return InvalidField("inventories", "is required");
  LK_RETURN_IF_ERROR(CheckCount("inventories", record.inventories_size(), kMaxOwnedInventories));
  if (const size_t bytes = record.ByteSizeLong(); bytes > kMaxOwnedBytes)
    return LimitExceeded("the owner", bytes, kMaxOwnedBytes, "bytes");
  absl::flat_hash_set<absl::string_view> ids;
  for (int i = 0; i < record.inventories_size(); ++i) {
    const v1::Inventory& inventory = record.inventories(i);
    absl::Status status = ValidateInventory(inventory);
    if (!ids.insert(inventory.inventory_id()).second)
      status.Update(InvalidField("inventory_id", Quoted(inventory.inventory_id()) + " is given twice"));
    if (!inventory.owner_id().empty() && inventory.owner_id() != record.owner_id())
      status.Update(InvalidField("owner_id", "is not that of the owner that it is listed under"));
    if (!inventory.account_id().empty() && inventory.account_id() != record.account_id())
      status.Update(InvalidField("account_id", "is not that of the owner that it is listed under"));
    if (!status.ok()) return Locate(status, absl::StrCat("inventories[", i, "]"));
  }
  return absl::OkStatus();
}

Locks ImportCommand::NamedLocks() const {
  Locks locks;
  for (const v1::Inventory& inventory : record_.inventories())
    locks.inventory_ids.push_back(inventory.inventory_id());
  AddEnrolmentRows(record_.owner_id(), record_.account_id(), locks.rows);
  ForEachInstance(record_, [&locks](const std::string& id) { locks.rows.push_back(InstanceKey(id)); });
  return locks;
}

absl::Status ImportCommand::FindLocks(Connection& connection, const std::string& realm, bool again,
                                      FoundLocks& found) {
  return again && !record_.account_id().empty()
             ? owned_.FindForJoining(connection, realm, record_.owner_id(), record_.account_id(), found)
             : absl::OkStatus();
}

absl::Status ImportCommand::InstallAll(const Workbench& bench, bool crosses) const {
  LK_ASSIGN_OR_RETURN(const std::string account_id,
                      EnrolOwner(bench, owned_, record_.owner_id(), record_.account_id()));
  for (int i = 0; i < record_.inventories_size(); ++i) {
    v1::Inventory model = record_.inventories(i);
    model.set_owner_id(record_.owner_id());
    LK_RETURN_IF_ERROR(Install(bench.drafts[i], model, account_id, crosses));
  }
  // So that an export and an import lift no freeze.
  if (!record_.owner_id().empty() && std::ranges::any_of(record_.inventories(), &v1::Inventory::frozen)) {
    LK_ASSIGN_OR_RETURN(Owner owner, Owner::Load(bench.rows, record_.owner_id()));
    owner.frozen = true;
    owner.Save(bench.rows);
  }
  InstanceClaims claims;
  absl::Status status;
  ForEachInstance(record_, [&](const std::string& id) { status.Update(claims.Claim(bench.rows, id)); });
  return status;
}

}  // namespace lairkeep::inventory
