#include "inventory/rules/transaction.h"

#include <algorithm>

#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/limits.h"

namespace lairkeep::inventory {
namespace {

// One transaction's run, from the first operation to the last arrival.
class Run {
 public:
  Run(const Operations& operations, OperationLabel label, Enrol enrol, Drafts& drafts, Results& results)
      : rulebook_(drafts.rulebook()),
        operations_(operations),
        label_(label),
        enrol_(enrol),
        drafts_(drafts),
        results_(results) {}

  absl::Status Execute() {
    for (int i = 0; i < operations_.size(); ++i)
      LK_RETURN_IF_ERROR(AtOperation(CheckRights(operations_[i]), label_, i));
    // Early, because a stale caller should hear that, and not a refusal that its request id would then keep.
    for (int i = 0; i < operations_.size(); ++i)
      LK_RETURN_IF_ERROR(AtOperation(CheckVersions(operations_[i]), label_, i));
    for (int i = 0; i < operations_.size(); ++i) LK_RETURN_IF_ERROR(AtOperation(Start(i), label_, i));
    for (const InTransit& transfer : in_transit_)
      LK_RETURN_IF_ERROR(AtOperation(Land(transfer), label_, transfer.index));
    for (const Draft& draft : drafts_) LK_RETURN_IF_ERROR(draft.CheckSize());
    size_t bytes = 0;
    for (const v1::OperationResult& result : results_) bytes += result.ByteSizeLong();
    return bytes <= kMaxResultBytes ? absl::OkStatus()
                                    : WouldPassLimit("the results", bytes, kMaxResultBytes, "bytes");
  }

 private:
  struct InTransit {
    int index;
    const v1::Item* item;
    Holder holder;
    std::vector<Parcel> parcels;
    // How many of the item the source had before they left.
    int64_t held_before;
  };

  Draft& DraftOf(const std::string& id) { return *drafts_.Find(id); }

  OperationContext ContextOf(int index, const v1::Item* item) {
    return {rulebook_, operations_[index], item, DraftOf(operations_[index].inventory_id()), results_[index]};
  }

  // An inventory that does not exist is refused later, as it is for a game server.
  absl::Status CheckRights(const v1::Operation& operation) {
    if (rulebook_.player == nullptr) return absl::OkStatus();
    const auto check = [this](const std::string& id, v1::Right right) {
      return id.empty() || !DraftOf(id).exists()
                 ? absl::OkStatus()
                 : CheckRight(rulebook_.player, DraftOf(id).inventory(), right);
    };
    LK_ASSIGN_OR_RETURN(const v1::Right needed, RightNeededFor(operation));
    LK_RETURN_IF_ERROR(check(operation.inventory_id(), needed));
    return check(operation.to_inventory_id(), v1::RIGHT_DEPOSIT);
  }

  absl::Status CheckVersion(const std::string& id, int64_t expected, bool creating) {
    if (expected == 0) return absl::OkStatus();
    const Draft& draft = DraftOf(id);
    if (!creating) LK_RETURN_IF_ERROR(draft.CheckLive());
    const int64_t version = draft.inventory().version();
    return version == expected ? absl::OkStatus() : VersionMismatch(Quoted(id), version, expected);
  }

  absl::Status CheckVersions(const v1::Operation& operation) {
    const bool creating = operation.kind() == v1::OPERATION_KIND_CREATE;
    LK_RETURN_IF_ERROR(CheckVersion(operation.inventory_id(), operation.expected_version(), creating));
    return CheckVersion(operation.to_inventory_id(), operation.to_expected_version(), false);
  }

