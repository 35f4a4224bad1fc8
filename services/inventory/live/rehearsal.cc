#include "inventory/live/rehearsal.h"

#include <algorithm>

#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/live/undo.h"
#include "inventory/store/offer_rows.h"
#include "inventory/store/recording.h"

namespace lairkeep::inventory {
namespace {

constexpr int64_t kMaxHidingPlaces = 50;

constexpr Statement kCopiesOf{R"sql(
  SELECT t.id, i.created_micros, i.state FROM unnest($2::text[]) t(id),
       LATERAL (SELECT created_micros, state FROM inventory.inventories WHERE realm = $1::text AND id = t.id AND NOT closed LIMIT 1) i)sql"};
constexpr Statement kOthersOfOwner{
    "SELECT id FROM inventory.inventories WHERE owner_id = $2::text AND owner_id <> '' AND realm = $1::text "
    "AND NOT deleted"
    " ORDER BY id LIMIT $3::bigint"};
constexpr Statement kHasInstance{"SELECT FROM inventory.instances WHERE realm = $1::text AND key = $2::text"};

bool HoldsAny(const v1::Inventory& inventory, const v1::ItemAmount& wanted) {
  const auto is_like = [&wanted](const auto& held) {
    return held.item_id() == wanted.item_id() && held.instance_id() == wanted.instance_id();
  };
  return std::ranges::any_of(inventory.stacks(), is_like) ||
         std::ranges::any_of(inventory.mailbox(), is_like);
}

}  // namespace

absl::StatusOr<Rehearsal::Outcome> Rehearsal::Run(const PastRequest& request) {
  Outcome outcome;
  for (const PastEffect& effect : request.effects) outcome.inventory_ids.push_back(effect.inventory_id);
  LK_RETURN_IF_ERROR(Load(outcome.inventory_ids));
  LK_ASSIGN_OR_RETURN(outcome.report, Attempt(request, outcome.inventory_ids, /*only_whole=*/true));
  if (outcome.report.missing().empty()) return outcome;
  std::string offer_id;
  for (const v1::MissingItems& missing : outcome.report.missing()) {
    LK_RETURN_IF_ERROR(AddHidingPlaces(missing.expected(), outcome.inventory_ids));
    if (!offer_id.empty()) continue;
    LK_ASSIGN_OR_RETURN(offer_id, OfferWith(missing.expected()));
  }
  LK_ASSIGN_OR_RETURN(outcome.report,
                      Attempt(request, outcome.inventory_ids, /*only_whole=*/!offer_id.empty()));
  // The request would count as reverted, and the rest would then come home.
  if (!offer_id.empty() && outcome.report.verdict() == v1::REVERT_VERDICT_PARTLY) {
    outcome.report.set_verdict(v1::REVERT_VERDICT_BLOCKED);
    outcome.report.set_obstacle("its owner has some of the items in the offer " + Quoted(offer_id) +
                                "; cancel and claim that first");
    outcome.report.clear_taken();
  }
  return outcome;
}

absl::StatusOr<std::string> Rehearsal::OfferWith(const v1::HeldItems& missing) {
  if (missing.owner_id().empty()) return "";
  v1::ListOffersRequest request;
  request.set_owner_id(missing.owner_id());
  v1::ListOffersResponse listed;
  LK_RETURN_IF_ERROR(ReadOffers(connection_, realm_, request, {kMaxPageSize}, listed));
  for (const v1::Offer& offer : listed.offers()) {
    const Amounts& held = offer.state() == v1::OFFER_STATE_OPEN ? offer.give() : offer.waiting();
    if (std::ranges::count(held, missing.items().item_id(), &v1::ItemAmount::item_id) > 0)
      return offer.offer_id();
  }
  return "";
}

absl::Status Rehearsal::Load(const std::vector<std::string>& ids) {
  Array wanted = Array::OfText();
  for (const std::string& id : ids) {
    const auto [copy, is_new] = copies_.try_emplace(id);
    if (!is_new) continue;
    copy->second.inventory.set_inventory_id(id);
    wanted.Add(id);
  }
  if (wanted.size() == 0) return absl::OkStatus();
  LK_ASSIGN_OR_RETURN(const Rows rows, connection_.Run(kCopiesOf, {realm_, wanted}));
  for (const Row row : rows) {
    Copy& copy = copies_.at(row.Text(0));
    copy.created_micros = row.Int(1);
    LK_RETURN_IF_ERROR(Decode(row, 2, "inventory", row.View(0), copy.inventory));
    bytes_ += 4 * row.View(2).size();
  }
  return absl::OkStatus();
}

absl::Status Rehearsal::AddHidingPlaces(const v1::HeldItems& missing, std::vector<std::string>& ids) {
  const auto [owned, is_new] = ids_by_owner_.try_emplace(missing.owner_id());
  if (is_new) {
    LK_ASSIGN_OR_RETURN(const Rows rows,
                        connection_.Run(kOthersOfOwner, {realm_, missing.owner_id(), kMaxHidingPlaces}));
    for (const Row row : rows) owned->second.push_back(row.Text(0));
    LK_RETURN_IF_ERROR(Load(owned->second));
  }
  std::vector<std::string> places = owned->second;
  for (auto [next, end] = restored_ids_.equal_range(missing.owner_id()); next != end; ++next)
    places.push_back(next->second);
  for (const std::string& id : places) {
    if (ids.size() < kMaxListedInventories && std::ranges::count(ids, id) == 0 &&
        HoldsAny(copies_.at(id).inventory, missing.items()))
      ids.push_back(id);
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> Rehearsal::IsLive(const std::string& instance_id) {
  if (const auto known = live_instances_.find(instance_id); known != live_instances_.end())
    return known->second;
  LK_ASSIGN_OR_RETURN(const Rows rows, connection_.Run(kHasInstance, {realm_, instance_id}));
  return !rows.empty();
}

absl::StatusOr<v1::RevertedRequest> Rehearsal::Attempt(const PastRequest& request,
                                                       const std::vector<std::string>& ids, bool only_whole) {
  std::vector<v1::Inventory*> inventories;
  inventories.reserve(ids.size());
  for (const std::string& id : ids) inventories.push_back(&copies_.at(id).inventory);
  Drafts drafts(rulebook_, inventories);
  const auto enrol = [this](const std::string& owner_id) -> absl::StatusOr<std::string> {
    LK_ASSIGN_OR_RETURN(const Owner owner, Owner::Read(connection_, realm_, owner_id));
    LK_RETURN_IF_ERROR(CheckOwnerIsHere(owner));
    return owner.account_id;
  };
  LK_ASSIGN_OR_RETURN(
      v1::RevertedRequest report,
      Undo(request,
           {drafts, without_refund_,
            [this](const std::string& id, int64_t micros) { return copies_.at(id).created_micros <= micros; },
            [this](const std::string& instance_id) { return IsLive(instance_id); }, enrol}));
  if (report.verdict() == v1::REVERT_VERDICT_BLOCKED ||
      (only_whole && report.verdict() != v1::REVERT_VERDICT_WHOLE)) {
    drafts.Revert();
    return report;
  }
  drafts.Commit();
  for (const std::string& id : report.restored_inventory_ids())
    restored_ids_.emplace(copies_.at(id).inventory.owner_id(), id);
  for (const auto* list : {&report.taken(), &report.given()}) {
    for (const v1::HeldItems& held : *list) {
      if (!held.items().instance_id().empty())
        live_instances_[held.items().instance_id()] = list == &report.given();
    }
  }
  return report;
}

}  // namespace lairkeep::inventory
