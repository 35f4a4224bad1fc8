#include "inventory/store/recording.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_join.h"
#include "common/base/random_id.h"
#include "inventory/store/derived_rows.h"

namespace lairkeep::inventory {
namespace {

absl::Span<const absl::string_view> ListedIds(const Write& write) {
  return absl::MakeConstSpan(write.locks.inventory_ids).subspan(0, kMaxListedInventories);
}

void AddOutcome(absl::string_view key, OutcomeRow outcome, Batch& batch) {
  batch.stored_bytes.back() += kRowOverheadBytes + 2 * key.size() + outcome.result.size();
  batch.outcomes.emplace(key, std::move(outcome));
  batch.new_outcome_keys.push_back(key);
}

}  // namespace

void RecordRefusal(const Write& write, const RowsOfWrite& rows, const absl::Status& refusal, Batch& batch) {
  v1::TransactionResult result;
  result.set_code(refusal.raw_code());
  result.set_error(std::string(refusal.message()));
  absl::string_view key = write.outcome_key;
  // An erasure finds it only through an inventory that exists.
  const auto exists = [](const InventoryRow* row) { return row->inventory.version() != 0 && !row->closed; };
  if (write.caller == kServerCaller &&
      std::any_of(rows.begin(), rows.begin() + std::ssize(ListedIds(write)), exists)) {
    if (key.empty()) key = batch.made_up_keys.emplace_back("\n" + RandomId());
    v1::Refusal& asked = *result.mutable_refusal();
    asked.set_key_name(write.key_name);
    asked.set_request_id(write.request_id);
    asked.set_reason(write.reason);
    write.command->NameItems(asked);
    std::vector<std::string> owner_ids;
    for (size_t i = 0; i < ListedIds(write).size(); ++i) {
      asked.add_inventory_ids(rows[i]->inventory.inventory_id());
      if (!rows[i]->closed) owner_ids.push_back(rows[i]->inventory.owner_id());
    }
    batch.outbox.AddRefusal(key, asked, owner_ids, batch.now_micros);
  }
  if (!key.empty())
    AddOutcome(key, {write.fingerprint, result.SerializeAsString(), absl::StrJoin(ListedIds(write), "\n")},
               batch);
}

void RecordOutcome(const Write& write, const v1::TransactionResult& result, const Changes& changes,
                   Batch& batch) {
  std::string unchanged;
  const v1::InventoryVersion* changed = nullptr;
  for (int i = 0; i < std::ssize(ListedIds(write)); ++i) {
    if (changes[i]) {
      changed = &result.versions(i);
    } else {
      absl::StrAppend(&unchanged, unchanged.empty() ? "" : "\n", write.locks.inventory_ids[i]);
    }
  }
  absl::string_view key = write.outcome_key;
  if (key.empty()) {
    // Only an outcome leads the erasure of an inventory that did not change to the changes that name it.
    if (changed == nullptr || unchanged.empty()) return;
    key = batch.made_up_keys.emplace_back(
        absl::StrCat("\n", changed->inventory_id(), "\n", changed->version()));
    // No change has this key, so no history leads here.
    unchanged = absl::StrJoin(write.locks.inventory_ids, "\n");
  }
  AddOutcome(key, {write.fingerprint, result.SerializeAsString(), std::move(unchanged)}, batch);
}

void SkipUsedVersions(const RowsOfWrite& rows, int64_t generation, Changes& changes) {
  for (size_t i = 0; i < rows.size(); ++i) {
    const int64_t first_free = std::max(generation, rows[i]->erased_version) + 1;
    std::optional<v1::Change>& change = changes[i];
    if (!change || change->version() >= first_free) continue;
    change->set_skipped_versions(first_free - change->version());
    change->set_version(first_free);
    rows[i]->inventory.set_version(first_free);
  }
}

void RecordChanges(const Write& write, const RowsOfWrite& rows, const v1::TransactionResult& result,
                   Changes& changes, Batch& batch) {
  int64_t at_micros = batch.now_micros;
  for (const InventoryRow* row : rows) at_micros = std::max(at_micros, row->changed_micros + 1);
  bool continues = false;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (!changes[i]) continue;
    v1::Change& change = *changes[i];
    change.set_caller(write.caller);
    change.set_request_id(write.request_id);
    change.set_reason(write.reason);
    if (!write.key_name.empty()) change.set_key_name(write.key_name);
    if (!write.source.empty()) change.set_source(write.source);
    change.set_reverts_position(write.reverts_position);
    change.set_public_reason(write.public_reason);
    for (const v1::InventoryVersion& other : result.versions()) {
      if (i < kMaxListedInventories && other.inventory_id() != write.locks.inventory_ids[i])
        *change.add_other_inventories() = other;
    }
    batch.history.push_back({write.locks.inventory_ids[i], change.version(), at_micros,
                             rows[i]->changed_micros, change.SerializeAsString()});
    batch.stored_bytes.back() += kRowOverheadBytes + batch.history.back().change.size();
    batch.outbox.AddChange(rows[i]->inventory, change, at_micros, std::exchange(continues, true));
    if (change.slot_count_before() == 0) rows[i]->created_micros = at_micros;
    rows[i]->changed_micros = at_micros;
    rows[i]->reowned |= change.settings_before().owner_id() != change.settings_after().owner_id();
    AddNewViewers(rows[i]->inventory, change, batch.new_viewers);
  }
}

}  // namespace lairkeep::inventory
