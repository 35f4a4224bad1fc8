// Reading an economy file.
#pragma once

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "common/yaml/report.h"
#include "inventory/economy/economy.h"
#include "inventory/rules/catalog.h"

namespace lairkeep::inventory {

struct EconomyFile {
  // INVALID_ECONOMY with the errors, if there are any. `name` is the file's, for them.
  absl::Status status(absl::string_view name) const;

  // Null if the file has an error.
  std::shared_ptr<Economy> economy;
  std::vector<yaml::Diagnostic> diagnostics;
};

// With a catalogue, it also checks that the items exist.
EconomyFile ReadEconomy(absl::string_view text, const Catalog* catalog = nullptr);

// A file that was stored once must go on being read, so it is spared the errors that only guess at a slip.
EconomyFile ReadStoredEconomy(absl::string_view text);

}  // namespace lairkeep::inventory
