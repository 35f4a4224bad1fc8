#include "inventory/live/freezing.h"

#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "common/base/status.h"
#include "inventory/rules/limits.h"
#include "inventory/store/erase.h"
#include "inventory/store/errors.h"
#include "inventory/store/owners.h"

namespace lairkeep::inventory {
namespace {

constexpr int64_t kInventoriesPerFreezeStep = 256;

constexpr Statement kNextToFreeze{
    "SELECT id FROM inventory.inventories WHERE owner_id = $2::text AND owner_id <> '' AND realm = $1::text"
    " AND id > $3::text AND NOT deleted ORDER BY id LIMIT $4::bigint"};
constexpr Statement kIsKnown{R"sql(
  SELECT FROM inventory.owners WHERE realm = $1::text AND key = $2::text
  UNION ALL (SELECT FROM inventory.links WHERE realm = $1::text AND key > $3::text AND key < $4::text LIMIT 1))sql"};
#define LK_OWNERS_FROM                                                                                     \
  "SELECT key, account_id, is_account, frozen, moved_to FROM inventory.owners WHERE realm = $1::text AND " \
  "key >= $2::text AND key > $3::text"
constexpr Statement kOwnersFrom{LK_OWNERS_FROM " AND $5::text = '' ORDER BY key LIMIT $4::bigint + 1"};
constexpr Statement kMembersFrom{
    LK_OWNERS_FROM " AND account_id = $5::text AND account_id <> '' ORDER BY key LIMIT $4::bigint + 1"};

// Sets a flag in the owner's row, which the inventories that it gains from then on go by.
class FlagCommand final : public Command {
 public:
  FlagCommand(std::string owner_id, bool Owner::* flag, bool value)
      : owner_id_(std::move(owner_id)), flag_(flag), value_(value) {}

  Locks NamedLocks() const override { return {{}, {Owner::Key(owner_id_)}}; }
  absl::Status Apply(const Workbench& bench) const override {
    LK_ASSIGN_OR_RETURN(Owner owner, Owner::Load(bench.rows, owner_id_));
    if (std::exchange(owner.*flag_, value_) != value_) owner.Save(bench.rows);
    return absl::OkStatus();
  }

 private:
  const std::string owner_id_;
  bool Owner::* const flag_;
  const bool value_;
};

// Copies the row's flag, whatever it is by now, so that a freeze and an unfreeze that cross leave no mixture.
class CopyFlagCommand final : public Command {
 public:
  CopyFlagCommand(std::string owner_id, std::vector<std::string> inventory_ids)
      : owner_id_(std::move(owner_id)), inventory_ids_(std::move(inventory_ids)) {}

  Locks NamedLocks() const override {
    return {{inventory_ids_.begin(), inventory_ids_.end()}, {Owner::Key(owner_id_)}};
  }
  absl::Status Apply(const Workbench& bench) const override {
    LK_ASSIGN_OR_RETURN(const Owner owner, Owner::Load(bench.rows, owner_id_));
    for (Draft& draft : bench.drafts) {
      if (draft.CheckUsable("", owner_id_).ok()) draft.EditSettings().set_frozen(owner.frozen);
    }
    return absl::OkStatus();
  }

 private:
  const std::string owner_id_;
  const std::vector<std::string> inventory_ids_;
};

absl::Status CopyFlag(Connection& connection, Writer& writer, const WriteMaker& make_write,
                      const std::string& realm, const std::string& owner_id) {
  for (std::string after;;) {
    LK_ASSIGN_OR_RETURN(const Rows rows,
                        connection.Run(kNextToFreeze, {realm, owner_id, after, kInventoriesPerFreezeStep}));
    Writes writes;
    for (int next = 0; next < rows.size();) {
      std::vector<std::string> ids;
      while (next < rows.size() && std::ssize(ids) < kMaxInventoriesPerTransaction)
        ids.push_back(rows[next++].Text(0));
      after = ids.back();
      writes.push_back(make_write(std::make_unique<CopyFlagCommand>(owner_id, std::move(ids))));
    }
    for (const auto& answer : writer.Await(std::move(writes))) LK_RETURN_IF_ERROR(answer.status());
    if (rows.size() < kInventoriesPerFreezeStep) return absl::OkStatus();
  }
}

}  // namespace

absl::Status Freeze(Connection& connection, Writer& writer, const WriteMaker& make_write,
                    const std::string& realm, const v1::FreezeOwnerRequest& request,
                    v1::FreezeOwnerResponse& response) {
  const auto set = [&](const std::string& id, bool Owner::* flag) {
    return writer.Await(make_write(std::make_unique<FlagCommand>(id, flag, !request.unfreeze()))).status();
  };
  const std::string named = request.owner_id() + request.account_id();
  // A slip in the id must not pass for a freeze.
  LK_ASSIGN_OR_RETURN(const Rows known,
                      connection.Run(kIsKnown, {realm, named, named + "\n", EndOfRange(named + "\n")}));
  if (known.empty()) return OwnerNotFound();
  std::vector<std::string> owner_ids = {named};
  if (!request.account_id().empty()) {
    // First, so that whoever joins is either listed or frozen as it joins.
    LK_RETURN_IF_ERROR(set(named, &Owner::frozen_account));
    LK_ASSIGN_OR_RETURN(owner_ids, OwnersOfAccount(connection, realm, named));
    if (owner_ids.empty()) return OwnerNotFound();
  }
  absl::Status escaped;
  for (const std::string& owner_id : owner_ids) {
    LK_RETURN_IF_ERROR(set(owner_id, &Owner::frozen));
    LK_RETURN_IF_ERROR(CopyFlag(connection, writer, make_write, realm, owner_id));
    response.add_owner_ids(owner_id);
    LK_ASSIGN_OR_RETURN(const Owner owner, Owner::Read(connection, realm, owner_id));
    if (!request.unfreeze() && !owner.moved_to.empty())
      escaped.Update(
          OwnerMoved(owner_id, owner.moved_to, "the freeze holds here, but you must freeze it there too"));
  }
  return escaped;
}

absl::Status ReadOwners(Connection& connection, const std::string& realm,
                        const v1::ListOwnersRequest& request, const Page& page,
                        v1::ListOwnersResponse& response) {
  LK_ASSIGN_OR_RETURN(
      const Rows rows,
      connection.Run(request.account_id().empty() ? kOwnersFrom : kMembersFrom,
                     {realm, request.prefix(), page.after, int64_t{page.size}, request.account_id()}));
  for (const Row row : rows) {
    if (!absl::StartsWith(row.View(0), request.prefix())) break;
    if (response.owners_size() == page.size) {
      response.set_next_page_token(PageTokenAfter(response.owners().rbegin()->owner_id()));
      break;
    }
    v1::OwnerInfo& owner = *response.add_owners();
    owner.set_owner_id(row.Text(0));
    owner.set_account_id(row.Text(1));
    owner.set_is_account(row.Int(2) != 0);
    owner.set_frozen(row.Int(3) != 0);
    owner.set_moved_to_realm(row.Text(4));
  }
  return absl::OkStatus();
}

}  // namespace lairkeep::inventory
