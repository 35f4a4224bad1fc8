#pragma once

#include "common/dispatch/request_limits.h"
#include "inventory/rules/limits.h"

namespace lairkeep::inventory {

// Room for the largest requests that rules/limits.h allows. Only for a batch and a put are the totals less
// than the product of those limits, which would take gigabytes to parse.
inline RequestLimits InventoryRequestLimits() {
  constexpr RequestLimits::Size kTransaction{.bytes = 16 << 20, .entries = 1'200'000};
  return {.by_request = {{"CreateInventoryRequest", kTransaction},
                         {"TransactRequest", kTransaction},
                         {"BatchTransactRequest", {.bytes = 192 << 20, .entries = 2'500'000}},
                         {"ImportOwnersRequest", {.bytes = 48 << 20, .entries = 2'500'000}},
                         {"PutEconomyRequest", {.bytes = 2 << 20}},
                         {"PutItemsRequest", {.bytes = 192 << 20, .entries = 16'000'000}}},
          // A key has at least one byte, and an encoded property at least four.
          .entries_by_field = {{"transactions", kMaxTransactionsPerBatch},
                               {"operations", kMaxOperations},
                               {"initial_items", kMaxInitialItems},
                               {"accepted_tags", kMaxTags},
                               {"fences", kMaxFences},
                               {"owners", kMaxTransactionsPerBatch},
                               {"attributes", kMaxAttributeBytes},
                               {"set_attributes", kMaxAttributeBytes},
                               {"context", kMaxContextBytes},
                               {"items", kMaxCatalogItems},
                               {"tags", kMaxTags},
                               {"conditions", kMaxConditions},
                               {"properties", kMaxItemBytes / 4}}};
}

}  // namespace lairkeep::inventory
