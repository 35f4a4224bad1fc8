// Adding to the tables of supply. Only whoever holds the realm's feed may.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>

#include "absl/numeric/int128.h"
#include "inventory/store/feed.pb.h"
#include "inventory/store/records.h"

namespace lairkeep::inventory {

inline constexpr int64_t kMicrosPerDay = 86'400'000'000;
inline constexpr int64_t kSupplyDaysKept = 400;

// By ItemKey(). A realm can hold more of an item than an int64 counts.
using ItemSums = std::map<std::string, absl::int128>;

class SupplyLedger {
 public:
  void Add(const feed::Commit& commit, int64_t at_micros);
  // What was made, less what was destroyed.
  const ItemSums& gains() const { return gains_; }
  absl::Status Store(Connection& connection, const std::string& realm) const;

 private:
  struct Turnover {
    absl::int128 made = 0, destroyed = 0;
  };

  ItemSums gains_;
  // By item, day and source.
  std::map<std::tuple<std::string, int64_t, std::string>, Turnover> days_;
};

absl::Status AddToSupply(Connection& connection, const std::string& realm, const ItemSums& gains,
                         bool is_opening);

}  // namespace lairkeep::inventory
