#include "inventory/store/batch.h"

#include <algorithm>
#include <list>

#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rules/errors.h"

namespace lairkeep::inventory {
namespace {

using RowsOfWrite = absl::InlinedVector<InventoryRow*, 2>;

v1::TransactResponse ToResponse(const Write& write, const RowsOfWrite& rows, v1::TransactionResult result) {
  v1::TransactResponse response;
  response.mutable_versions()->Swap(result.mutable_versions());
  response.mutable_results()->Swap(result.mutable_results());
  if (write.omit_inventories) return response;
  for (const InventoryRow* row : rows) {
    // A copy is costly, so the last write to name an inventory leaves a blank for TakeAnswers to fill.
    v1::Inventory& shown = *response.add_inventories();
    if (row->last_write != &write) shown = row->inventory;
  }
  return response;
}

absl::StatusOr<v1::TransactResponse> Replay(const Write& write, const RowsOfWrite& rows,
                                            const OutcomeRow& outcome) {
  if (outcome.fingerprint != write.fingerprint) return RequestIdReused(write.request_id);
  v1::TransactionResult result;
  if (!result.ParseFromString(outcome.result) ||
      (result.code() == 0 && result.results_size() != write.operations.size())) {
    return DatabaseFault("the stored outcome of request " + Quoted(write.request_id) + " is damaged");
  }
  if (result.code() != 0) return absl::Status(static_cast<absl::StatusCode>(result.code()), result.error());
  v1::TransactResponse response = ToResponse(write, rows, std::move(result));
  response.set_replayed(true);
  return response;
}

void Remember(const Write& write, const v1::TransactionResult& result, const Applied* applied, Batch& batch) {
  if (write.outcome_key.empty()) return;
  OutcomeRow outcome{.fingerprint = write.fingerprint, .result = result.SerializeAsString()};
  for (size_t i = 0; i < write.inventory_ids.size(); ++i) {
    if (applied != nullptr && applied->changes[i]) continue;
    absl::StrAppend(&outcome.unchanged, outcome.unchanged.empty() ? "" : "\n", write.inventory_ids[i]);
  }
  batch.outcomes.emplace(write.outcome_key, std::move(outcome));
  batch.new_outcome_keys.emplace_back(write.outcome_key);
}

// The changes of one request share one time, later than each inventory's last, whatever the clock did.
void RecordChanges(const Write& write, const RowsOfWrite& rows, const v1::TransactionResult& result,
                   Applied& applied, Batch& batch) {
  int64_t at_micros = batch.now_micros;
  for (const InventoryRow* row : rows) at_micros = std::max(at_micros, row->changed_micros + 1);
  for (size_t i = 0; i < rows.size(); ++i) {
    if (!applied.changes[i]) continue;
    v1::Change& change = *applied.changes[i];
    change.set_caller(write.caller);
    change.set_request_id(write.request_id);
    change.set_reason(write.reason);
    for (const v1::InventoryVersion& other : result.versions()) {
      if (other.inventory_id() != write.inventory_ids[i]) *change.add_other_inventories() = other;
    }
    batch.history.push_back({write.inventory_ids[i], change.version(), at_micros, rows[i]->changed_micros,
                             change.SerializeAsString()});
    if (change.version() == 1) rows[i]->created_micros = at_micros;
    rows[i]->changed_micros = at_micros;
  }
}

absl::StatusOr<v1::TransactResponse> DecideWrite(const Rulebook& rulebook, const Write& write, Batch& batch) {
  RowsOfWrite rows;
  absl::InlinedVector<v1::Inventory*, 2> inventories;
  // Another's inventory is replaced by one that does not exist, so that no answer can tell the two apart.
  std::list<InventoryRow> hidden;
  for (const absl::string_view id : write.inventory_ids) {
    rows.push_back(&batch.inventories.at(id));
    if (!write.player_id.empty()) {
      const v1::Inventory& inventory = rows.back()->inventory;
      if (inventory.owner_id() != write.player_id) {
        rows.back() = &hidden.emplace_back();
        rows.back()->inventory.set_inventory_id(std::string(id));
      } else if (!inventory.player_writable()) {
        return NotPlayerWritable(id);
      }
    }
    inventories.push_back(&rows.back()->inventory);
  }
  if (const auto known = batch.outcomes.find(write.outcome_key); known != batch.outcomes.end()) {
    return Replay(write, rows, known->second);
  }

  absl::StatusOr<Applied> applied = ApplyTransaction(rulebook, write.operations, inventories, write.label);
  v1::TransactionResult result;
  if (!applied.ok()) {
    result.set_code(static_cast<int>(applied.status().code()));
    result.set_error(std::string(applied.status().message()));
    if (IsRefusal(applied.status())) Remember(write, result, nullptr, batch);
    return applied.status();
  }
  for (const v1::Inventory* inventory : inventories) {
    v1::InventoryVersion& version = *result.add_versions();
    version.set_inventory_id(inventory->inventory_id());
    version.set_version(inventory->version());
  }
  result.mutable_results()->Swap(&applied->results);
  RecordChanges(write, rows, result, *applied, batch);
  Remember(write, result, &*applied, batch);
  return ToResponse(write, rows, std::move(result));
}

}  // namespace

Batch::Batch(const Writes& batch_writes) : writes(batch_writes), realm(batch_writes.front()->realm) {
  for (const auto& write : writes) {
    for (const absl::string_view id : write->inventory_ids) {
      InventoryRow& row = inventories[id];
      row.inventory.set_inventory_id(std::string(id));
      row.last_write = write.get();
    }
  }
}

void Decide(const Rulebook& rulebook, Batch& batch) {
  batch.answers.reserve(batch.writes.size());
  for (const auto& write : batch.writes) batch.answers.push_back(DecideWrite(rulebook, *write, batch));
}

Answers TakeAnswers(Batch& batch) {
  for (size_t i = 0; i < batch.answers.size(); ++i) {
    if (!batch.answers[i].ok()) continue;
    size_t named = 0;
    for (v1::Inventory& shown : *batch.answers[i]->mutable_inventories()) {
      const absl::string_view id = batch.writes[i]->inventory_ids[named++];
      if (shown.inventory_id().empty()) shown.Swap(&batch.inventories.at(id).inventory);
    }
  }
  return std::move(batch.answers);
}

}  // namespace lairkeep::inventory
