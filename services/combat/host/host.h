#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "combat/host/creation.h"
#include "combat/host/delivery_worker.h"
#include "combat/host/eraser.h"
#include "combat/host/loader.h"
#include "combat/host/saver.h"
#include "combat/host/tick_threads.h"

namespace lairkeep::combat::host {

// One replica's fights, and the threads that tick, save, claim, deliver and prune for them. Any thread; only
// Drain() and destruction wait.
class Host {
 public:
  Host(const postgres::Database& database, Settings settings);
  // Every call must have been answered.
  ~Host();

  // Begins to take fights. Other replicas reach this one at `address`.
  void Start(const std::string& address);
  // Takes no more, and hands over those that it has.
  void Drain();

  // Answers once the fight is committed.
  void Create(NewFight fight, absl::Time deadline, Done<stored::Answer> done);

  // Null unless the fight is here.
  std::shared_ptr<HostedFight> Find(const store::Key& key) { return directory_.Find(key); }
  // Asks the database if it is not here, and takes it if nobody has it.
  void Locate(const store::Key& key, Done<Location> done);

  const Settings& settings() const { return settings_; }
  postgres::Workers& workers() { return *workers_; }
  postgres::Workers& replay_worker() { return *replay_worker_; }
  InventoryClient& inventory() { return *inventory_; }
  DeliveryWorker& delivery_worker() { return *delivery_worker_; }
  Eraser& eraser() { return *eraser_; }

 private:
  enum class Phase { kStarting, kServing, kDraining };

  absl::Status CheckServing() const;
  absl::Status CheckRoomFor(const v1::Setup& setup) const;
  void CreateOnWorker(postgres::Connection& connection, NewFight fight, const Done<stored::Answer>& done);
  void HandOver(const store::Key& key);
  void Sweep();
  void Prune();
  void MeasureOutbox();

  const Settings settings_;
  const SteadyClock clock_;
  store::Owner self_;  // Constant once serving.
  std::atomic<Phase> phase_ = Phase::kStarting;

  Quota fights_;
  Quota finished_fights_;
  Quota answer_bytes_;
  TickThreads threads_;
  Directory directory_;
  Definitions definitions_;

  // The destructor ends these in the order that their threads' work needs.
  std::optional<Saver> saver_;
  std::optional<postgres::Workers> workers_;
  std::optional<postgres::Workers> replay_worker_;
  std::optional<InventoryClient> inventory_;
  std::optional<DeliveryWorker> delivery_worker_;
  std::optional<Eraser> eraser_;
  const HostDependencies dependencies_;
  Loader loader_;

  postgres::Connection sweep_connection_;
  absl::Time sweep_from_ = absl::InfinitePast();
  postgres::Connection prune_connection_;
  std::optional<Periodic> sweeps_;
  std::optional<Periodic> prunes_;
};

}  // namespace lairkeep::combat::host
