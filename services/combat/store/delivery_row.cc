#include "combat/store/delivery_row.h"

#include <algorithm>

#include "combat/sim/limits.h"
#include "common/base/text.h"

namespace lairkeep::combat::store {
namespace {

// Inventory could turn away a whole batch for one that is not.
bool IsWellFormed(const v1::Delivery& delivery) {
  const v1::Loot& loot = delivery.loot();
  const auto is_id = [](const std::string& id) { return CheckId("", id).ok(); };
  const bool has_items =
      delivery.kind() == v1::DELIVERY_KIND_LOOT || delivery.kind() == v1::DELIVERY_KIND_REFUND;
  return (has_items ? !loot.items().empty()
                    : delivery.kind() == v1::DELIVERY_KIND_EXCHANGE && is_id(loot.exchange_id())) &&
         is_id(delivery.encounter_id()) && CheckOptionalId("", loot.player_id()).ok() &&
         is_id(loot.inventory_id()) && CheckOptionalId("", delivery.owner_id()).ok() &&
         loot.items_size() <= static_cast<int>(kMaxLootItems) &&
         std::ranges::all_of(loot.items(), [&](const v1::LootItem& item) { return is_id(item.item_id()); });
}

}  // namespace

QueuedDelivery ToDelivery(const Row& row) {
  QueuedDelivery queued;
  v1::Delivery& delivery = queued.delivery;
  const bool damaged =
      !MergeColumn(row, 1, delivery).ok() || !IsWellFormed(delivery) || !CheckId("", row.View(6)).ok();
  if (damaged) delivery.Clear();
  if (!row.IsNull(8)) queued.sent_without_key_at = absl::FromUnixSeconds(row.Int(8));
  delivery.set_damaged(damaged);
  delivery.set_delivery_id(row.Text(0));
  delivery.set_attempts(row.Int(2));
  delivery.set_last_error(row.Text(3));
  delivery.set_parked(row.Bool(4));
  delivery.set_in_doubt(row.Bool(5) || queued.sent_without_key_at.has_value());
  delivery.set_inventory_request_id(row.Text(6));
  delivery.set_create_time(
      absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", absl::FromUnixSeconds(row.Int(7)), absl::UTCTimeZone()));
  return queued;
}

std::string StoredPartOf(const v1::Delivery& delivery) {
  v1::Delivery stored;
  stored.set_kind(delivery.kind());
  stored.set_encounter_id(delivery.encounter_id());
  *stored.mutable_loot() = delivery.loot();
  stored.set_rules_version(delivery.rules_version());
  stored.set_owner_id(delivery.owner_id());
  return stored.SerializeAsString();
}

}  // namespace lairkeep::combat::store
