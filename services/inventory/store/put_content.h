#pragma once

#include "absl/status/statusor.h"
#include "inventory/rules/conditions.h"
#include "inventory/store/catalog_cache.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {

// Checks the items and stores those that differ, all or none. It never makes an inventory's write wait.
absl::StatusOr<v1::PutItemsResponse> StoreItems(Connection& connection, CatalogCache& cache,
                                                const CustomConditions& custom,
                                                const v1::PutItemsRequest& request);

// The same for the economy.
absl::StatusOr<v1::PutEconomyResponse> StoreEconomy(Connection& connection, CatalogCache& cache,
                                                    const v1::PutEconomyRequest& request);

// The newest if `version` is 0.
absl::Status ReadEconomyText(Connection& connection, int64_t version, v1::GetEconomyResponse& response);

}  // namespace lairkeep::inventory
