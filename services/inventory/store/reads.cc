#include "inventory/store/reads.h"

#include <algorithm>
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "common/base/status.h"
#include "inventory/rules/catalog.h"
#include "inventory/rules/changes.h"
#include "inventory/rules/contents.h"
#include "inventory/rules/errors.h"
#include "inventory/store/errors.h"

namespace lairkeep::inventory {
namespace {

constexpr Statement kReadInventory{R"sql(
  SELECT state FROM inventory.inventories
  WHERE realm = $1::text AND id = $2::text AND NOT closed)sql"};

// The lists fetch one row more than a page, to learn whether another follows. The message of a row that
// starts beyond the page's bytes comes back NULL, so that it is not even read.
constexpr Statement kReadOwnersInventories{R"sql(
  SELECT id, CASE WHEN sum(octet_length(state)) OVER (ORDER BY id) - octet_length(state) < $5::bigint THEN state END
  FROM (SELECT id, state FROM inventory.inventories
        WHERE owner_id = $2::text AND owner_id <> '' AND realm = $1::text AND id > $3::text AND NOT deleted AND NOT closed
        ORDER BY id LIMIT $4::bigint + 1) page ORDER BY id)sql"};

// The place of a row is its owner and its id. The blank chooses the owners, from $2 on and in order.
constexpr char kReadByOwnerSql[] = R"sql(
  SELECT owner_id || chr(10) || id,
         CASE WHEN sum(octet_length(state)) OVER (ORDER BY owner_id, id) - octet_length(state) < $5::bigint THEN state END
  FROM (SELECT o.key AS owner_id, i.id, i.state FROM (%s) o,
             LATERAL (SELECT id, state FROM inventory.inventories
                      WHERE owner_id = o.key AND owner_id <> '' AND realm = $1::text AND NOT deleted AND NOT closed
                        AND id > CASE WHEN o.key = $2::text THEN $3::text ELSE '' END
                      ORDER BY id LIMIT $4::bigint + 1) i
        ORDER BY o.key, i.id LIMIT $4::bigint + 1) page ORDER BY owner_id, id)sql";
constexpr char kOwnersOfRealm[] =
    "SELECT key FROM inventory.owners WHERE realm = $1::text AND key >= $2::text AND $6::text = '' ORDER BY "
    "key";
constexpr char kOwnersInAccount[] = R"sql(
  SELECT key FROM inventory.owners WHERE account_id = $6::text AND account_id <> '' AND realm = $1::text AND key >= $2::text
  UNION ALL
  SELECT key FROM inventory.owners WHERE realm = $1::text AND key = $6::text AND account_id = '' AND key >= $2::text)sql";
constexpr Statement kReadOwnerless{R"sql(
  SELECT chr(10) || id, CASE WHEN sum(octet_length(state)) OVER (ORDER BY id) - octet_length(state) < $4::bigint THEN state END
  FROM (SELECT id, state FROM inventory.inventories WHERE realm = $1::text AND id > $2::text AND owner_id = '' AND NOT deleted AND NOT closed
        ORDER BY id LIMIT $3::bigint + 1) page ORDER BY id)sql"};

constexpr Statement kReadRealms{
    "SELECT realm, true FROM inventory.realms WHERE realm > $1::text ORDER BY realm LIMIT $2::bigint + 1"};

constexpr Statement kReadInstance{R"sql(
  SELECT i.state FROM inventory.instances n,
       LATERAL (SELECT state FROM inventory.inventories WHERE realm = $1::text AND id = n.inventory_id AND NOT closed LIMIT 1) i
  WHERE n.realm = $1::text AND n.key = $2::text)sql"};

constexpr Statement kReadResult{
    "SELECT result FROM inventory.outcomes WHERE realm = $1::text AND key = $2::text"};

constexpr Statement kReadChanges{R"sql(
  SELECT i.version, h.version, h.at_micros,
         CASE WHEN sum(octet_length(change) + 40) OVER (ORDER BY h.version) - octet_length(change) < $5::bigint THEN change END
  FROM inventory.inventories i
  LEFT JOIN (SELECT version, at_micros, change FROM inventory.history
             WHERE realm = $1::text AND inventory_id = $2::text AND version > $3::bigint
             ORDER BY version LIMIT $4::bigint) h ON true
  WHERE i.realm = $1::text AND i.id = $2::text AND NOT i.closed ORDER BY h.version)sql"};

constexpr Statement kReadItems{R"sql(
  SELECT key, CASE WHEN sum(octet_length(item)) OVER (ORDER BY key) - octet_length(item) < $3::bigint THEN item END, c.version
  FROM inventory.catalog c
  LEFT JOIN (SELECT key, item FROM inventory.items WHERE key > $1::text ORDER BY key LIMIT $2::bigint + 1) page ON true
  ORDER BY key)sql"};

