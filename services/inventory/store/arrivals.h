// Bringing an owner's whole inventories into a realm: by an import, or by a move.
#pragma once

#include <string>

#include "inventory/store/owners.h"

namespace lairkeep::inventory {

absl::Status ValidateOwnerRecord(const v1::OwnerRecord& record);

// Creates the record's inventories, all or none.
class ImportCommand : public Command {
 public:
  explicit ImportCommand(v1::OwnerRecord record) : record_(std::move(record)) {}

  size_t bytes() const override { return record_.ByteSizeLong(); }
  Locks NamedLocks() const override;
  absl::Status FindLocks(Connection& connection, const std::string& realm, bool again,
                         FoundLocks& found) override;
  absl::Status Apply(const Workbench& bench) const override { return InstallAll(bench, /*crosses=*/false); }

 protected:
  absl::Status InstallAll(const Workbench& bench, bool crosses) const;

  const v1::OwnerRecord record_;

 private:
  OwnedInventories owned_;
};

}  // namespace lairkeep::inventory
