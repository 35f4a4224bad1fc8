// A folder of content: items.csv or items.json, economy.yaml, and bosses/*.yaml. Each part may be missing.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "inventory/rules/catalog.h"
#include "tools/import/import_plan.h"

namespace lairkeep::content {

struct ContentFile {
  std::string path;
  std::string bytes;
};

struct ContentFolder {
  std::optional<ContentFile> items;
  std::optional<ContentFile> economy;
  // By the id in the file, whatever the file is called.
  std::map<std::string, ContentFile> bosses;
};

// It is an error if two files hold the same part, or if a boss file's id cannot be read.
absl::StatusOr<ContentFolder> ReadContentFolder(const std::string& path, bool with_bosses);

// What either form of the items would change. A table's warnings are added to `warnings`.
absl::StatusOr<inventory::ImportPlan> PlanItemsFile(const ContentFile& file,
                                                    const inventory::Catalog& catalog,
                                                    std::vector<std::string>& warnings);

// In UTF-8 with line feeds, so that a checkout on Windows is the same content.
std::string PlainText(absl::string_view bytes);

// Whether the file can be decoded, and then has that text.
bool HasText(const ContentFile& file, absl::string_view text);

}  // namespace lairkeep::content
