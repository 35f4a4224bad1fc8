#include "inventory/store/erase.h"

#include <algorithm>
#include "common/base/status.h"
#include "inventory/economy/counters.h"
#include "inventory/rules/errors.h"
#include "inventory/store/erase_links.h"
#include "inventory/store/erase_traces.h"
#include "inventory/store/feed_rows.h"
#include "inventory/store/numbering.h"
#include "inventory/store/outbox.h"
#include "inventory/store/tombstones.h"

namespace lairkeep::inventory {
namespace {

constexpr size_t kMaxOwnersOfAccount = 9'999;

constexpr Statement kNextOwned{
    "SELECT id FROM inventory.inventories WHERE owner_id = $2::text AND owner_id <> '' AND realm = $1::text"
    " AND id > $3::text ORDER BY id LIMIT 2000"};
// Both of these lock the erasure's row, so that one transaction at a time works for an owner.
constexpr Statement kBeginErasure{
    "INSERT INTO inventory.erasures VALUES ($1::text, $2::text, $3::text)"
    " ON CONFLICT (realm, owner_id) DO UPDATE SET owner_id = excluded.owner_id"};
constexpr Statement kHoldErasure{
    "SELECT stand_in FROM inventory.erasures WHERE realm = $1::text AND owner_id = $2::text FOR UPDATE"};
constexpr Statement kClose{
    "UPDATE inventory.inventories SET closed = true"
    " WHERE realm = $1::text AND id = ANY($3::text[]) AND owner_id || '' = $2::text AND NOT closed"};
constexpr Statement kNextClosed{
    "SELECT id, version FROM inventory.inventories WHERE owner_id = $2::text AND owner_id <> ''"
    " AND realm = $1::text AND closed ORDER BY id LIMIT 100"};
constexpr Statement kStatesOf{R"sql(
  SELECT i.state FROM unnest($2::text[]) t(id),
       LATERAL (SELECT state FROM inventory.inventories WHERE realm = $1::text AND id = t.id LIMIT 1 FOR UPDATE) i)sql"};
constexpr Statement kRemoveInventories{
    "DELETE FROM inventory.inventories WHERE realm = $1::text AND id = ANY($2::text[])"};
constexpr Statement kEndErasure{
    "DELETE FROM inventory.erasures WHERE realm = $1::text AND owner_id = $2::text"};
constexpr Statement kAnyErasure{"SELECT realm, owner_id FROM inventory.erasures ORDER BY random() LIMIT 1"};

constexpr Statement kRemoveTheirRows[] = {
    {"DELETE FROM inventory.instances WHERE inventory_id = ANY($2::text[]) AND inventory_id <> '' AND realm "
     "= $1::text"},
    {"DELETE FROM inventory.links WHERE inventory_id = ANY($2::text[]) AND inventory_id <> '' AND realm = "
     "$1::text"},
    {"DELETE FROM inventory.expiries WHERE realm = $1::text AND key = ANY($2::text[])"}};
constexpr Statement kRemoveCounters{
    "DELETE FROM inventory.counters WHERE realm = $1::text AND key > $2::text AND key < $3::text"};
constexpr Statement kRemoveOnceKeys{
    "DELETE FROM inventory.once_keys WHERE realm = $1::text AND key > $2::text AND key < $3::text"};
constexpr Statement kLockOwner{
    "SELECT frozen_account FROM inventory.owners WHERE realm = $1::text AND key = $2::text FOR UPDATE"};
constexpr Statement kStillNamed{R"sql(
  SELECT EXISTS (SELECT FROM inventory.inventories WHERE owner_id = $2::text AND owner_id <> '' AND realm = $1::text),
         EXISTS (SELECT FROM inventory.owners WHERE account_id = $2::text AND account_id <> '' AND realm = $1::text))sql"};
constexpr Statement kRemoveOwner{"DELETE FROM inventory.owners WHERE realm = $1::text AND key = $2::text"};
constexpr Statement kRemoveAccount{
    "DELETE FROM inventory.owners WHERE realm = $1::text AND key = $2::text AND account_id = ''"};
constexpr Statement kKeepAsAccount{
    "INSERT INTO inventory.owners (realm, key, is_account, frozen_account) VALUES ($1::text, $2::text, 1, "
    "$3::bigint)"};
constexpr Statement kMembersOfAccount{R"sql(
  (SELECT key FROM inventory.owners WHERE account_id = $2::text AND account_id <> '' AND realm = $1::text ORDER BY key LIMIT 10000)
  UNION ALL
  SELECT $2::text WHERE NOT EXISTS (SELECT FROM inventory.owners WHERE realm = $1::text AND key = $2::text AND length(account_id) > 0))sql"};

absl::Status BeginErasure(Connection& connection, const std::string& realm, const std::string& owner_id) {
  return connection.Run(kBeginErasure, {realm, owner_id, NewStandIn()}).status();
}

absl::Status RemoveRange(Connection& connection, const Statement& statement, const std::string& realm,
                         const std::string& prefix) {
  return connection.Run(statement, {realm, prefix, EndOfRange(prefix)}).status();
}

// An owner that has gained an inventory since the erasure began keeps its row.
absl::Status RemoveOwnRows(Connection& connection, const std::string& realm, const std::string& owner_id) {
  LK_ASSIGN_OR_RETURN(const Rows row, connection.Run(kLockOwner, {realm, owner_id}));
  const int64_t frozen_account = row.empty() ? 0 : row[0].Int(0);
  LK_ASSIGN_OR_RETURN(const Rows named, connection.Run(kStillNamed, {realm, owner_id}));
  const bool has_inventories = named[0].Bool(0), is_account = named[0].Bool(1);
  LK_RETURN_IF_ERROR(RemoveRange(connection, kRemoveOnceKeys, realm, owner_id + "\n"));
  LK_RETURN_IF_ERROR(RemoveRange(connection, kRemoveCounters, realm, CounterPrefix(Limit::kOwner, owner_id)));
  if (!is_account)
    LK_RETURN_IF_ERROR(
        RemoveRange(connection, kRemoveCounters, realm, CounterPrefix(Limit::kAccount, owner_id)));
  if (has_inventories) return absl::OkStatus();
  LK_RETURN_IF_ERROR(connection.Run(kRemoveOwner, {realm, owner_id}).status());
  return is_account ? connection.Run(kKeepAsAccount, {realm, owner_id, frozen_account}).status()
                    : absl::OkStatus();
}

// An erasure can lose a deadlock to a write, or to the erasure of a trading partner.
absl::Status PersistentTransaction(Connection& connection, absl::FunctionRef<absl::Status()> body) {
  constexpr int kAttempts = 5;
  absl::Status status = connection.Transaction(body);
  for (int attempt = 1; attempt < kAttempts && absl::IsAborted(status); ++attempt)
    status = connection.Transaction(body);
  return status;
}

absl::Status TakeFromSupply(Connection& connection, const std::string& realm, const ErasedIds& ids) {
  LK_ASSIGN_OR_RETURN(const Rows states, connection.Run(kStatesOf, {realm, ids.array}));
  OutboxRow sink;
  for (const Row row : states) {
    if (v1::Inventory inventory; inventory.ParseFromString(row.Bytes(0)))
      sink.AddErasure(inventory, absl::ToUnixMicros(connection.now()));
  }
  OutboxColumns columns{RealmColumn(&realm)};
  columns.Add(realm, sink);
  return columns.Store(connection);
}

absl::StatusOr<bool> RemoveSome(Connection& connection, const std::string& realm,
                                const std::string& owner_id) {
  LK_ASSIGN_OR_RETURN(const Rows held, connection.Run(kHoldErasure, {realm, owner_id}));
  if (held.empty()) return false;
  LK_ASSIGN_OR_RETURN(const Rows closed, connection.Run(kNextClosed, {realm, owner_id}));
  if (closed.empty()) {
    LK_ASSIGN_OR_RETURN(const bool more_links,
                        ScrubSomeLinks(connection, realm, {owner_id, held[0].Text(0)}));
    if (more_links) return true;
    LK_ASSIGN_OR_RETURN(const bool more_outcomes, BurySomeOfPlayer(connection, realm, owner_id));
    if (more_outcomes) return true;
    // The outbox has ids as they are, and the feed only hashes.
    LK_ASSIGN_OR_RETURN(const bool more_to_number, NumberSome(connection, realm, IfHeld::kWait));
    if (more_to_number) return true;
    LK_ASSIGN_OR_RETURN(const bool more_terms, ForgetSomeTerms(connection, realm, owner_id));
    if (more_terms) return true;
    LK_RETURN_IF_ERROR(RemoveOwnRows(connection, realm, owner_id));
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
  LK_RETURN_IF_ERROR(TakeFromSupply(connection, realm, ids));
  for (const Statement& statement : kRemoveTheirRows)
    LK_RETURN_IF_ERROR(connection.Run(statement, {realm, ids.array}).status());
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
    // An owner with no inventory may still have rights, offers or a fence.
    if (owned.empty()) return after.empty() ? BeginErasure(connection, realm, owner_id) : absl::OkStatus();
    Array array = Array::OfText();
    for (const Row row : owned) array.Add(ids.emplace_back(row.View(0)));
    LK_RETURN_IF_ERROR(BeginErasure(connection, realm, owner_id));
    return connection.Run(kClose, {realm, owner_id, array}).status();
  }));
  return ids;
}

