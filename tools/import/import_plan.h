#pragma once

#include <string>
#include <vector>

#include "inventory/content/item_file.h"
#include "inventory/content/items.h"

namespace lairkeep::inventory {

// What importing a file would do to a catalogue.
struct ImportPlan {
  // The new and the changed, to be put.
  Items items;
  // One line for each of those: `+ shrimp (max_stack 28)`, `~ potion: max_stack 10 -> 20`. Printable.
  std::vector<std::string> lines;
  // One line for each item that loses a value: `sword loses tags, conditions`. Printable.
  std::vector<std::string> cleared;
  int added = 0;
  int unchanged = 0;
};

// An item that exists keeps its conditions, and any field or property for which the file has no column.
ImportPlan PlanImport(const Catalog& catalog, std::vector<FileItem> rows);

// Each item replaces the one that exists, in every field.
ImportPlan PlanWholeItems(const Catalog& catalog, Items items);

}  // namespace lairkeep::inventory
