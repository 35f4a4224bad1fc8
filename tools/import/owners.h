// Owners as JSON lines: each line is an OwnerRecord.
#pragma once

#include <ostream>
#include <string>

#include "absl/status/status.h"
#include "common/channel/endpoint.h"

namespace lairkeep::inventory {

struct OwnerFile {
  Endpoint service;
  std::string realm = "default";
  std::string path;
  std::string reason = "import";
};

// A line that is refused is reported to `notes`, as progress is, and the others go on. It is then an error.
absl::Status ImportOwners(const OwnerFile& file, std::ostream& out, std::ostream& notes);

// To `out` if there is no path. It is an error if the realm changes meanwhile, or if offers hold goods.
absl::Status ExportOwners(const OwnerFile& file, std::ostream& out, std::ostream& notes);

}  // namespace lairkeep::inventory
