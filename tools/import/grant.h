// Giving the same items to many owners, once each.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "common/channel/endpoint.h"

namespace lairkeep::inventory {

struct GrantOptions {
  Endpoint service;
  std::string realm = "default";
  // With an owner's id it makes the once key, so nothing else about the grant or the owner decides who has
  // had it.
  std::string name;
  // Each is ITEM=QUANTITY.
  std::vector<std::string> items;
  // The list of owners. Empty means all.
  std::string owners_path;
  std::string inventory_pattern = "*";
  // To accounts in place of their characters.
  bool to_accounts = false;
  std::string reason;
  std::string public_reason;
  std::string source = "grant";
  bool dry_run = false;
  bool verbose = false;
};

// The report goes to `out`, and progress to `notes`. An owner who is left out does not stop the others, but
// it is then an error, unless the grant is to all and was not meant for that owner.
absl::Status RunGrant(const GrantOptions& grant, std::ostream& out, std::ostream& notes);

}  // namespace lairkeep::inventory
