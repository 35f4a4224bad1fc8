// What a commit leaves for its realm's feed: one row, which says what it changed and what finds that.
#pragma once

#include <cstdint>
#include <string>

#include "inventory/store/feed.pb.h"
#include "inventory/store/records.h"
#include "lairkeep/inventory/v1/live.pb.h"

namespace lairkeep::inventory {

class OutboxRow {
 public:
  // `continues` says that it is of the same request as the change before.
  void AddChange(const v1::Inventory& inventory, const v1::Change& change, int64_t at_micros, bool continues);
  void AddRefusal(absl::string_view outcome_key, const v1::Refusal& refusal,
                  absl::Span<const std::string> owner_ids, int64_t at_micros);
  // All that the inventory holds is destroyed, with no change to show for it.
  void AddErasure(const v1::Inventory& inventory, int64_t at_micros);
  void AddEntry(const feed::Entry& entry);

  // The row's columns. It is not to be stored if its record is empty.
  int64_t at_micros() const { return at_micros_; }
  static int64_t NewNonce();
  std::string Record() const { return commit_.SerializeAsString(); }

 private:
  feed::Entry& NewEntry(absl::string_view name, int64_t at_micros);
  void AddTally(const std::string& item_id, const std::string& source, int64_t made, int64_t destroyed);

  feed::Commit commit_;
  int64_t at_micros_ = INT64_MAX;
};

// The rows of many realms, as a statement's parameters.
struct OutboxColumns {
  void Add(const std::string& realm, const OutboxRow& row);
  // In a statement of their own.
  absl::Status Store(Connection& connection) const;

  RealmColumn realms;
  Array times = Array::OfBigint(), nonces = Array::OfBigint(), records = Array::OfBytes();
};

}  // namespace lairkeep::inventory
