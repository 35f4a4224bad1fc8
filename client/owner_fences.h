#pragma once

#include <deque>
#include <map>
#include <string>
#include <utility>

#include "google/protobuf/message.h"

namespace lairkeep::client {

// The fences that a client has acquired for owners, which it adds to its writes.
//
// A write carries all of the realm's, and the service picks those of its inventories' owners. The client
// cannot, because another server may have given an inventory away.
class OwnerFences {
 public:
  // What one request may carry. Past it the oldest are pushed out.
  static constexpr size_t kMaxFences = 10'000;

  // It leaves a request that has fences of its own as it is.
  void Stamp(google::protobuf::Message& request) const;
  // Keeps a fence that was acquired.
  void Note(const google::protobuf::Message& request, const google::protobuf::Message& response);
  void Release(const std::string& realm, const std::string& owner_id);

 private:
  using Key = std::pair<std::string, std::string>;  // The realm and the owner.

  void StampIn(const std::string& realm, google::protobuf::Message& write) const;

  std::map<Key, int64_t> fences_;
  std::deque<Key> fenced_;  // Oldest first.
};

}  // namespace lairkeep::client
