#include "inventory/store/put_items.h"

#include <algorithm>

#include "common/base/canonical.h"
#include "common/base/errors.h"
#include "common/base/random_id.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/content/items.h"
#include "inventory/rules/errors.h"

namespace lairkeep::inventory {
namespace {

constexpr size_t kBytesPerStatement = 1 << 20;

constexpr Statement kLockCatalog{"SELECT version FROM inventory.catalog FOR UPDATE"};
constexpr Statement kFindCatalogRequest{
    "SELECT fingerprint, result FROM inventory.catalog_puts WHERE request_id = $1::text"};
constexpr Statement kUpsertItems{
    "INSERT INTO inventory.items SELECT key, $1::bigint, item FROM unnest($2::text[], $3::bytea[]) t(key, "
    "item)"
    " ON CONFLICT (key) DO UPDATE SET version = excluded.version, item = excluded.item"};
constexpr Statement kSetCatalogVersion{
    "UPDATE inventory.catalog SET version = $1::bigint, edition = $2::bigint"};
constexpr Statement kAddCatalogRequest{
    "INSERT INTO inventory.catalog_puts (request_id, version, reason, fingerprint, result, edition)"
    " VALUES (nullif($1::text, ''), $2::bigint, $3::text, $4::bigint, $5::bytea, $6::bigint)"};

int64_t ItemsFingerprint(const v1::PutItemsRequest& request, const ItemFields& fields) {
  uint64_t hash = request.only_new() ? 1 : 0;
  for (const int field : fields) hash = StableHash(absl::StrCat(hash, "=", field));
  for (const v1::Item& item : request.items())
    hash = StableHash(absl::StrCat(hash, ":", CanonicalBytes(item)));
  return static_cast<int64_t>(hash);
}

void ReportCleared(const CatalogUpdate& update, v1::PutItemsResponse& response) {
  response.set_cleared_count(update.cleared_count);
  for (const auto& [item_id, fields] : update.cleared) {
    v1::ClearedFields& entry = *response.add_cleared();
    entry.set_item_id(item_id);
    entry.mutable_fields()->Assign(fields.begin(), fields.end());
  }
}

absl::Status Upsert(Connection& connection, const CatalogUpdate& update, int64_t version, int64_t edition) {
  for (size_t next = 0; next < update.items.size();) {
    Array keys = Array::OfText(), items = Array::OfBytes();
    for (; next < update.items.size() && items.encoded().size() < kBytesPerStatement; ++next) {
      keys.Add(update.items[next].key);
      items.Add(update.items[next].bytes);
    }
    LK_RETURN_IF_ERROR(connection.Run(kUpsertItems, {version, keys, items}).status());
  }
  return update.items.empty() ? absl::OkStatus()
                              : connection.Run(kSetCatalogVersion, {version, edition}).status();
}

}  // namespace

absl::StatusOr<v1::PutItemsResponse> StoreItems(Connection& connection, CatalogCache& cache,
                                                const CustomConditions& custom,
                                                const v1::PutItemsRequest& request) {
  LK_ASSIGN_OR_RETURN(const ItemFields fields, ParseItemFields(request.fields()));
  if (request.only_new() && !fields.empty()) return InvalidField("fields", "has no meaning with only_new");
  const int64_t fingerprint = request.request_id().empty() ? 0 : ItemsFingerprint(request, fields);
  v1::PutItemsResponse response;
  const absl::Status status = connection.Transaction([&]() -> absl::Status {
    LK_RETURN_IF_ERROR(connection.Run(kLockCatalog).status());
    LK_ASSIGN_OR_RETURN(const Rows earlier, connection.Run(kFindCatalogRequest, {request.request_id()}));
    if (!earlier.empty()) {
      if (earlier[0].Int(0) != fingerprint) return RequestIdReused(request.request_id());
      LK_RETURN_IF_ERROR(Decode(earlier[0], 1, "outcome of request", request.request_id(), response));
      response.set_replayed(true);
      return absl::OkStatus();
    }
    LK_ASSIGN_OR_RETURN(const auto catalog, cache.RefreshLocked(connection));
    if (request.expected_version() != 0 && request.expected_version() != catalog->version()) {
      return VersionMismatch("the catalogue", catalog->version(), request.expected_version());
    }
    LK_ASSIGN_OR_RETURN(const CatalogUpdate update,
                        PlanUpdate(*catalog, request.items(), request.only_new(), custom, fields));
    ReportCleared(update, response);
    response.set_added(update.added);
    response.set_changed(static_cast<int>(update.items.size()) - update.added);
    response.set_unchanged(request.items_size() - static_cast<int>(update.items.size()));
    const bool changes = !update.items.empty() && !request.dry_run();
    response.set_version(changes ? std::max(catalog->version(), connection.generation()) + 1
                                 : catalog->version());
    if (request.dry_run() || (update.items.empty() && request.request_id().empty())) return absl::OkStatus();
    const auto edition = static_cast<int64_t>(StableHash(RandomId()) | 1U);
    LK_RETURN_IF_ERROR(Upsert(connection, update, response.version(), edition));
    return connection
        .Run(kAddCatalogRequest, {request.request_id(), response.version(), request.reason(), fingerprint,
                                  response.SerializeAsString(), edition})
        .status();
  });
  LK_RETURN_IF_ERROR(status);
  // So that the next write need not wait to load it. If this fails, that write does.
  cache.Refresh(connection).IgnoreError();
  return response;
}

}  // namespace lairkeep::inventory
