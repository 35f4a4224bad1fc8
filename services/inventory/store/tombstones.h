// What must not happen a second time, although nothing else is left of the first. Names are stored hashed,
// since they may hold what an erasure was to remove.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "absl/strings/str_cat.h"
#include "inventory/store/records.h"

namespace lairkeep::inventory {

// Values by name. Ordered, because inserting in one order everywhere avoids deadlock.
using Tombstones = std::map<std::string, int64_t>;

// Its value is the inventory's last version.
inline std::string ErasedInventoryName(absl::string_view id) { return absl::StrCat("inventory ", id); }
// Its value is the time of the outcome.
inline std::string ErasedRequestName(absl::string_view key) { return absl::StrCat("request ", key); }
// Its value is the time of the transaction.
inline std::string OnceKeyName(absl::string_view once_key) { return absl::StrCat("once ", once_key); }

// Those that exist, of an array of names.
absl::StatusOr<Tombstones> ReadTombstones(Connection& connection, const std::string& realm,
                                          const Array& names);

// DatabaseContention if one exists.
absl::Status AddTombstones(Connection& connection, const std::string& realm, const Tombstones& tombstones);
// One that exists takes the new value.
absl::Status PutTombstones(Connection& connection, const std::string& realm, const Tombstones& tombstones);

}  // namespace lairkeep::inventory
