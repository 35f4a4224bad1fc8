// Changing the attributes of items.
#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/limits.h"
#include "inventory/rules/operations.h"
#include "inventory/rules/placing.h"

namespace lairkeep::inventory {
namespace {

// What is below the floor already falls no further, and is not raised to it.
absl::StatusOr<std::string> Adjusted(const std::string& key, const std::string& value, int64_t amount,
                                     int64_t floor) {
  const std::optional<long double> before = value.empty() ? 0.0L : ParseNumber(value);
  if (!before) return NotNumeric(key, value);
  const long double after = std::max(*before + amount, std::min<long double>(*before, floor));
  return after == std::floor(after) ? absl::StrFormat("%.0f", after + 0.0L) : absl::StrFormat("%.12g", after);
}

}  // namespace

absl::StatusOr<Attributes> Patched(const Attributes& attributes, const v1::Operation& operation) {
  Attributes patched = WithoutEmptyValues(attributes);
  for (const auto& [key, value] : operation.set_attributes()) {
    value.empty() ? static_cast<void>(patched.erase(key)) : static_cast<void>(patched[key] = value);
  }
  for (const auto& [key, amount] : operation.adjust_attributes()) {
    std::string& value = patched[key];
    LK_ASSIGN_OR_RETURN(value, Adjusted(key, value, amount, operation.floor()));
  }
  const size_t bytes = ByteCount(patched);
  if (bytes > kMaxAttributeBytes)
    return WouldPassLimit("the stack's attributes", bytes, kMaxAttributeBytes, "bytes");
  return patched;
}

absl::Status RunPatch(const OperationContext& context) {
  LK_ASSIGN_OR_RETURN(const std::vector<Parcel> parcels,
                      Choose(context.draft, context.operation, context.item));
  // Whole stacks come first and stay in their slots, so only the last parcel can need another.
  TakeOut(context.draft, parcels);
  for (const Parcel& parcel : parcels) {
    LK_ASSIGN_OR_RETURN(const Attributes patched, Patched(parcel.amount.attributes(), context.operation));
    LK_ASSIGN_OR_RETURN(const v1::Item* item, context.ItemOf(parcel.amount));
    LK_RETURN_IF_ERROR(PutBack(context.draft, parcel, *item, ItemIdentity(parcel.amount).With(patched),
                               parcel.amount.quantity()));
    context.result.set_added(context.result.added() + parcel.amount.quantity());
  }
  return absl::OkStatus();
}

}  // namespace lairkeep::inventory