constexpr Statement kReadNamedItems{R"sql(
  SELECT key, CASE WHEN sum(octet_length(item)) OVER (ORDER BY key) - octet_length(item) < $3::bigint THEN item END, c.version
  FROM inventory.catalog c
  LEFT JOIN (SELECT key, item FROM inventory.items WHERE key = ANY($4::text[]) AND key > $1::text
             ORDER BY key LIMIT $2::bigint + 1) page ON true
  ORDER BY key)sql"};

constexpr auto kPageBytes = static_cast<int64_t>(kMaxPageBytes);

// Gives `take` the page's rows, which are (key, message), and gives the next page's token.
absl::StatusOr<std::string> FillPage(const Rows& rows, const Page& page,
                                     absl::FunctionRef<absl::Status(const Row&)> take) {
  for (int i = 0; i < rows.size() && !rows[i].IsNull(0); ++i) {
    if (i == page.size || rows[i].IsNull(1)) return PageTokenAfter(rows[i - 1].View(0));
    LK_RETURN_IF_ERROR(take(rows[i]));
  }
  return std::string();
}

// A deleted one too.
absl::Status ReadVisible(Connection& connection, const Lookup& lookup, v1::Inventory& inventory) {
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kReadInventory, {lookup.realm, lookup.inventory_id}));
  if (rows.empty()) return InventoryNotFound(lookup.inventory_id);
  LK_RETURN_IF_ERROR(Decode(rows[0], 0, "inventory", lookup.inventory_id, inventory));
  return May(lookup.player, inventory, v1::RIGHT_VIEW) ? absl::OkStatus()
                                                       : InventoryNotFound(lookup.inventory_id);
}

absl::Status AddInventories(const Rows& rows, const Page& page, v1::ListInventoriesResponse& response) {
  LK_ASSIGN_OR_RETURN(*response.mutable_next_page_token(), FillPage(rows, page, [&](const Row& row) {
    return Decode(row, 1, "inventory", row.View(0).substr(row.View(0).find('\n') + 1),
                  *response.add_inventories());
  }));
  return absl::OkStatus();
}

// `shown` is the inventory for a player, and blank for a game server.
absl::Status ReadShownChanges(Connection& connection, const Lookup& lookup, const v1::Inventory& shown,
                              int64_t after_version, int page_size, v1::ListChangesResponse& response) {
  const std::string& id = lookup.inventory_id;
  // The first of these may be the change of owner, which is not shown.
  const int64_t first_after = std::max(after_version, shown.history_from_version() - 1);
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kReadChanges, {lookup.realm, id, first_after,
                                                                     int64_t{page_size}, kPageBytes}));
  if (rows.empty()) return InventoryNotFound(id);
  response.set_version(rows[0].Int(0));
  int64_t reached = response.version();
  for (const Row row : rows) {
    if (row.IsNull(3)) break;
    LK_RETURN_IF_ERROR(DecodeChange(row, 2, id, *response.add_changes()));
    reached = row.Int(1);
    if (!IsShownToPlayers(*response.changes().rbegin(), shown)) response.mutable_changes()->RemoveLast();
  }
  response.set_gap(after_version !=
                   (response.changes().empty() ? response.version() : VersionBefore(response.changes(0))));
  if (reached < response.version()) response.set_next_page_token(PageTokenAfter(absl::StrCat(reached)));
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadInventory(Connection& connection, const Lookup& lookup, v1::Inventory& inventory) {
  LK_RETURN_IF_ERROR(ReadVisible(connection, lookup, inventory));
  if (!inventory.moved_to_realm().empty())
    return InventoryMoved(lookup.inventory_id, inventory.moved_to_realm());
  return inventory.deleted() ? InventoryDeleted(lookup.inventory_id) : absl::OkStatus();
}

absl::Status ReadOwnersInventories(Connection& connection, const std::string& realm,
                                   const std::string& owner_id, const Page& page,
                                   v1::ListInventoriesResponse& response) {
  LK_ASSIGN_OR_RETURN(
      const Rows rows,
      connection.Run(kReadOwnersInventories, {realm, owner_id, page.after, int64_t{page.size}, kPageBytes}));
  return AddInventories(rows, page, response);
}

