#include "inventory/store/owners.h"

#include <algorithm>

#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/limits.h"
#include "inventory/store/errors.h"

namespace lairkeep::inventory {
namespace {

const Table& OwnersTable() {
  using enum Table::Type;
  static const Table table("owners", {{"account_id", kText},
                                      {"is_account", kBigint},
                                      {"gained", kBigint},
                                      {"fence", kBigint},
                                      {"offers_from", kBigint},
                                      {"offers_to", kBigint},
                                      {"moved_to", kText}});
  return table;
}

Owner OwnerFrom(const std::string& owner_id, const Cells* cells) {
  if (cells == nullptr) return {owner_id};
  return {owner_id,
          TextAt(*cells, 0),
          NumberAt(*cells, 1) != 0,
          NumberAt(*cells, 2),
          NumberAt(*cells, 3),
          NumberAt(*cells, 4),
          NumberAt(*cells, 5),
          TextAt(*cells, 6),
          true};
}

// One statement, so that the count and the list are of one moment.
constexpr Statement kListOwned{R"sql(
  SELECT NULL, gained FROM inventory.owners WHERE realm = $1::text AND key = $2::text
  UNION ALL
  (SELECT id, octet_length(state) FROM inventory.inventories
   WHERE owner_id = $2::text AND owner_id <> '' AND realm = $1::text AND NOT deleted LIMIT $3::bigint + 1))sql"};

}  // namespace

RowKey Owner::Key(const std::string& owner_id) { return {&OwnersTable(), owner_id}; }

absl::StatusOr<Owner> Owner::Load(const RowEdits& rows, const std::string& owner_id) {
  LK_ASSIGN_OR_RETURN(const Cells* cells, rows.Find(Key(owner_id)));
  return OwnerFrom(owner_id, cells);
}

void Owner::Save(RowEdits& rows) const {
  rows.Put(Key(id), {account_id, int64_t{is_account}, gained, fence, offers_from, offers_to, moved_to});
}

absl::Status OwnedInventories::Find(Connection& connection, const std::string& realm,
                                    const std::string& owner_id, FoundLocks& found) {
  LK_ASSIGN_OR_RETURN(const Rows rows,
                      connection.Run(kListOwned, {realm, owner_id, int64_t{kMaxOwnedInventories}}));
  Listing& listing = listings_[owner_id] = {};
  std::vector<std::string> ids;
  size_t bytes = 0;
  for (const Row row : rows) {
    if (row.IsNull(0)) {
      listing.gained = row.Int(1);
    } else {
      ids.push_back(row.Text(0));
      bytes += row.Int(1);
    }
  }
  if (ids.size() > kMaxOwnedInventories)
    listing.too_much = WouldPassLimit("one transaction for this owner", ids.size(), kMaxOwnedInventories,
                                      "inventories or more");
  if (bytes > kMaxOwnedBytes)
    listing.too_much = WouldPassLimit("one transaction for this owner", bytes, kMaxOwnedBytes, "bytes");
  if (listing.too_much.ok()) found.inventory_ids.insert(found.inventory_ids.end(), ids.begin(), ids.end());
  return absl::OkStatus();
}

absl::Status OwnedInventories::CheckComplete(const RowEdits& rows, const std::string& owner_id) const {
  LK_ASSIGN_OR_RETURN(const Cells* cells, rows.FindUnedited(Owner::Key(owner_id)));
  const int64_t gained = OwnerFrom(owner_id, cells).gained;
  const auto listing = listings_.find(owner_id);
  if (listing == listings_.end()) return gained == 0 ? absl::OkStatus() : LocksOutdated();
  return listing->second.gained == gained ? listing->second.too_much : LocksOutdated();
}

void AddEnrolmentRows(const std::string& owner_id, const std::string& account_id, std::vector<RowKey>& rows) {
  if (!owner_id.empty()) rows.push_back(Owner::Key(owner_id));
  if (!account_id.empty()) rows.push_back(Owner::Key(account_id));
}

absl::StatusOr<std::string> EnrolOwner(const Workbench& bench, const OwnedInventories& owned,
                                       const std::string& owner_id, const std::string& account_id) {
  if (owner_id.empty()) return "";
  LK_ASSIGN_OR_RETURN(Owner owner, Owner::Load(bench.rows, owner_id));
  if (!account_id.empty() && account_id != (owner.account_id.empty() ? owner_id : owner.account_id)) {
    if (!owner.account_id.empty()) return AccountMismatch("it belongs to another, for good");
    if (owner.is_account && owner.gained > 0)
      return AccountMismatch("it is an account itself, and its inventories are the stash of other owners");
    LK_RETURN_IF_ERROR(owned.CheckComplete(bench.rows, owner_id));
    for (Draft& draft : bench.drafts) {
      if (draft.CheckUsable("", owner_id).ok()) draft.EditSettings().set_account_id(account_id);
    }
    owner.account_id = account_id;
    LK_ASSIGN_OR_RETURN(Owner account, Owner::Load(bench.rows, account_id));
    account.is_account = true;
    account.Save(bench.rows);
  }
  ++owner.gained;
  owner.moved_to.clear();
  owner.Save(bench.rows);
  return owner.account_id;
}

// By the clock too, so that the numbers go on rising after a restore or an erasure has taken the last one
// away.
absl::Status FenceCommand::Apply(const Workbench& bench) const {
  LK_ASSIGN_OR_RETURN(Owner owner, Owner::Load(bench.rows, request_.owner_id()));
  owner.fence = std::max(owner.fence + 1, absl::ToUnixMicros(bench.drafts.rulebook().now));
  owner.Save(bench.rows);
  bench.outcome.mutable_receipt()->set_fence(owner.fence);
  return absl::OkStatus();
}

}  // namespace lairkeep::inventory
