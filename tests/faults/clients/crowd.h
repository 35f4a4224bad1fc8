#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <thread>
#include <vector>

#include "tests/faults/clients/feed_follower.h"
#include "tests/faults/clients/world.h"
#include "tests/inventory/bazaar/bazaar.h"

namespace lairkeep::faults {

// Traders, fighters, callers of the economy, a watcher for each bag and a follower of each realm's feed, each
// on a thread. A client that cannot go on is a violation.
class Crowd {
 public:
  explicit Crowd(Caller& caller);
  ~Crowd();

  // Waits until every trade and fight under way has had its answer.
  void StopPlaying();
  // Once nothing writes any more: waits until each watcher has its bag's last version.
  void StopWatching();

  // Once nothing plays any more.
  void CheckBazaar();
  // Last of all, since the checks before it write too.
  void CheckFeeds();

 private:
  std::jthread Spawn(std::function<void(Caller&)> client);

  Caller& caller_;
  bazaar::Line line_;
  bazaar::Bazaar bazaar_{line_};
  std::atomic<bool> playing_ = true;
  std::array<std::atomic<int64_t>, kPlayers> last_versions_;
  std::atomic<bool> finishing_ = false;
  std::array<FeedFollower, 3> feeds_{FeedFollower("default"), FeedFollower(bazaar::Bazaar::kRealms[0]),
                                     FeedFollower(bazaar::Bazaar::kRealms[1])};
  std::vector<std::jthread> followers_;
  std::vector<std::jthread> watchers_;
  std::vector<std::jthread> players_;
};

}  // namespace lairkeep::faults
