#include "inventory/store/write.h"

#include "absl/container/flat_hash_set.h"
#include "common/base/status.h"

namespace lairkeep::inventory {

absl::Status Write::FindLocks(Connection& connection) {
  locks.inventory_ids.resize(named);
  locks.rows.resize(locks.rows.size() - found.rows.size());
  found = {};
  const absl::Status status = command->FindLocks(connection, realm, reruns > 0, found);
  locks.rows.insert(locks.rows.end(), found.rows.begin(), found.rows.end());
  if (found.inventory_ids.empty()) return status;
  absl::flat_hash_set<absl::string_view> ids(locks.inventory_ids.begin(), locks.inventory_ids.end());
  for (const std::string& id : found.inventory_ids) {
    if (ids.insert(id).second) locks.inventory_ids.push_back(id);
  }
  return status;
}

}  // namespace lairkeep::inventory
