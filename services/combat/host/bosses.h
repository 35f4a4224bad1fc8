// Boss files: storing them, and sharing what they compile to.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "common/base/mutex.h"
#include "common/postgres/connection.h"
#include "lairkeep/combat/v1/combat_service.pb.h"

namespace lairkeep::combat {

struct Definition;

// Stores the bosses that come with the program, except those that a user has replaced.
absl::Status InstallDefaultBosses(const postgres::Database& database);

namespace host {

class InventoryClient;

// `request_key` is empty if the request has no id. It waits for the database and for Inventory.
absl::Status PutBoss(postgres::Connection& connection, InventoryClient& inventory,
                     const v1::PutBossRequest& request, const std::string& request_key,
                     v1::PutBossResponse& response);

// Compiled bosses, by their text: after a restore, an id and a version may stand for another. Any thread.
class Definitions {
 public:
  struct Version {
    int64_t number = 0;
    std::shared_ptr<const Definition> definition;
  };

  // Version 0 is the newest.
  absl::StatusOr<Version> Get(postgres::Connection& connection, const std::string& boss_id, int64_t version);

 private:
  Mutex mutex_;
  std::map<std::string, std::shared_ptr<const Definition>> compiled_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace host
}  // namespace lairkeep::combat
