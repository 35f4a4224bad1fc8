// Boss files and their versions. Here and in the rest of this folder, errors are postgres::Connection's, and
// writes need a guarded connection.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/postgres/connection.h"
#include "lairkeep/combat/v1/combat_service.pb.h"

namespace lairkeep::combat::store {

struct NewBoss {
  std::string boss_id;
  std::string name;
  std::string text;
  std::string request_key;  // May be empty.
  bool built_in = false;    // If so, it replaces only a version that was built in too.
};

struct BossPut {
  enum Kind { kStored, kUnchanged, kReplayed, kRequestIdReused };
  Kind kind = kStored;
  int64_t version = 0;
};

absl::StatusOr<BossPut> PutBoss(postgres::Connection& connection, const NewBoss& boss);

// Version 0 is the newest.
absl::StatusOr<std::optional<v1::Boss>> ReadBoss(postgres::Connection& connection, const std::string& boss_id,
                                                 int64_t version);

// The newest versions, without their texts.
absl::StatusOr<std::vector<v1::Boss>> ListBosses(postgres::Connection& connection, const std::string& after,
                                                 int limit);

}  // namespace lairkeep::combat::store
