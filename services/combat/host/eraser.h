#pragma once

#include <atomic>
#include <functional>
#include <string>

#include "combat/host/bosses.h"
#include "combat/host/settings.h"
#include "combat/store/key.h"
#include "common/postgres/workers.h"

namespace lairkeep::combat::host {

// Takes players out of all that Combat stores, one fight to a transaction. It has a worker of its own, so
// that no other call waits for it.
class Eraser {
 public:
  // `hand_over` makes this replica give a fight up, if it has it. Other replicas are asked through the
  // database.
  Eraser(const postgres::Database& database, const Settings& settings, Definitions& definitions,
         std::function<void(const store::Key&)> hand_over);

  postgres::Workers& worker() { return worker_; }

  // On the worker. Does a slice of the work: the realm's fights, and then its deliveries, since a running
  // fight may yet add one.
  absl::Status Erase(postgres::Connection& connection, const v1::ErasePlayerRequest& request,
                     v1::ErasePlayerResponse& response);

  // Ends any wait for a fight. Any thread.
  void Stop() { stopping_ = true; }

 private:
  absl::Status EraseFromFight(postgres::Connection& connection, const store::Key& key,
                              const std::string& player_id, v1::ErasePlayerResponse& response);

  const Settings& settings_;
  Definitions& definitions_;
  const std::function<void(const store::Key&)> hand_over_;
  std::atomic<bool> stopping_ = false;
  postgres::Workers worker_;
};

}  // namespace lairkeep::combat::host
