#pragma once

#include <cstddef>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/time/time.h"
#include "common/base/mutex.h"

namespace lairkeep::inventory {

// Bounds what each player's own writes make this replica store: so many bytes a day, and a day's worth at
// once. Refusals have a smaller allowance apart, so that they cannot use up the other. Any thread.
class PlayerStorage {
 public:
  enum Kind { kChange, kRefusal };

  static constexpr size_t kRefusalDivisor = 16;
  // More players than this who have yet to regain their whole allowance are not counted.
  static constexpr size_t kMaxPlayers = 500'000;

  explicit PlayerStorage(size_t bytes_a_day) : bytes_a_day_(bytes_a_day) {}

  // RateLimited if the allowance is used up.
  absl::Status Check(const std::string& realm, const std::string& player_id, Kind kind, absl::Time now);
  void Charge(const std::string& realm, const std::string& player_id, Kind kind, size_t bytes,
              absl::Time now);

 private:
  size_t BytesADay(Kind kind) const {
    return kind == kChange ? bytes_a_day_ : bytes_a_day_ / kRefusalDivisor;
  }

  const size_t bytes_a_day_;
  Mutex mutex_;
  // When the allowance will be whole again, by a hash of the realm, the player and the kind.
  absl::flat_hash_map<size_t, absl::Time> whole_at_ ABSL_GUARDED_BY(mutex_);
  absl::Time next_sweep_ ABSL_GUARDED_BY(mutex_) = absl::InfinitePast();
};

}  // namespace lairkeep::inventory
