// What makes an item valid, and what a set of items would change in a catalogue.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "inventory/content/item_patch.h"
#include "inventory/rules/conditions.h"

namespace lairkeep::inventory {

using Items = google::protobuf::RepeatedPtrField<v1::Item>;

// What can be checked of one item alone.
absl::Status ValidateItem(const v1::Item& item);

// Fills in the defaults, and takes the spelling of `existing`, which may be null: stacks hold that spelling.
void Normalize(v1::Item& item, const v1::Item* existing);

struct CatalogUpdate {
  struct Entry {
    std::string key;
    std::string bytes;
  };
  // The new and the changed, normalized.
  std::vector<Entry> items;
  int added = 0;

  struct Cleared {
    std::string item_id;
    std::vector<std::string> fields;
  };
  // The first kMaxClearedItems of the `cleared_count` items that lose something.
  std::vector<Cleared> cleared;
  int cleared_count = 0;
};

// Checks the items, alone and against the rest of the catalogue. With `only_new`, an item that exists is left
// as it is. With `fields`, it changes only in those.
absl::StatusOr<CatalogUpdate> PlanUpdate(const Catalog& catalog, const Items& items, bool only_new,
                                         const CustomConditions& custom, const ItemFields& fields = {});

}  // namespace lairkeep::inventory
