#pragma once

#include <cstdint>
#include <optional>

#include "inventory/rules/identity.h"
#include "inventory/rules/limits.h"

namespace lairkeep::inventory {

// An instance id, a binding and an expiry count as attributes do.
inline int64_t BudgetCost(const ItemIdentity& identity) {
  size_t bytes = ByteCount(identity.attributes) + kBytesPerAttribute * identity.attributes.size();
  for (const absl::string_view text : {identity.instance_id, identity.bound_to, identity.expires_at})
    bytes += text.empty() ? 0 : text.size() + kBytesPerAttribute;
  return static_cast<int64_t>(bytes);
}

// Of an id that the service gives.
inline constexpr int64_t kInstanceIdCost = 32 + kBytesPerAttribute;

// The bytes of attributes in an inventory's stacks, or in its mailbox, during one transaction. It reads the
// whole list at most once, and only if the transaction adds to them.
template <typename Held>
class AttributeBudget {
 public:
  // The list must outlive this. Call Grow for every change to it.
  explicit AttributeBudget(const google::protobuf::RepeatedPtrField<Held>& list) : list_(&list) {}

  // `bytes` may be negative.
  void Grow(int64_t bytes) { growth_ += bytes; }

  // What has not grown always fits, so that an inventory can always be emptied.
  bool Fits(int64_t more = 0) const { return growth_ + more <= 0 || used() + more <= kMaxHeldAttributeBytes; }

  int64_t used() const {
    if (!at_start_) {
      int64_t now = 0;
      for (const Held& held : *list_) now += BudgetCost(held);
      at_start_ = now - growth_;
    }
    return *at_start_ + growth_;
  }

 private:
  const google::protobuf::RepeatedPtrField<Held>* list_;
  int64_t growth_ = 0;
  mutable std::optional<int64_t> at_start_;
};

}  // namespace lairkeep::inventory
