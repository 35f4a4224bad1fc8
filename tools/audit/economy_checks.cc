#include "tools/audit/economy_checks.h"

#include <map>

#include "absl/strings/strip.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/economy/offers.h"
#include "inventory/rules/changes.h"
#include "inventory/store/offer_rows.h"

namespace lairkeep::inventory {
namespace {

constexpr Statement kInstancesIn{
    "SELECT key FROM inventory.instances WHERE inventory_id = $2::text AND inventory_id <> '' AND realm = "
    "$1::text"};
constexpr Statement kIsUnderWay{"SELECT FROM inventory.moves WHERE realm = $1::text AND key = $2::text"};
constexpr Statement kAnswerToMove{
    "SELECT accepted FROM inventory.arrivals WHERE realm = $1::text AND key = $2::text"};
constexpr Statement kChangeAfter{
    "SELECT change FROM inventory.history WHERE realm = $1::text AND inventory_id = $2::text AND version > "
    "$3::bigint ORDER BY version LIMIT 1"};

using Tally = std::map<std::string, int64_t>;

Tally TallyOf(const Amounts& amounts) {
  Tally tally;
  for (const v1::ItemAmount& amount : amounts) tally[ItemIdentity(amount).Key()] += amount.quantity();
  return tally;
}

Tally SideOf(const v1::Change& change, bool side) {
  Tally tally;
  ForEachEntry(change, [&](const ItemIdentity& identity, int64_t quantity, bool after) {
    if (after == side) tally[identity.With(WithoutEmptyValues(identity.attributes)).Key()] += quantity;
  });
  return tally;
}

}  // namespace

absl::Status EconomyChecks::CheckState(const v1::Inventory& inventory) {
  LK_RETURN_IF_ERROR(CheckInstances(inventory));
  return inventory.escrow() ? CheckEscrow(inventory) : absl::OkStatus();
}

absl::Status EconomyChecks::CheckInstances(const v1::Inventory& inventory) {
  Tally held;
  const auto count = [&held](const auto& list) {
    for (const auto& entry : list) {
      if (!entry.instance_id().empty()) held[entry.instance_id()] += entry.quantity();
    }
  };
  count(inventory.stacks());
  count(inventory.mailbox());
  if (held.empty()) return absl::OkStatus();
  LK_ASSIGN_OR_RETURN(const Rows rows, snapshot_.Run(kInstancesIn, {realm_, inventory.inventory_id()}));
  for (const Row row : rows) --held[row.Text(0)];
  for (const auto& [instance_id, surplus] : held) {
    if (surplus > 0)
      fault_(absl::StrCat("it holds the instance ", Quoted(instance_id),
                          " twice, or that is recorded in another place"));
    if (surplus < 0)
      fault_(absl::StrCat("it lacks the instance ", Quoted(instance_id), ", which is recorded in it"));
  }
  return absl::OkStatus();
}

absl::Status EconomyChecks::CheckEscrow(const v1::Inventory& escrow) {
  const absl::StatusOr<std::optional<v1::Offer>> read =
      ReadOffer(snapshot_, realm_, std::string(absl::StripPrefix(escrow.inventory_id(), kEscrowPrefix)));
  if (!absl::IsInternal(read.status())) LK_RETURN_IF_ERROR(read.status());
  // One that has been pruned holds nothing, and neither does a damaged one.
  const v1::Offer offer = read.value_or(std::nullopt).value_or(v1::Offer());
  if (TallyOf(escrow.mailbox()) != TallyOf(IsOpen(offer) ? offer.give() : offer.waiting()))
    fault_("it does not hold what its offer says");
  return absl::OkStatus();
}

absl::Status EconomyChecks::CheckCrossing(const std::string& inventory_id, const v1::Change& change) {
  if (!change.has_crossing()) return absl::OkStatus();
  const v1::Crossing& crossing = change.crossing();
  const auto report = [&](absl::string_view problem) {
    fault_(absl::StrCat("version ", change.version(), " ", problem));
  };
  LK_ASSIGN_OR_RETURN(const Rows answer,
                      latest_.Run(kAnswerToMove, {crossing.to_realm(), crossing.move_id()}));
  const bool accepted = !answer.empty() && answer[0].Int(0) != 0;
  if (change.deleted()) {
    LK_ASSIGN_OR_RETURN(const Rows under_way, snapshot_.Run(kIsUnderWay, {realm_, crossing.move_id()}));
    if (!accepted && under_way.empty() && !moves_returned_from_.contains(crossing.move_id()))
      report("left for the realm " + Quoted(crossing.to_realm()) + ", and neither arrived nor came back");
    return absl::OkStatus();
  }
  const bool returned = crossing.from_realm() == realm_;
  if (returned) moves_returned_from_.insert(crossing.move_id());
  if (answer.empty() || accepted == returned)
    report(returned ? "came back from a move that was not turned away"
                    : "arrived by a move that was not accepted");
  LK_ASSIGN_OR_RETURN(const Rows rows, latest_.Run(kChangeAfter, {crossing.from_realm(), inventory_id,
                                                                  crossing.from_version()}));
  // Unless the other end has been pruned or erased.
  if (v1::Change left; !rows.empty() && left.ParseFromString(rows[0].Bytes(0)) &&
                       VersionBefore(left) == crossing.from_version()) {
    if (left.crossing().move_id() != crossing.move_id() || SideOf(left, false) != SideOf(change, true))
      report("brought other items than left the realm " + Quoted(crossing.from_realm()));
  }
  return absl::OkStatus();
}

}  // namespace lairkeep::inventory
