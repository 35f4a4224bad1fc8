// Giving a grant to a few hundred owners: their inventories are read, and one BatchTransact is sent.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "client/client.h"
#include "tools/import/grant.h"
#include "tools/import/grant_report.h"

namespace lairkeep::inventory {

struct GrantedItem {
  v1::Item item;
  int64_t quantity = 0;
};

// Waits until the client may send one more read without crowding out the game's own.
void AwaitReadSlot(client::Client& client, const int& under_way);

// Every owner is noted in the report, unless it gives an error.
absl::Status GrantToBatch(client::Client& client, const GrantOptions& grant,
                          const std::vector<GrantedItem>& items, const std::vector<v1::OwnerInfo>& owners,
                          GrantReport& report);

}  // namespace lairkeep::inventory
