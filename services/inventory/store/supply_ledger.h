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

 private:
  friend class SupplyColumns;

  struct Turnover {
    absl::int128 made = 0, destroyed = 0;
  };

  ItemSums gains_;
  // By item, day and source.
  std::map<std::tuple<std::string, int64_t, std::string>, Turnover> days_;
};

// What is to be added to the supply of many realms.
class SupplyColumns {
 public:
  explicit SupplyColumns(const RealmColumn& none) : held_realms_(none), day_realms_(none) {}

  void Add(const std::string& realm, const SupplyLedger& ledger);
  void AddGains(const std::string& realm, const ItemSums& gains);
  absl::Status Store(Connection& connection, bool is_opening) const;

 private:
  RealmColumn held_realms_, day_realms_;
  Array held_items_ = Array::OfText(), gains_ = Array::OfText();
  Array day_items_ = Array::OfText(), days_ = Array::OfBigint(), sources_ = Array::OfText(),
        made_ = Array::OfText(), destroyed_ = Array::OfText();
};

}  // namespace lairkeep::inventory
