#include "inventory/live/whereabouts.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "common/base/status.h"
#include "inventory/rules/changes.h"
#include "inventory/rules/validate_inventory.h"
#include "inventory/store/offer_rows.h"

namespace lairkeep::inventory {
namespace {

constexpr int kMaxWhereabouts = 10;
// Of the owner's own, among which the items may have been passed on.
constexpr size_t kMaxInventoriesTraced = 4;

// A large change is passed over, so that the reply of the database stays small.
constexpr Statement kChangesAfter{R"sql(
  SELECT at_micros, change FROM (SELECT version, at_micros, change FROM inventory.history
                                 WHERE realm = $1::text AND inventory_id = $2::text AND version > $3::bigint ORDER BY version LIMIT 1000) later
  WHERE octet_length(change) < 32768 AND position($4::bytea IN change) > 0 ORDER BY version LIMIT 100)sql"};
constexpr Statement kOwnerOf{
    "SELECT owner_id FROM inventory.inventories WHERE realm = $1::text AND id = $2::text AND NOT closed"};
constexpr Statement kPlaceOf{
    "SELECT inventory_id FROM inventory.instances WHERE realm = $1::text AND key = $2::text AND "
    "length(inventory_id) > 0"};

absl::StatusOr<std::string> HolderOf(Connection& connection, const std::string& realm,
                                     absl::string_view inventory_id) {
  if (absl::ConsumePrefix(&inventory_id, kEscrowPrefix)) {
    LK_ASSIGN_OR_RETURN(const std::optional<v1::Offer> offer,
                        ReadOffer(connection, realm, std::string(inventory_id)));
    return offer ? offer->accepted_by() : "";
  }
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kOwnerOf, {realm, inventory_id}));
  return rows.empty() ? "" : rows[0].Text(0);
}

// Whether the change took away any of just these items.
bool LosesSome(const v1::Change& change, const v1::ItemAmount& items) {
  int64_t gain = 0;
  ForEachEntry(change, [&](const ItemIdentity& held, int64_t quantity, bool after) {
    if (held.item_id == items.item_id() && held.instance_id == items.instance_id())
      gain += after ? quantity : -quantity;
  });
  return gain < 0;
}

class Tracer {
 public:
  Tracer(Connection& connection, const std::string& realm, const v1::HeldItems& expected)
      : connection_(connection), realm_(realm), expected_(expected) {}

  // Oldest first.
  absl::StatusOr<std::vector<v1::Whereabouts>> Run(int64_t version) {
    starts_ = {{expected_.inventory_id(), version}};
    for (size_t i = 0; i < starts_.size(); ++i) {
      const auto [id, after] = starts_[i];
      LK_ASSIGN_OR_RETURN(const Rows rows,
                          connection_.Run(kChangesAfter, {realm_, id, after, expected_.items().item_id()}));
      int64_t found = 0;
      for (int j = 0; j < rows.size() && found < expected_.items().quantity(); ++j) {
        v1::Change change;
        LK_RETURN_IF_ERROR(DecodeChange(rows[j], 0, id, change));
        // What a revert took back is not missing.
        if (change.reverts_position() != 0 || !LosesSome(change, expected_.items())) continue;
        for (const v1::Flow& flow : change.flows()) LK_RETURN_IF_ERROR(Follow(change, flow, found));
      }
    }
    std::ranges::stable_sort(went_, {}, &v1::Whereabouts::time);
    return std::move(went_);
  }

 private:
  absl::Status Follow(const v1::Change& change, const v1::Flow& flow, int64_t& found) {
    const bool inwards = flow.kind() == v1::FLOW_KIND_ADDED || flow.kind() == v1::FLOW_KIND_RECEIVED ||
                         flow.kind() == v1::FLOW_KIND_MOVED_IN;
    if (inwards || flow.item_id() != expected_.items().item_id()) return absl::OkStatus();
    v1::Whereabouts went;
    if (!flow.other_inventory_id().empty()) {
      LK_ASSIGN_OR_RETURN(*went.mutable_owner_id(), HolderOf(connection_, realm_, flow.other_inventory_id()));
    }
    const auto other = std::ranges::find(change.other_inventories(), flow.other_inventory_id(),
                                         &v1::InventoryVersion::inventory_id);
    if (!went.owner_id().empty() && went.owner_id() == expected_.owner_id() &&
        other != change.other_inventories().end() &&
        !absl::StartsWith(other->inventory_id(), kEscrowPrefix)) {
      if (starts_.size() < kMaxInventoriesTraced &&
          std::ranges::count(starts_, other->inventory_id(), &Start::first) == 0)
        starts_.emplace_back(other->inventory_id(), other->version());
      return absl::OkStatus();
    }
    // As a buyer, it paid the offer's maker.
    if (absl::string_view offer_id = flow.other_inventory_id();
        change.source() == kTradeSource && absl::ConsumePrefix(&offer_id, kEscrowPrefix)) {
      LK_ASSIGN_OR_RETURN(const std::optional<v1::Offer> offer,
                          ReadOffer(connection_, realm_, std::string(offer_id)));
      went.set_owner_id(offer ? offer->owner_id() : "");
    }
    went.set_kind(flow.kind());
    went.set_quantity(flow.quantity());
    went.set_inventory_id(flow.other_inventory_id());
    went.set_source(change.source());
    went.set_time(change.time());
    went_.push_back(std::move(went));
    found += std::min(flow.quantity(), expected_.items().quantity());
    return absl::OkStatus();
  }

  // An inventory, and the version after which to look.
  using Start = std::pair<std::string, int64_t>;

  Connection& connection_;
  const std::string& realm_;
  const v1::HeldItems& expected_;
  std::vector<Start> starts_;
  std::vector<v1::Whereabouts> went_;
};

}  // namespace

absl::Status TraceMissing(Connection& connection, const std::string& realm, const PastRequest& request,
                          v1::MissingItems& missing) {
  const v1::HeldItems& expected = missing.expected();
  if (const std::string& instance_id = expected.items().instance_id(); !instance_id.empty()) {
    LK_ASSIGN_OR_RETURN(const Rows place, connection.Run(kPlaceOf, {realm, instance_id}));
    if (!place.empty()) {
      v1::Whereabouts& now = *missing.add_went();
      now.set_kind(v1::FLOW_KIND_SENT);
      now.set_quantity(1);
      now.set_inventory_id(place[0].Text(0));
      LK_ASSIGN_OR_RETURN(*now.mutable_owner_id(), HolderOf(connection, realm, now.inventory_id()));
      return absl::OkStatus();
    }
  }
  const auto effect = std::ranges::find(request.effects, expected.inventory_id(), &PastEffect::inventory_id);
  if (effect == request.effects.end() || effect->version == 0) return absl::OkStatus();
  LK_ASSIGN_OR_RETURN(std::vector<v1::Whereabouts> went,
                      Tracer(connection, realm, expected).Run(effect->version));
  for (int64_t left = expected.items().quantity(); v1::Whereabouts & place : went) {
    if (left == 0 || missing.went_size() == kMaxWhereabouts) break;
    place.set_quantity(std::min(left, place.quantity()));
    left -= place.quantity();
    *missing.add_went() = std::move(place);
  }
  return absl::OkStatus();
}

}  // namespace lairkeep::inventory
