#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "common/channel/endpoint.h"
#include "inventory/content/item_file.h"
#include "inventory/rules/catalog.h"
#include "lairkeep/inventory/v1/inventory_service.grpc.pb.h"

namespace lairkeep::inventory {

struct Import {
  std::string path;
  Endpoint service;
  ItemFileOptions file;
  bool dry_run = false;
  // Print every changed item, not only the first hundred.
  bool verbose = false;
};

// Reads an item file, prints what it changes to `out`, and has the service apply all of it or none. Warnings
// and progress go to `notes`.
absl::Status ImportItems(const Import& import, std::ostream& out, std::ostream& notes);

// Its version is the first page's: if the catalogue changes meanwhile, the put that expects it is refused.
absl::StatusOr<Catalog> FetchCatalog(v1::InventoryService::Stub& stub, std::ostream& notes);

// For ColumnChoices::is_property: a column that the catalogue already has as a property stays one.
std::function<bool(absl::string_view)> IsPropertyOf(const Catalog& catalog);

// The first hundred lines and a count of the rest, unless `all` is set.
void PrintSome(const std::vector<std::string>& lines, absl::string_view prefix, bool all, std::ostream& out);

}  // namespace lairkeep::inventory