absl::StatusOr<bool> RemoveClosedOf(Connection& connection, Writer& writer, const std::string& realm,
                                    const std::string& owner_id) {
  LK_ASSIGN_OR_RETURN(bool more, CutSomeLinks(connection, writer, realm, owner_id));
  // A cut leaves a link to scrub, and another replica may have ended the erasure meanwhile.
  if (more) {
    LK_RETURN_IF_ERROR(
        PersistentTransaction(connection, [&] { return BeginErasure(connection, realm, owner_id); }));
    return true;
  }
  LK_RETURN_IF_ERROR(PersistentTransaction(connection, [&]() -> absl::Status {
    LK_ASSIGN_OR_RETURN(more, RemoveSome(connection, realm, owner_id));
    return absl::OkStatus();
  }));
  return more;
}

absl::StatusOr<bool> RemoveAnyClosed(Connection& connection, Writer& writer) {
  LK_ASSIGN_OR_RETURN(const Rows found, connection.Run(kAnyErasure));
  if (found.empty()) return false;
  LK_RETURN_IF_ERROR(RemoveClosedOf(connection, writer, found[0].Text(0), found[0].Text(1)).status());
  return true;
}

absl::StatusOr<std::vector<std::string>> OwnersOfAccount(Connection& connection, const std::string& realm,
                                                         const std::string& account_id) {
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kMembersOfAccount, {realm, account_id}));
  std::vector<std::string> owner_ids;
  for (const Row row : rows) owner_ids.push_back(row.Text(0));
  std::ranges::stable_partition(owner_ids, [&](const std::string& id) { return id != account_id; });
  if (owner_ids.size() > kMaxOwnersOfAccount)
    return WouldPassLimit("the call", owner_ids.size(), kMaxOwnersOfAccount,
                          "owners or more; name them one by one");
  return owner_ids;
}

absl::Status EraseAccountRows(Connection& connection, const std::string& realm,
                              const std::string& account_id) {
  return PersistentTransaction(connection, [&]() -> absl::Status {
    // It is left if another replica finished the stash before the last of the owners.
    LK_RETURN_IF_ERROR(connection.Run(kLockOwner, {realm, account_id}).status());
    LK_ASSIGN_OR_RETURN(const Rows named, connection.Run(kStillNamed, {realm, account_id}));
    if (!named[0].Bool(0) && !named[0].Bool(1))
      LK_RETURN_IF_ERROR(connection.Run(kRemoveAccount, {realm, account_id}).status());
    return RemoveRange(connection, kRemoveCounters, realm, CounterPrefix(Limit::kAccount, account_id));
  });
}

}  // namespace lairkeep::inventory
