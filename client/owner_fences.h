#pragma once

#include <deque>
#include <map>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "google/protobuf/message.h"

namespace lairkeep::client {

// The fences that a client has acquired for owners, which it adds to its writes.
//
// A write carries all of the realm's, and the service picks those of its inventories' owners. Only a client
// that holds many leaves out the others, where it has seen whose an inventory is.
class OwnerFences {
 public:
  // Past these the oldest are pushed out. The first is what one request may carry.
  static constexpr size_t kMaxFences = 10'000;
  static constexpr size_t kMaxKnownInventories = 100'000;
  static constexpr size_t kManyFences = 256;

  // It leaves a request that has fences of its own as it is.
  void Stamp(google::protobuf::Message& request);
  // Keeps a fence that was acquired, and the owners of the inventories in a reply.
  void Note(const google::protobuf::Message& request, const google::protobuf::Message& response);
  void Release(const std::string& realm, const std::string& owner_id);

 private:
  using Key = std::pair<std::string, std::string>;  // The realm, and an owner or an inventory.

  void StampIn(const std::string& realm, google::protobuf::Message& write);

  std::map<Key, int64_t> fences_;
  std::deque<Key> fenced_;  // Oldest first.
  absl::flat_hash_map<Key, std::string> owners_;
};

}  // namespace lairkeep::client