  absl::Status Start(int index) {
    const v1::Operation& operation = operations_[index];
    results_.Add();
    const v1::Item* item =
        operation.item_id().empty() ? nullptr : rulebook_.catalog.Find(operation.item_id());
    const OperationContext context = ContextOf(index, item);
    if (operation.kind() == v1::OPERATION_KIND_CREATE) {
      if (context.draft.exists())
        return InventoryExists(context.draft.id(), context.draft.inventory().deleted());
      LK_ASSIGN_OR_RETURN(const std::string account_id, enrol_(operation.owner_id(), operation.account_id()));
      LK_RETURN_IF_ERROR(RunCreate(context, account_id));
    }
    LK_RETURN_IF_ERROR(context.draft.CheckUsable("expected_owner_id", operation.expected_owner_id()));
    if (operation.kind() == v1::OPERATION_KIND_CREATE) return absl::OkStatus();
    if (item == nullptr && !operation.item_id().empty()) return ItemNotFound(operation.item_id());
    if (operation.kind() == v1::OPERATION_KIND_TRANSFER) {
      const Draft& target = DraftOf(operation.to_inventory_id());

      LK_RETURN_IF_ERROR(target.CheckUsable("to_expected_owner_id", operation.to_expected_owner_id()));
      const v1::Inventory& source = context.draft.inventory();
      const bool unbound_first =
          target.inventory().owner_id() != source.owner_id() && !operation.override_binding();
      LK_ASSIGN_OR_RETURN(std::vector<Parcel> parcels, Choose(context.draft, operation, item, unbound_first));
      const int64_t held = parcels.empty() ? 0 : CountHeld(source, parcels[0].amount.item_id());
      TakeOut(context.draft, parcels);
      in_transit_.push_back({index, item, Holder(source), std::move(parcels), held});
      return absl::OkStatus();
    }
    if (operation.kind() == v1::OPERATION_KIND_SET_OWNER) {
      LK_ASSIGN_OR_RETURN(const std::string account_id, enrol_(operation.owner_id(), operation.account_id()));
      return RunSetOwner(context, account_id);
    }
    LK_RETURN_IF_ERROR(RunOperation(context));
    context.draft.ReportInstanceIds(context.result);
    // A patch is copied into every stack that it reaches: stop before later operations work on the excess.
    return context.draft.CheckSize();
  }

  // Others may have arrived while the remainder was away.
  static absl::Status CheckRemainder(const OperationContext& context, const InTransit& transfer) {
    LK_ASSIGN_OR_RETURN(const v1::Item* item, context.ItemOf(transfer.parcels[0].amount));
    const int64_t held = CountHeld(context.draft.inventory(), item->item_id());
    if (item->max_held() == 0 || held <= std::max(item->max_held(), transfer.held_before))
      return absl::OkStatus();
    return ConditionNotMet(item->item_id(), absl::StrCat("has a max_held of ", item->max_held(),
                                                         ", and what does not fit would leave ", held, " in ",
                                                         Quoted(context.draft.id())));
  }

  absl::Status Land(const InTransit& transfer) {
    Draft& target = DraftOf(operations_[transfer.index].to_inventory_id());
    const OperationContext context = ContextOf(transfer.index, transfer.item);
    LK_RETURN_IF_ERROR(Deliver(context, transfer.holder, transfer.parcels, target));
    if (context.result.remaining() > 0) LK_RETURN_IF_ERROR(CheckRemainder(context, transfer));
    target.ReportInstanceIds(context.result);
    context.draft.ReportInstanceIds(context.result);
    return absl::OkStatus();
  }

  const Rulebook& rulebook_;
  const Operations& operations_;
  const OperationLabel label_;
  const Enrol enrol_;
  Drafts& drafts_;
  Results& results_;
  std::vector<InTransit> in_transit_;
};

}  // namespace

std::string IndexLabel(int index) { return absl::StrCat("operations[", index, "]"); }

std::string NoLabel(int /*index*/) { return {}; }

absl::Status AtOperation(const absl::Status& status, OperationLabel label, int index) {
  if (status.ok()) return status;
  const std::string place = label(index);
  return place.empty() ? status : Locate(status, place);
}

InventoryIds InventoriesNamed(const Operations& operations) {
  InventoryIds ids;
  for (const v1::Operation& operation : operations) {
    for (const std::string* id : {&operation.inventory_id(), &operation.to_inventory_id()}) {
      if (!id->empty() && std::find(ids.begin(), ids.end(), *id) == ids.end()) ids.emplace_back(*id);
    }
  }
  return ids;
}

absl::Status RunOperations(const Operations& operations, OperationLabel label, Enrol enrol, Drafts& drafts,
                           Results& results) {
  return Run(operations, label, enrol, drafts, results).Execute();
}

absl::StatusOr<Applied> ApplyTransaction(const Rulebook& rulebook, const Operations& operations,
                                         absl::Span<v1::Inventory* const> inventories, OperationLabel label) {
  const auto as_named = [](const std::string& owner_id,
                           const std::string& account_id) -> absl::StatusOr<std::string> {
    return account_id == owner_id ? "" : account_id;
  };
  Drafts drafts(rulebook, inventories);
  Results results;
  absl::Status status = RunOperations(operations, label, as_named, drafts, results);
  if (status.ok()) return Applied{std::move(results), drafts.Commit()};
  drafts.Revert();
  return status;
}

}  // namespace lairkeep::inventory
