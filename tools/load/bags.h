// Load for the Inventory service.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/channel/endpoint.h"
#include "tools/load/driver.h"

namespace lairkeep::load {

// Each holds 500,000 of `item` in one stack, and one `filler` in each of the others.
struct Bags {
  std::string realm;
  int count = 10'000;
  int stacks = 10;
  std::string item = "gold";
  std::string filler = "sword";
  bool player_writable = false;
  // With more than one, the bags are dealt out to realms whose names begin with `realm`.
  int realms = 1;
};

// All are of one length, and sort as their numbers do.
std::string BagId(int number);
std::string RealmOfBag(const Bags& bags, int number);

// Bags that exist already are left as they are.
absl::Status CreateBags(const Endpoint& service, const Bags& bags);

struct BagCalls {
  // 0 for PickUpItem and ConsumeItem; otherwise BatchTransact, with this many transactions a call.
  int batch = 0;
  bool omit_inventory = false;
  // Single calls go through the C++ client, which makes their request ids and batches them.
  bool through_client = false;
  // For single calls. Otherwise request ids are random, which costs the database more.
  bool ordered_ids = false;
  // The callers share them evenly.
  int connections = 1;
  // One for each bag. If given, each call is a ConsumeItem by the bag's owner, whose id is the bag's.
  std::vector<std::string> owners_tokens;
};

// Each write adds or removes one `item` in a bag chosen at random, and has a request id.
Tally WriteToBags(const Endpoint& service, const Bags& bags, const BagCalls& calls, const Pace& pace);

// Empty BatchTransact calls, which are answered without the database: the cost of gRPC alone.
Tally CallForNothing(const Endpoint& service, const Pace& pace);

// Watches every bag while `meanwhile` runs. Gives the delay of each change from its time in the history,
// which is taken before its commit, by the database's clock.
absl::StatusOr<Samples> WatchBags(const Endpoint& service, const Bags& bags,
                                  const std::function<void()>& meanwhile);

}  // namespace lairkeep::load
