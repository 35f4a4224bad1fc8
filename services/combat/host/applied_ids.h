#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/container/btree_set.h"
#include "absl/status/status.h"
#include "combat/host/quota.h"
#include "combat/sim/fight.h"
#include "combat/store/stored.pb.h"

namespace lairkeep::combat::host {

// Every request id that one fight has applied, for as long as the fight is kept. Each is a mark of eight
// bytes: seven bits for the caller, which is a player's number in the fight or else 0, and a hash of the id.
// So no caller can block another's ids, and a mark names nobody.
//
// The newest marks are saved with the state. Once there are enough, they go into a row of their own.
class AppliedIds {
 public:
  // `fight` must outlive this. `rows` and `state` are as saved.
  AppliedIds(const Fight& fight, Quota& bytes, std::vector<uint64_t> rows, const stored::State& state);

  // These take a key from RequestKey().
  bool Contains(const std::string& key) const { return !key.empty() && marks_.contains(MarkOf(key)); }
  // Whether its caller may have another applied.
  absl::Status CheckRoom(const std::string& key) const;
  // Does nothing for a request that had no id.
  void Add(const std::string& key);

  // Adds the newest to `state`; or gives them as a stored::MarkList, for a row.
  std::string Capture(stored::State& state);

 private:
  uint64_t MarkOf(absl::string_view key) const;
  // False if it was known.
  bool Insert(uint64_t mark);

  const Fight& fight_;
  Quota::Share share_;
  absl::btree_set<uint64_t> marks_;
  std::array<uint32_t, 128> counts_{};  // By caller.
  stored::MarkList newest_;
};

}  // namespace lairkeep::combat::host
