#include "inventory/store/put_content.h"

#include <algorithm>

#include "common/base/canonical.h"
#include "common/base/errors.h"
#include "common/base/random_id.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/content/items.h"
#include "inventory/economy/errors.h"
#include "inventory/economy/read.h"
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

// Runs `put` with the catalogue locked, unless the request id has been seen. It gets the edition to give the
// catalogue, and says whether it changed anything.
template <typename Response, typename Request>
absl::StatusOr<Response> PutOnce(
    Connection& connection, CatalogCache& cache, const Request& request, int64_t fingerprint,
    absl::FunctionRef<absl::StatusOr<bool>(const Catalog&, int64_t edition, Response&)> put) {
  Response response;
  LK_RETURN_IF_ERROR(connection.Transaction([&]() -> absl::Status {
    LK_RETURN_IF_ERROR(connection.Run(kLockCatalog).status());
    LK_ASSIGN_OR_RETURN(const Rows earlier, connection.Run(kFindCatalogRequest, {request.request_id()}));
    if (!earlier.empty()) {
      if (earlier[0].Int(0) != fingerprint) return RequestIdReused(request.request_id());
      LK_RETURN_IF_ERROR(Decode(earlier[0], 1, "outcome of request", request.request_id(), response));
      response.set_replayed(true);
      return absl::OkStatus();
    }
    LK_ASSIGN_OR_RETURN(const auto catalog, cache.RefreshLocked(connection));
    const auto edition = static_cast<int64_t>(RandomBits() | 1U);
    LK_ASSIGN_OR_RETURN(const bool changed, put(*catalog, edition, response));
    if (request.dry_run() || (!changed && request.request_id().empty())) return absl::OkStatus();
    return connection
        .Run(kAddCatalogRequest, {request.request_id(), response.version(), request.reason(), fingerprint,
                                  response.SerializeAsString(), edition})
        .status();
  }));
  // So that the next write need not wait to load it. If this fails, that write does.
  cache.Refresh(connection).IgnoreError();
  return response;
}

}  // namespace

absl::StatusOr<v1::PutItemsResponse> StoreItems(Connection& connection, CatalogCache& cache,
                                                const CustomConditions& custom,
                                                const v1::PutItemsRequest& request) {
  LK_ASSIGN_OR_RETURN(const ItemFields fields, ParseItemFields(request.fields()));
  if (request.only_new() && !fields.empty()) return InvalidField("fields", "has no meaning with only_new");
  const int64_t fingerprint = request.request_id().empty() ? 0 : ItemsFingerprint(request, fields);
  const auto put = [&](const Catalog& catalog, int64_t edition,
                       v1::PutItemsResponse& response) -> absl::StatusOr<bool> {
    if (request.expected_version() != 0 && request.expected_version() != catalog.version())
      return VersionMismatch("the catalogue", catalog.version(), request.expected_version());
    LK_ASSIGN_OR_RETURN(const CatalogUpdate update,
                        PlanUpdate(catalog, request.items(), request.only_new(), custom, fields));
    ReportCleared(update, response);
    response.set_added(update.added);
    response.set_changed(static_cast<int>(update.items.size()) - update.added);
    response.set_unchanged(request.items_size() - static_cast<int>(update.items.size()));
    const bool changes = !update.items.empty() && !request.dry_run();
    response.set_version(changes ? std::max(catalog.version(), connection.generation()) + 1
                                 : catalog.version());
    if (changes) LK_RETURN_IF_ERROR(Upsert(connection, update, response.version(), edition));
    return changes;
  };
  return PutOnce<v1::PutItemsResponse>(connection, cache, request, fingerprint, put);
}

absl::StatusOr<v1::PutEconomyResponse> StoreEconomy(Connection& connection, CatalogCache& cache,
                                                    const v1::PutEconomyRequest& request) {
  static constexpr Statement kAddEconomy{
      "INSERT INTO inventory.economies VALUES ($1::bigint, $2::bigint, $3::text)"};
  const auto put = [&](const Catalog& catalog, int64_t edition,
                       v1::PutEconomyResponse& response) -> absl::StatusOr<bool> {
    v1::GetEconomyResponse before;
    LK_RETURN_IF_ERROR(ReadEconomyText(connection, 0, before));
    if (request.expected_version() != 0 && request.expected_version() != before.version())
      return VersionMismatch("the economy", before.version(), request.expected_version());
    LK_RETURN_IF_ERROR(ReadEconomy(request.text(), &catalog).status("text"));
    response.set_changed(request.text() != before.text());
    response.set_version(before.version());
    if (!response.changed() || request.dry_run()) return false;
    response.set_version(std::max(before.version(), connection.generation()) + 1);
    LK_RETURN_IF_ERROR(connection.Run(kAddEconomy, {response.version(), edition, request.text()}).status());
    LK_RETURN_IF_ERROR(connection.Run(kSetCatalogVersion, {catalog.version(), edition}).status());
    return true;
  };
  return PutOnce<v1::PutEconomyResponse>(connection, cache, request,
                                         static_cast<int64_t>(StableHash("economy " + request.text())), put);
}

absl::Status ReadEconomyText(Connection& connection, int64_t version, v1::GetEconomyResponse& response) {
  static constexpr Statement kReadText{
      "SELECT version, text FROM inventory.economies WHERE $1::bigint IN (0, version) ORDER BY version DESC "
      "LIMIT 1"};
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kReadText, {version}));
  if (rows.empty()) return version == 0 ? absl::OkStatus() : EconomyNotFound(version);
  response.set_version(rows[0].Int(0));
  response.set_text(rows[0].Text(1));
  return absl::OkStatus();
}

}  // namespace lairkeep::inventory
