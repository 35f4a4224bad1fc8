// What can be checked of a new inventory's parts, in an operation or in an import.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "lairkeep/inventory/v1/inventory.pb.h"

namespace lairkeep::inventory {

// The ids of escrows start with it, and no other may.
inline constexpr absl::string_view kEscrowPrefix = "lairkeep/offer/";

absl::Status CheckAccount(const std::string& owner_id, const std::string& account_id);
absl::Status CheckAccess(const google::protobuf::RepeatedPtrField<v1::Member>& access);
absl::Status CheckLayout(const std::string& inventory_id, int slot_count,
                         const google::protobuf::RepeatedPtrField<v1::SlotTags>& slot_tags);
absl::Status CheckItemMarks(const std::string& instance_id, const std::string& bound_to,
                            const std::string& expires_at, int64_t quantity);

// All but its owner and account.
absl::Status ValidateInventory(const v1::Inventory& inventory);

}  // namespace lairkeep::inventory
