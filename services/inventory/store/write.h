#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "inventory/store/command.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {

struct Answer {
  v1::TransactResponse response;
  std::unique_ptr<v1::Receipt> receipt;  // Null if the command gave none.
};

// One valid command on its way to the database.
struct Write {
  // Fills in the fields that follow from the caller, the request id and the command.
  void Prepare() {
    locks = command->NamedLocks();
    named = locks.inventory_ids.size();
    weight =
        locks.inventory_ids.size() + locks.rows.size() + fences.size() / 64 + command->bytes() / (16 << 10);
    if (request_id.empty()) return;
    outcome_key = OutcomeKey(caller, request_id);
    fingerprint = command->Fingerprint();
  }

  // Adds to `locks` what the command finds now, in place of what it found before.
  absl::Status FindLocks(Connection& connection);

  std::string realm;
  std::string caller = kServerCaller;
  std::optional<Player> player;
  std::string key_name;
  std::string request_id;
  std::string reason;
  std::string source;
  bool has_own_source = false;  // Its caller chose it.
  int64_t reverts_position = 0;
  // Items may leave a frozen owner.
  bool overrides_freeze = false;
  std::string public_reason;
  std::string once_key;
  std::vector<std::pair<std::string, int64_t>> fences;
  bool ignore_unrelated_fences = false;
  // If this is a repeat that says so: when the request was first sent, by its caller's clock.
  absl::Time first_sent = absl::InfiniteFuture();
  std::unique_ptr<Command> command;
  bool omit_inventories = false;
  // False for one of a batch.
  bool whole_call = true;
  // On SteadyNow()'s clock. A write still queued then is dropped.
  absl::Time deadline = absl::InfiniteFuture();
  // Called exactly once, on any thread, after the commit. It must not block.
  std::function<void(absl::StatusOr<Answer>)> done;

  // The store fills in the rest.
  Locks locks;       // Those that are named, and then those that were found.
  size_t named = 0;  // How many of its inventories are named.
  FoundLocks found;
  // How often its locks were outdated, and whether they were in the last attempt.
  int reruns = 0;
  bool wants_rerun = false;
  std::string outcome_key;  // Empty without a request id.
  int64_t fingerprint = 0;
  size_t weight = 1;
  absl::Time submitted;
  // Errors if its player has no allowance left for a change, or for a refusal. See PlayerStorage.
  absl::Status room_for_change;
  absl::Status room_for_refusal;
};

// A write that the service makes by itself.
inline std::unique_ptr<Write> SystemWrite(const std::string& realm, std::string reason,
                                          std::unique_ptr<Command> command) {
  auto write = std::make_unique<Write>();
  write->realm = realm;
  write->caller = kSystemCaller;
  write->overrides_freeze = true;
  write->reason = std::move(reason);
  write->command = std::move(command);
  write->omit_inventories = true;
  write->whole_call = false;
  return write;
}

using Writes = std::vector<std::unique_ptr<Write>>;

inline bool SpansRealms(const Writes& writes) {
  return std::ranges::any_of(writes,
                             [&](const auto& write) { return write->realm != writes.front()->realm; });
}

}  // namespace lairkeep::inventory
