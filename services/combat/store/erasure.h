// Finding the rows that name a player, and writing them anew.
#pragma once

#include <string>
#include <vector>

#include "combat/store/history.h"
#include "combat/store/key.h"
#include "combat/store/state_columns.h"

namespace lairkeep::combat::store {

struct SearchPage {
  // Those whose bytes hold the player's id as a whole string. That may be chance, or another kind of id.
  std::vector<std::string> found;
  std::string last_id;  // Of all that were searched. Empty if there were none.
};

// Each searches the realm's next few rows after the id `after`. No index knows players.
absl::StatusOr<SearchPage> SearchEncounters(postgres::Connection& connection, const std::string& realm,
                                            const std::string& player_id, const std::string& after);
absl::StatusOr<SearchPage> SearchDeliveries(postgres::Connection& connection, const std::string& realm,
                                            const std::string& player_id, const std::string& after);

// The rest need one transaction, in which this comes first.
//
// Locks the fight's row, and for the next two seconds asks its holder to hand it over and keeps others from
// claiming it. Says whether nobody runs it now.
absl::StatusOr<bool> ReserveFight(postgres::Connection& connection, const Key& key);
absl::Status ReleaseFight(postgres::Connection& connection, const Key& key);

// Replaces or adds rows of one of a fight's tables, a few megabytes at a time.
class PartWriter {
 public:
  PartWriter(postgres::Connection& connection, const Key& key, Parts table)
      : connection_(connection), key_(key), table_(table) {}

  absl::Status Put(int64_t position, const std::string& part);
  // It must follow the last Put().
  absl::Status Flush();

 private:
  postgres::Connection& connection_;
  const Key& key_;
  const Parts table_;
  postgres::Array positions_ = postgres::Array::OfBigint();
  postgres::Array parts_ = postgres::Array::OfBytes();
};

struct RewrittenFight {
  std::string opening;
  StateColumns saved;
  std::string result;
};

// Stores it as the next revision, under an epoch from which no earlier cursor resumes, and releases it.
absl::Status ReplaceFight(postgres::Connection& connection, const Key& key, const RewrittenFight& fight);

// With its answers.
absl::Status RemoveFight(postgres::Connection& connection, const Key& key);

}  // namespace lairkeep::combat::store
