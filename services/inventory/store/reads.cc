#include "inventory/store/reads.h"

#include "common/base/status.h"
#include "inventory/rules/catalog.h"
#include "inventory/rules/changes.h"
#include "inventory/rules/errors.h"

namespace lairkeep::inventory {
namespace {

constexpr Statement kReadInventory{R"sql(
  SELECT deleted, state FROM inventory.inventories
  WHERE realm = $1::text AND id = $2::text AND NOT closed AND $3::text IN ('', owner_id))sql"};

// The lists fetch one row more than a page, to learn whether another follows. The message of a row that
// starts beyond the page's bytes comes back NULL, so that it is not even read.
constexpr Statement kReadOwnersInventories{R"sql(
  SELECT id, CASE WHEN sum(octet_length(state)) OVER (ORDER BY id) - octet_length(state) < $5::bigint THEN state END
  FROM (SELECT id, state FROM inventory.inventories
        WHERE owner_id = $2::text AND owner_id <> '' AND realm = $1::text AND id > $3::text AND NOT deleted AND NOT closed
        ORDER BY id LIMIT $4::bigint + 1) page ORDER BY id)sql"};

constexpr Statement kReadChanges{R"sql(
  SELECT i.version, h.version, h.at_micros,
         CASE WHEN sum(octet_length(change) + 40) OVER (ORDER BY h.version) - octet_length(change) < $5::bigint THEN change END
  FROM inventory.inventories i
  LEFT JOIN (SELECT version, at_micros, change FROM inventory.history
             WHERE realm = $1::text AND inventory_id = $2::text AND version > $3::bigint
             ORDER BY version LIMIT $4::bigint) h ON true
  WHERE i.realm = $1::text AND i.id = $2::text AND NOT i.closed AND $6::text IN ('', i.owner_id) ORDER BY h.version)sql"};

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

}  // namespace

absl::Status ReadInventory(Connection& connection, const Lookup& lookup, v1::Inventory& inventory) {
  const std::string& id = lookup.inventory_id;
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kReadInventory, {lookup.realm, id, lookup.owner_id}));
  if (rows.empty()) return InventoryNotFound(id);
  return rows[0].Bool(0) ? InventoryDeleted(id) : Decode(rows[0], 1, "inventory", id, inventory);
}

absl::Status ReadOwnersInventories(Connection& connection, const std::string& realm,
                                   const std::string& owner_id, const Page& page,
                                   v1::ListInventoriesResponse& response) {
  LK_ASSIGN_OR_RETURN(
      const Rows rows,
      connection.Run(kReadOwnersInventories, {realm, owner_id, page.after, int64_t{page.size}, kPageBytes}));
  LK_ASSIGN_OR_RETURN(*response.mutable_next_page_token(), FillPage(rows, page, [&](const Row& row) {
    return Decode(row, 1, "inventory", row.View(0), *response.add_inventories());
  }));
  return absl::OkStatus();
}

absl::Status ReadChanges(Connection& connection, const Lookup& lookup, int64_t after_version, int page_size,
                         v1::ListChangesResponse& response) {
  const std::string& id = lookup.inventory_id;
  LK_ASSIGN_OR_RETURN(const Rows rows,
                      connection.Run(kReadChanges, {lookup.realm, id, after_version, int64_t{page_size},
                                                    kPageBytes, lookup.owner_id}));
  if (rows.empty()) return InventoryNotFound(id);
  response.set_version(rows[0].Int(0));
  for (const Row row : rows) {
    if (row.IsNull(3)) break;
    LK_RETURN_IF_ERROR(DecodeChange(row, 2, id, *response.add_changes()));
  }
  response.set_gap(after_version !=
                   (response.changes().empty() ? response.version() : VersionBefore(response.changes(0))));
  if (!response.changes().empty() && response.changes().rbegin()->version() < response.version()) {
    response.set_next_page_token(PageTokenAfter(absl::StrCat(response.changes().rbegin()->version())));
  }
  return absl::OkStatus();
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
