#include "inventory/store/batch.h"

#include <algorithm>
#include <list>
#include <optional>

#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rules/conservation.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/limits.h"
#include "inventory/store/derived_rows.h"
#include "inventory/store/errors.h"
#include "inventory/store/freezes.h"
#include "inventory/store/owners.h"
#include "inventory/store/recording.h"

namespace lairkeep::inventory {
namespace {

// How far ahead of the database's clock a caller's may be, when it says how old its request is.
constexpr absl::Duration kCallerClockMargin = absl::Minutes(1);
bool MayView(const Write& write, const InventoryRow& row) {
  return !write.player || May(&*write.player, row.inventory, v1::RIGHT_VIEW);
}

// Whether it names an inventory to which its player has some right, but not that one.
bool IsBlind(const Write& write, const RowsOfWrite& rows) {
  return std::any_of(rows.begin(), rows.begin() + write.named, [&](const InventoryRow* row) {
    return row->inventory.slot_count() != 0 && !MayView(write, *row);
  });
}

Answer ToAnswer(const Write& write, const RowsOfWrite& rows, v1::TransactionResult result) {
  Answer answer;
  if (result.has_receipt()) answer.receipt.reset(result.release_receipt());
  v1::TransactResponse& response = answer.response;
  response.mutable_versions()->Swap(result.mutable_versions());
  while (response.versions().size() > static_cast<int>(write.named))
    response.mutable_versions()->RemoveLast();
  response.mutable_results()->Swap(result.mutable_results());
  for (int i = 0; i < response.versions_size(); ++i) {
    const bool visible = MayView(write, *rows[i]);
    if (!visible) response.mutable_versions(i)->clear_version();
    if (write.omit_inventories) continue;
    // A copy is costly, so the last write to name an inventory leaves a blank for TakeAnswers to fill.
    v1::Inventory& shown = *response.add_inventories();
    if (!visible) {
      shown.set_inventory_id(rows[i]->inventory.inventory_id());
    } else if (rows[i]->last_write != &write) {
      shown = rows[i]->inventory;
    }
  }
  return answer;
}

absl::StatusOr<Answer> Replay(const Write& write, const RowsOfWrite& rows, const OutcomeRow& outcome) {
  if (outcome.fingerprint != write.fingerprint) return RequestIdReused(write.request_id);
  v1::TransactionResult result;
  if (!result.ParseFromString(outcome.result) ||
      (result.code() == 0 && result.results_size() != write.command->result_count())) {
    return DatabaseFault("the stored outcome of request " + Quoted(write.request_id) + " is damaged");
  }
  if (result.code() != 0) return absl::Status(static_cast<absl::StatusCode>(result.code()), result.error());
  Answer answer = ToAnswer(write, rows, std::move(result));
  answer.response.set_replayed(true);
  return answer;
}

// For a request whose id has no outcome: an error if it has been applied all the same, or may have been.
absl::Status CheckNew(const Write& write, const Batch& batch) {
  if (!write.once_key.empty()) {
    const std::string name = OnceKeyName(write.once_key);
    if (batch.tombstones.contains(name) || batch.new_tombstones.contains(name))
      return OnceKeyUsed(write.once_key);
  }
  if (!batch.tombstones.empty()) {
    const auto erased = batch.tombstones.find(ErasedRequestName(write.outcome_key));
    if (erased != batch.tombstones.end() && erased->second > batch.forgotten_micros)
      return RequestErased(write.request_id);
  }
  const bool too_old = batch.forgotten_micros != 0 &&
                       write.first_sent <= absl::FromUnixMicros(batch.forgotten_micros) + kCallerClockMargin;
  return too_old ? RequestTooOld(write.request_id) : absl::OkStatus();
}

template <typename Visit>
void ForEachFence(const Write& write, const Batch& batch, Visit visit) {
  const InventoryIds& ids = write.locks.inventory_ids;
  const auto is_related = [&](const std::string& owner_id) {
    const auto is_its = [&](absl::string_view id) {
      return batch.inventories.at(id).inventory.owner_id() == owner_id;
    };
    return std::any_of(ids.begin(), write.named == 0 ? ids.end() : ids.begin() + write.named, is_its) ||
           std::count(write.locks.rows.begin(), write.locks.rows.end() - std::ssize(write.found.rows),
                      Owner::Key(owner_id)) > 0;
  };
  for (const auto& [owner_id, fence] : write.fences) {
    if (!write.ignore_unrelated_fences || is_related(owner_id)) visit(owner_id, fence);
  }
}

// The request id does not remember this refusal, so the owner's new game server may send the same request.
absl::Status CheckFences(const Write& write, const Batch& batch, const RowEdits& rows) {
  absl::Status status;
  ForEachFence(write, batch, [&](const std::string& owner_id, int64_t fence) {
    const absl::StatusOr<Owner> owner = Owner::Load(rows, owner_id);
    status.Update(!owner.ok() || owner->fence == fence ? owner.status()
                                                       : Fenced(owner_id, fence, owner->fence));
  });
  return status;
}

absl::Status Refuse(const Write& write, const RowsOfWrite& rows, absl::Status refusal, bool blind,
                    Batch& batch) {
  if (blind && (IsRefusal(refusal) || absl::IsResourceExhausted(refusal) || absl::IsAborted(refusal)))
    refusal = WithoutDetails(refusal);
  if (!IsRefusal(refusal)) return refusal;
  // A refusal that is not remembered must not be told, since a late copy of the request could succeed.
  if (!write.outcome_key.empty()) LK_RETURN_IF_ERROR(write.room_for_refusal);
  RecordRefusal(write, rows, refusal, batch);
  return refusal;
}

void HideContents(v1::TransactionResult& result) {
  for (v1::OperationResult& operation : *result.mutable_results()) {
    operation.clear_removed();
    operation.clear_instance_ids();
  }
  if (result.has_receipt()) result.mutable_receipt()->clear_spent();
}

absl::StatusOr<Answer> DecideWrite(Rulebook rulebook, const Write& write, Batch& batch) {
  RowsOfWrite rows;
  absl::InlinedVector<v1::Inventory*, 2> inventories;
  // Another's inventory is replaced by one that does not exist, so that no answer can tell the two apart.
  std::list<InventoryRow> hidden;
  for (const absl::string_view id : write.locks.inventory_ids) {
    rows.push_back(&batch.inventories.at(id));
    if (write.player && rows.size() <= write.named && HasNoRight(*write.player, rows.back()->inventory)) {
      rows.back() = &hidden.emplace_back();
      rows.back()->inventory.set_inventory_id(std::string(id));
    }
    inventories.push_back(&rows.back()->inventory);
  }
  if (const auto known = batch.outcomes.find(write.outcome_key); known != batch.outcomes.end())
    return Replay(write, rows, known->second);
  RowEdits edits(batch.rows);
  LK_RETURN_IF_ERROR(CheckFences(write, batch, edits));
  LK_RETURN_IF_ERROR(CheckNew(write, batch));
  LK_RETURN_IF_ERROR(write.room_for_change);

  if (write.player) rulebook.player = &*write.player;
  const bool blind = IsBlind(write, rows);
  Drafts drafts(rulebook, inventories);
  v1::TransactionResult result;
  const auto was_erased = [&batch](const std::string& id) {
    return batch.inventories.at(id).erased_version != 0;
  };
  const auto dates_from = [&batch](const std::string& id, int64_t micros) {
    const InventoryRow& row = batch.inventories.at(id);
    return row.stored_version != 0 && !row.closed && row.created_micros <= micros;
  };
  const Workbench bench{batch.realm, drafts,     edits,      *result.mutable_results(),
                        result,      was_erased, dates_from, write.overrides_freeze};
  absl::Status status = write.command->Apply(bench);
  if (status.ok()) status = HonourFreezes(bench);
  if (!status.ok()) {
    drafts.Revert();
    return Refuse(write, rows, std::move(status), blind, batch);
  }
  Changes changes = drafts.Commit();
  if (const auto fault = FindUnconservedItems(changes)) return batch.fault = ItemsNotConserved(*fault);
  DeriveRows(write, inventories, changes, rulebook.now, edits);
  batch.stored_bytes.back() += edits.size() * kRowOverheadBytes;
  edits.Commit();

  SkipUsedVersions(rows, batch.generation, changes);
  if (!write.once_key.empty()) batch.new_tombstones.emplace(OnceKeyName(write.once_key), batch.now_micros);
  for (size_t i = 0; i < std::min(inventories.size(), kMaxListedInventories); ++i) {
    v1::InventoryVersion& version = *result.add_versions();
    version.set_inventory_id(inventories[i]->inventory_id());
    version.set_version(inventories[i]->version());
  }
  if (blind) HideContents(result);
  RecordChanges(write, rows, result, changes, batch);
  RecordOutcome(write, result, changes, batch);
  return ToAnswer(write, rows, std::move(result));
}

}  // namespace

Batch::Batch(WriteSpan batch_writes) : writes(batch_writes), realm(batch_writes.front()->realm) {
  for (const auto& write : writes) {
    for (const absl::string_view id : write->locks.inventory_ids) {
      InventoryRow& row = inventories[id];
      row.inventory.set_inventory_id(std::string(id));
      row.last_write = write.get();
    }
    for (const RowKey& key : write->locks.rows) rows.try_emplace(key);
  }
}

Batches BatchesOf(Writes& writes) {
  const auto by_realm = [](const auto& a, const auto& b) { return a->realm < b->realm; };
  if (!std::ranges::is_sorted(writes, by_realm)) std::ranges::stable_sort(writes, by_realm);
  Batches batches;
  for (size_t first = 0, end = 0; first < writes.size(); first = end) {
    while (end < writes.size() && writes[end]->realm == writes[first]->realm) ++end;
    batches.emplace_back(WriteSpan(writes).subspan(first, end - first));
  }
  return batches;
}

void AddRowsForInventories(const Catalog& catalog, Batch& batch) {
  for (const auto& write : batch.writes) {
    ForEachFence(*write, batch, [&batch](const std::string& owner_id, int64_t) {
      batch.rows.try_emplace(Owner::Key(owner_id));
    });
    const auto is_anothers = [&](absl::string_view id) {
      return batch.inventories.at(id).inventory.owner_id() != write->player->id;
    };
    // To see whether the player is frozen.
    if (write->player && std::ranges::any_of(write->locks.inventory_ids, is_anothers))
      batch.rows.try_emplace(Owner::Key(write->player->id));
    if (write->named == 0) continue;
    for (RowKey& key :
         write->command->RowsFor(batch.inventories.at(write->locks.inventory_ids[0]).inventory, catalog))
      batch.rows.try_emplace(std::move(key));
  }
}

absl::Status Decide(const Catalog& catalog, const CustomConditions& custom_conditions, Batch& batch) {
  const Rulebook rulebook{catalog, custom_conditions, absl::FromUnixMicros(batch.now_micros)};
  batch.answers.reserve(batch.writes.size());
  for (const auto& write : batch.writes) {
    batch.stored_bytes.push_back(0);
    batch.answers.push_back(DecideWrite(rulebook, *write, batch));
    LK_RETURN_IF_ERROR(batch.fault);
  }
  return absl::OkStatus();
}

Answers TakeAnswers(Batch& batch) {
  for (size_t i = 0; i < batch.answers.size(); ++i) {
    if (!batch.answers[i].ok()) continue;
    size_t named = 0;
    for (v1::Inventory& shown : *batch.answers[i]->response.mutable_inventories()) {
      const absl::string_view id = batch.writes[i]->locks.inventory_ids[named++];
      if (shown.inventory_id().empty()) shown.Swap(&batch.inventories.at(id).inventory);
    }
  }
  return std::move(batch.answers);
}

}  // namespace lairkeep::inventory
