#include "inventory/store/owners.h"

#include <algorithm>

#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/economy/counters.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/limits.h"
#include "inventory/store/errors.h"
#include "inventory/store/exchanges.h"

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
                                      {"moved_to", kText},
                                      {"frozen", kBigint},
                                      {"frozen_account", kBigint}});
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
          NumberAt(*cells, 7) != 0,
          NumberAt(*cells, 8) != 0,
          true};
}

// One statement, so that the count and the list are of one moment.
constexpr Statement kListOwned{R"sql(
  SELECT NULL, gained FROM inventory.owners WHERE realm = $1::text AND key = $2::text
  UNION ALL
  (SELECT id, octet_length(state) FROM inventory.inventories
   WHERE owner_id = $2::text AND owner_id <> '' AND realm = $1::text AND NOT deleted LIMIT $3::bigint + 1))sql"};

constexpr Statement kReadOwner{
    "SELECT account_id, is_account, gained, frozen, moved_to FROM inventory.owners WHERE realm = $1::text "
    "AND key = "
    "$2::text"};
// As many as an economy can have limits.
constexpr Statement kCounterKeys{
    "SELECT key FROM inventory.counters WHERE realm = $1::text AND key > $2::text AND key < $3::text LIMIT "
    "20000"};

RowKey AccountCounter(const std::string& account_id, const std::string& name) {
  return {&CountersTable(), CounterPrefix(Limit::kAccount, account_id) + name};
}

}  // namespace

RowKey Owner::Key(const std::string& owner_id) { return {&OwnersTable(), owner_id}; }

absl::StatusOr<Owner> Owner::Load(const RowEdits& rows, const std::string& owner_id) {
  LK_ASSIGN_OR_RETURN(const Cells* cells, rows.Find(Key(owner_id)));
  return OwnerFrom(owner_id, cells);
}

absl::StatusOr<Owner> Owner::Read(Connection& connection, const std::string& realm,
                                  const std::string& owner_id) {
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kReadOwner, {realm, owner_id}));
  if (rows.empty()) return Owner{owner_id};
  return Owner{.id = owner_id,
               .account_id = rows[0].Text(0),
               .is_account = rows[0].Int(1) != 0,
               .gained = rows[0].Int(2),
               .moved_to = rows[0].Text(4),
               .frozen = rows[0].Int(3) != 0,
               .exists = true};
}

absl::Status Owner::CheckMayBelongTo(const std::string& other_account_id) const {
  if (other_account_id == account_id) return absl::OkStatus();
  if (!account_id.empty()) return AccountMismatch("it belongs to another, for good");
  return is_account && gained > 0
             ? AccountMismatch("it is an account itself, and its inventories are the stash of other owners")
             : absl::OkStatus();
}

void Owner::Save(RowEdits& rows) const {
  rows.Put(Key(id), {account_id, int64_t{is_account}, gained, fence, offers_from, offers_to, moved_to,
                     int64_t{frozen}, int64_t{frozen_account}});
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

absl::Status OwnedInventories::FindForJoining(Connection& connection, const std::string& realm,
                                              const std::string& owner_id, const std::string& account_id,
                                              FoundLocks& found) {
  LK_RETURN_IF_ERROR(Find(connection, realm, owner_id, found));
  const std::string prefix = CounterPrefix(Limit::kAccount, owner_id);
  LK_ASSIGN_OR_RETURN(const Rows keys, connection.Run(kCounterKeys, {realm, prefix, EndOfRange(prefix)}));
  for (const Row key : keys) {
    const std::string& name = listings_[owner_id].counters.emplace_back(key.View(0).substr(prefix.size()));
    found.rows.push_back(AccountCounter(owner_id, name));
    found.rows.push_back(AccountCounter(account_id, name));
  }
  return absl::OkStatus();
}

absl::Status OwnedInventories::BringCounters(RowEdits& rows, const std::string& owner_id,
                                             const std::string& account_id) const {
  const auto listing = listings_.find(owner_id);
  if (listing == listings_.end()) return absl::OkStatus();
  for (const std::string& name : listing->second.counters) {
    Counter merged;
    for (const std::string* holder_id : {&owner_id, &account_id}) {
      LK_ASSIGN_OR_RETURN(const Counter counter, LoadCounter(rows, AccountCounter(*holder_id, name)));
      merged = Merged(name, std::move(merged), counter);
    }
    rows.Remove(AccountCounter(owner_id, name));
    rows.Put(AccountCounter(account_id, name), Cells(1, EncodeCounter(merged)));
  }
  return absl::OkStatus();
}

absl::Status OwnedInventories::CheckComplete(const RowEdits& rows, const std::string& owner_id) const {
  LK_ASSIGN_OR_RETURN(const Cells* cells, rows.FindUnedited(Owner::Key(owner_id)));
  const int64_t gained = OwnerFrom(owner_id, cells).gained;
  const auto listing = listings_.find(owner_id);
  if (listing == listings_.end()) return gained == 0 ? absl::OkStatus() : LocksOutdated();
  return listing->second.gained == gained ? listing->second.too_much : LocksOutdated();
}

absl::Status CheckAccountClaim(Connection& connection, const std::string& realm,
                               std::optional<Player>& player) {
  if (!player || player->account_id.empty()) return absl::OkStatus();
  LK_ASSIGN_OR_RETURN(const Owner namesake, Owner::Read(connection, realm, player->account_id));
  if (!namesake.account_id.empty()) player->account_id.clear();
  return absl::OkStatus();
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
    LK_RETURN_IF_ERROR(owner.CheckMayBelongTo(account_id));
    LK_RETURN_IF_ERROR(owned.CheckComplete(bench.rows, owner_id));
    if (!owner.is_account) LK_RETURN_IF_ERROR(owned.BringCounters(bench.rows, owner_id, account_id));
    for (Draft& draft : bench.drafts) {
      if (draft.CheckUsable("", owner_id).ok()) draft.EditSettings().set_account_id(account_id);
    }
    owner.account_id = account_id;
    LK_ASSIGN_OR_RETURN(Owner account, Owner::Load(bench.rows, account_id));
    account.is_account = true;
    owner.frozen |= account.frozen_account;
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
