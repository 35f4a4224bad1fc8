// The catalogue as JSON that holds every item exactly, which a DataTable cannot: it has no conditions, and
// its cells are normalised.
#pragma once

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"
#include "inventory/content/items.h"

namespace lairkeep::inventory {

inline constexpr size_t kMaxItemsJsonBytes = 512 << 20;

// Whether the file is of this form, as against a DataTable.
bool IsItemsJson(absl::string_view bytes);

// One field on each line, in an order that never varies, so that a change to an item is a small diff.
std::string WriteItemsJson(const Catalog& catalog);

// Each item is valid by itself, and has an id of its own. They are not normalized.
absl::StatusOr<Items> ReadItemsJson(absl::string_view bytes);

}  // namespace lairkeep::inventory
