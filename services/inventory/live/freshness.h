// How far a realm's feed reaches, at both ends.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "inventory/store/records.h"

namespace lairkeep::inventory {

struct Freshness {
  // Read it before what it is to describe. The connection has a guard.
  static absl::StatusOr<Freshness> Read(Connection& connection, const std::string& realm);

  template <typename Response>
  void Tell(Response& response) const {
    response.set_as_of(FormatMicros(as_of_micros));
    const int64_t since = std::max(started_micros, pruned_micros);
    if (since != 0) response.set_complete_since(FormatMicros(since));
  }

  int64_t now_micros = 0;
  // Every write that was acknowledged before this has been numbered.
  int64_t as_of_micros = 0;
  // 0 unless the realm is older than its feed.
  int64_t started_micros = 0;
  int64_t pruned_micros = 0;
  // The positions that are kept; none if `last` is the lower.
  int64_t first = 1;
  int64_t last = 0;
  bool has_opening_balance = true;
};

}  // namespace lairkeep::inventory