absl::Status ReadManyOwnersInventories(Connection& connection, const std::string& realm,
                                       const std::string& account_id, const Page& page,
                                       v1::ListInventoriesResponse& response) {
  static const std::string sql[] = {absl::StrFormat(kReadByOwnerSql, kOwnersOfRealm),
                                    absl::StrFormat(kReadByOwnerSql, kOwnersInAccount)};
  static const Statement of_realm{sql[0].c_str()}, of_account{sql[1].c_str()};
  const std::pair<std::string, std::string> after = absl::StrSplit(page.after, absl::MaxSplits('\n', 1));
  const bool among_ownerless = account_id.empty() && absl::StartsWith(page.after, "\n");
  if (!among_ownerless) {
    LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(account_id.empty() ? of_realm : of_account,
                                                        {realm, after.first, after.second, int64_t{page.size},
                                                         kPageBytes, account_id}));
    LK_RETURN_IF_ERROR(AddInventories(rows, page, response));
    if (!account_id.empty() || !response.next_page_token().empty()) return absl::OkStatus();
  }
  const Page rest{page.size - response.inventories_size()};
  const int64_t bytes = kPageBytes - static_cast<int64_t>(response.ByteSizeLong());
  LK_ASSIGN_OR_RETURN(const Rows rows,
                      connection.Run(kReadOwnerless, {realm, among_ownerless ? after.second : std::string(),
                                                      int64_t{rest.size}, bytes}));
  if (rows.empty() || (rest.size > 0 && bytes > 0)) return AddInventories(rows, rest, response);
  response.set_next_page_token(PageTokenAfter("\n"));
  return absl::OkStatus();
}

absl::Status ReadRealms(Connection& connection, const Page& page, v1::ListRealmsResponse& response) {
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kReadRealms, {page.after, int64_t{page.size}}));
  LK_ASSIGN_OR_RETURN(*response.mutable_next_page_token(), FillPage(rows, page, [&](const Row& row) {
    response.add_realms(row.Text(0));
    return absl::OkStatus();
  }));
  return absl::OkStatus();
}

absl::Status ReadInstance(Connection& connection, const std::string& realm, const std::string& instance_id,
                          const Player* player, v1::GetInstanceResponse& response) {
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kReadInstance, {realm, instance_id}));
  v1::Inventory inventory;
  if (!rows.empty())
    LK_RETURN_IF_ERROR(Decode(rows[0], 0, "inventory of the instance", instance_id, inventory));
  for (const v1::Stack& stack : inventory.stacks()) {
    if (stack.instance_id() != instance_id) continue;
    response.set_slot(stack.slot());
    *response.mutable_item() = Amount(stack, stack.quantity());
  }
  for (const v1::ItemAmount& entry : inventory.mailbox()) {
    if (entry.instance_id() == instance_id) *response.mutable_item() = entry;
  }
  if (!response.has_item() || !May(player, inventory, v1::RIGHT_VIEW)) return InstanceNotFound(instance_id);
  response.set_inventory_id(inventory.inventory_id());
  response.set_owner_id(inventory.owner_id());
  return absl::OkStatus();
}

absl::Status ReadOutcome(Connection& connection, const std::string& realm, const std::string& caller,
                         const std::string& request_id, v1::TransactionResult& outcome) {
  return connection.Transaction([&]() -> absl::Status {
    LK_ASSIGN_OR_RETURN(const Rows rows,
                        connection.Run(kReadResult, {realm, OutcomeKey(caller, request_id)}));
    return rows.empty() ? OutcomeNotFound(request_id)
                        : Decode(rows[0], 0, "outcome of request", request_id, outcome);
  });
}

absl::Status ReadChanges(Connection& connection, const Lookup& lookup, int64_t after_version, int page_size,
                         v1::ListChangesResponse& response) {
  v1::Inventory shown;
  if (lookup.player == nullptr)
    return ReadShownChanges(connection, lookup, shown, after_version, page_size, response);
  return connection.Snapshot([&] {
    LK_RETURN_IF_ERROR(ReadVisible(connection, lookup, shown));
    return ReadShownChanges(connection, lookup, shown, after_version, page_size, response);
  });
}

absl::Status ReadItems(Connection& connection, const v1::ListItemsRequest& request, const Page& page,
                       v1::ListItemsResponse& response) {
  Array keys = Array::OfText();
  for (const std::string& item_id : request.item_ids()) keys.Add(ItemKey(item_id));
  LK_ASSIGN_OR_RETURN(
      const Rows rows,
      request.item_ids().empty()
          ? connection.Run(kReadItems, {page.after, int64_t{page.size}, kPageBytes})
          : connection.Run(kReadNamedItems, {page.after, int64_t{page.size}, kPageBytes, keys}));
  if (!rows.empty()) response.set_version(rows[0].Int(2));
  LK_ASSIGN_OR_RETURN(*response.mutable_next_page_token(), FillPage(rows, page, [&](const Row& row) {
    // A damaged one is in no replica's catalogue either.
    if (v1::Item item; DecodeItem(row, 1, row.View(0), item).ok()) *response.add_items() = std::move(item);
    return absl::OkStatus();
  }));
  return absl::OkStatus();
}

}  // namespace lairkeep::inventory
