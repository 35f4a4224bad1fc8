#pragma once

#include <grpcpp/support/server_callback.h>

#include <memory>

#include "absl/container/flat_hash_set.h"
#include "combat/rpc/outlets.h"
#include "combat/rpc/router.h"
#include "common/base/periodic.h"
#include "common/dispatch/dispatcher.h"

namespace lairkeep::combat::rpc {

// This replica's watches of fights: served by a fight here, or relayed from its owner. Any thread.
class Watches {
 public:
  Watches(Router& router, const Settings& settings);

  void AddRoutes(Dispatcher& dispatcher);

  void OnListening(int port) { port_ = port; }

  // Closes the relayed streams, now and from now on. Fights close their own as they leave.
  void Drain();

 private:
  class Watch;

  absl::Status Open(const std::shared_ptr<Stream<v1::WatchEncounterResponse>>& stream,
                    const v1::WatchEncounterRequest& request);
  absl::Status OpenMany(const std::shared_ptr<Stream<v1::WatchEncountersResponse>>& stream,
                        const v1::WatchEncountersRequest& request);
  absl::Status Start(const std::shared_ptr<Outlet>& outlet, const Hop& hop, const std::string& peer,
                     const v1::WatchEncounterRequest& request);
  void Patrol();
  std::vector<std::shared_ptr<Watch>> All();

  Router& router_;
  const Settings& settings_;
  std::atomic<bool> draining_ = false;
  std::atomic<int> port_ = 0;
  Mutex mutex_;
  absl::flat_hash_set<std::shared_ptr<Watch>> open_ ABSL_GUARDED_BY(mutex_);
  host::Quota streams_;  // Its destruction waits for the last watch, which uses the members above.
  Periodic patrol_;
};

}  // namespace lairkeep::combat::rpc
