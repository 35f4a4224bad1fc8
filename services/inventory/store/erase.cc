#include "inventory/store/erase.h"

#include "common/base/status.h"
#include "inventory/store/erase_traces.h"
#include "inventory/store/tombstones.h"

namespace lairkeep::inventory {
namespace {

constexpr Statement kNextOwned{
    "SELECT id FROM inventory.inventories WHERE owner_id = $2::text AND owner_id <> '' AND realm = $1::text"
    " AND id > $3::text ORDER BY id LIMIT 2000"};
// Both of these lock the erasure's row, so that one transaction at a time works for an owner.
constexpr Statement kBeginErasure{
    "INSERT INTO inventory.erasures VALUES ($1::text, $2::text)"
    " ON CONFLICT (realm, owner_id) DO UPDATE SET owner_id = excluded.owner_id"};
constexpr Statement kHoldErasure{
    "SELECT FROM inventory.erasures WHERE realm = $1::text AND owner_id = $2::text FOR UPDATE"};
constexpr Statement kClose{
    "UPDATE inventory.inventories SET closed = true"
    " WHERE realm = $1::text AND id = ANY($3::text[]) AND owner_id || '' = $2::text AND NOT closed"};
constexpr Statement kNextClosed{
    "SELECT id, version FROM inventory.inventories WHERE owner_id = $2::text AND owner_id <> ''"
    " AND realm = $1::text AND closed ORDER BY id LIMIT 100"};
constexpr Statement kRemoveInventories{
    "DELETE FROM inventory.inventories WHERE realm = $1::text AND id = ANY($2::text[])"};
constexpr Statement kEndErasure{
    "DELETE FROM inventory.erasures WHERE realm = $1::text AND owner_id = $2::text"};
constexpr Statement kAnyErasure{"SELECT realm, owner_id FROM inventory.erasures ORDER BY random() LIMIT 1"};

// An erasure can lose a deadlock to a write, or to the erasure of a trading partner.
absl::Status PersistentTransaction(Connection& connection, absl::FunctionRef<absl::Status()> body) {
  constexpr int kAttempts = 5;
  absl::Status status = connection.Transaction(body);
  for (int attempt = 1; attempt < kAttempts && absl::IsAborted(status); ++attempt)
    status = connection.Transaction(body);
  return status;
}

absl::StatusOr<bool> RemoveSome(Connection& connection, const std::string& realm,
                                const std::string& owner_id) {
  LK_ASSIGN_OR_RETURN(const Rows held, connection.Run(kHoldErasure, {realm, owner_id}));
  if (held.empty()) return false;
  LK_ASSIGN_OR_RETURN(const Rows closed, connection.Run(kNextClosed, {realm, owner_id}));
  if (closed.empty()) {
    LK_RETURN_IF_ERROR(connection.Run(kEndErasure, {realm, owner_id}).status());
    return false;
  }
  ErasedIds ids;
  Tombstones last_versions;
  for (const Row row : closed) {
    ids.Add(row.Text(0));
    last_versions.emplace(ErasedInventoryName(row.View(0)), row.Int(1));
  }
  // A closed inventory gains no traces, so they run out.
  LK_ASSIGN_OR_RETURN(const bool more_traces, EraseSomeTraces(connection, realm, ids));
  if (more_traces) return true;
  LK_RETURN_IF_ERROR(PutTombstones(connection, realm, last_versions));
  LK_RETURN_IF_ERROR(connection.Run(kRemoveInventories, {realm, ids.array}).status());
  return true;
}

}  // namespace

absl::StatusOr<std::vector<std::string>> CloseInventoriesOf(Connection& connection, const std::string& realm,
                                                            const std::string& owner_id,
                                                            const std::string& after) {
  std::vector<std::string> ids;
  LK_RETURN_IF_ERROR(PersistentTransaction(connection, [&]() -> absl::Status {
    LK_ASSIGN_OR_RETURN(const Rows owned, connection.Run(kNextOwned, {realm, owner_id, after}));
    ids.clear();
    if (owned.empty()) return absl::OkStatus();
    Array array = Array::OfText();
    for (const Row row : owned) array.Add(ids.emplace_back(row.View(0)));
    LK_RETURN_IF_ERROR(connection.Run(kBeginErasure, {realm, owner_id}).status());
    return connection.Run(kClose, {realm, owner_id, array}).status();
  }));
  return ids;
}

absl::StatusOr<bool> RemoveClosedOf(Connection& connection, const std::string& realm,
                                    const std::string& owner_id) {
  bool more = false;
  LK_RETURN_IF_ERROR(PersistentTransaction(connection, [&]() -> absl::Status {
    LK_ASSIGN_OR_RETURN(more, RemoveSome(connection, realm, owner_id));
    return absl::OkStatus();
  }));
  return more;
}

absl::StatusOr<bool> RemoveAnyClosed(Connection& connection) {
  LK_ASSIGN_OR_RETURN(const Rows found, connection.Run(kAnyErasure));
  if (found.empty()) return false;
  LK_RETURN_IF_ERROR(RemoveClosedOf(connection, found[0].Text(0), found[0].Text(1)).status());
  return true;
}

}  // namespace lairkeep::inventory
