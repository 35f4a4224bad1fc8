// Short ways to write operations in Protobuf's text form. Join them with + for a transaction.
#pragma once

#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace lairkeep::test {

inline std::string Op(const std::string& kind, const std::string& id, const std::string& fields = "") {
  return absl::StrCat(" operations { kind: OPERATION_KIND_", kind, " inventory_id: '", id, "' ", fields,
                      " } ");
}

inline std::string Some(int64_t quantity, const std::string& item_id) {
  return absl::StrCat(" quantity: ", quantity, " item_id: '", item_id, "' ");
}

inline std::string Pair(const std::string& field, const std::string& key, const std::string& value) {
  return absl::StrCat(" ", field, " { key: '", key, "' value: '", value, "' } ");
}

inline std::string Create(const std::string& id, int slots, const std::string& more = "") {
  return Op("CREATE", id, absl::StrCat("slot_count: ", slots, " ", more));
}

inline std::string Add(const std::string& id, int64_t quantity, const std::string& item_id,
                       const std::string& more = "") {
  return Op("ADD", id, Some(quantity, item_id) + more);
}

inline std::string Remove(const std::string& id, int64_t quantity, const std::string& item_id,
                          const std::string& more = "") {
  return Op("REMOVE", id, Some(quantity, item_id) + more);
}

inline std::string Transfer(const std::string& from, const std::string& to, const std::string& fields) {
  return Op("TRANSFER", from, "to_inventory_id: '" + to + "' " + fields);
}

// Rights("ann", "VIEW DEPOSIT")
inline std::string Rights(const std::string& owner_id, const std::string& rights) {
  return absl::StrCat(" access { owner_id: '", owner_id, "' rights: [RIGHT_",
                      absl::StrReplaceAll(rights, {{" ", ", RIGHT_"}}), "] } ");
}

inline std::string OwnedBy(const std::string& owner_id, const std::string& account_id = "") {
  return absl::StrCat(" owner_id: '", owner_id, "' account_id: '", account_id, "' ");
}

inline const std::string kLeave = " overflow: OVERFLOW_LEAVE ";
inline const std::string kDestroy = " destroy_contents: true ";
inline const std::string kMail = " overflow: OVERFLOW_MAILBOX ";

}  // namespace lairkeep::test
