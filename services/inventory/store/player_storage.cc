#include "inventory/store/player_storage.h"

#include <algorithm>

#include "absl/hash/hash.h"
#include "common/auth/errors.h"

namespace lairkeep::inventory {
namespace {

constexpr absl::Duration kDay = absl::Hours(24);

}  // namespace

absl::Status PlayerStorage::Check(const std::string& realm, const std::string& player_id, Kind kind,
                                  absl::Time now) {
  MutexLock lock(mutex_);
  const auto found = whole_at_.find(absl::HashOf(realm, player_id, kind));
  if (found == whole_at_.end() || found->second < now + kDay) return absl::OkStatus();
  return auth::RateLimited(BytesADay(kind),
                           kind == kChange ? "bytes of history a day" : "bytes of refused requests a day");
}

void PlayerStorage::Charge(const std::string& realm, const std::string& player_id, Kind kind, size_t bytes,
                           absl::Time now) {
  const size_t key = absl::HashOf(realm, player_id, kind);
  MutexLock lock(mutex_);
  if (now >= next_sweep_) {
    absl::erase_if(whole_at_, [now](const auto& entry) { return entry.second <= now; });
    next_sweep_ = now + absl::Minutes(1);
  }
  if (whole_at_.size() >= kMaxPlayers && !whole_at_.contains(key)) return;
  absl::Time& whole_at = whole_at_[key];
  whole_at =
      std::max(whole_at, now) + kDay * (static_cast<double>(bytes) / static_cast<double>(BytesADay(kind)));
}

}  // namespace lairkeep::inventory
