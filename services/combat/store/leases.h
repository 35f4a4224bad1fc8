// Who runs each fight. Leases are on the database's clock.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "combat/store/key.h"
#include "combat/store/stored.pb.h"
#include "common/postgres/connection.h"

namespace lairkeep::combat::store {

// One run of one replica, as it takes leases.
struct Owner {
  std::string id;
  std::string address;
  absl::Duration lease;
};

struct Lease {
  std::string owner_id;
  std::string owner_address;
  absl::Duration left;  // Zero once anyone may claim it.
  bool closed = false;
  int64_t epoch = 0;
  std::string damage;  // Empty unless it is set aside.

  bool held() const { return !owner_id.empty() && left > absl::ZeroDuration(); }
};

// Which of a fight's epochs announced only what is still true.
struct EpochHistory {
  // Whether someone who saw `sequence` in `epoch`, which is not past the present one, can go on from there.
  bool Continues(int64_t epoch, int64_t sequence) const;

  int64_t intact = 0;        // No owner has crashed since this epoch began.
  int64_t skipped_to = 0;    // The first epoch since the last restore, failover or erasure.
  int64_t skipped_from = 0;  // The epoch before that, if its owner had handed the fight over.
};

// A fight as last saved.
struct SavedFight {
  // Whether this epoch began without a handover from the one before.
  bool taken_over() const {
    return epoch > 1 && (epoch == history.intact ||
                         (epoch == history.skipped_to && history.skipped_from == 0 && revision > 0));
  }

  Key key;
  std::string boss_id;
  int64_t boss_version = 0;
  int64_t epoch = 0;
  EpochHistory history;
  int64_t revision = 0;
  stored::State state;
  bool set_aside = false;
  bool closed = false;
};

absl::StatusOr<std::optional<Lease>> ReadLease(postgres::Connection& connection, const Key& key);

// Ids by realm, of the open fights whose leases ran out longest ago.
absl::StatusOr<std::map<std::string, std::vector<std::string>>> ListUnowned(postgres::Connection& connection,
                                                                            int64_t limit);

enum class IfLocked { kWait, kSkip };

// Takes, under a new epoch, those of the fights that are not closed or reserved, and have no live lease but
// the owner's own.
absl::StatusOr<std::vector<SavedFight>> Claim(postgres::Connection& connection, const Owner& owner,
                                              const std::string& realm, std::vector<std::string> ids,
                                              IfLocked if_locked);

// For a fight that nobody runs.
absl::StatusOr<std::optional<SavedFight>> ReadSaved(postgres::Connection& connection, const Key& key);

}  // namespace lairkeep::combat::store
