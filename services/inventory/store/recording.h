// What a decided write leaves in its batch: its changes, its outcome, and its entries for the realm's feed.
#pragma once

#include "absl/container/inlined_vector.h"
#include "inventory/rules/limits.h"
#include "inventory/store/batch.h"

namespace lairkeep::inventory {

// What PostgreSQL adds to a row of the history or the outcomes, with its indexes.
inline constexpr size_t kRowOverheadBytes = 250;

// A change and an outcome name at most so many of their request's inventories. Only all of one owner's can be
// more, and an erasure finds those by the owner.
inline constexpr size_t kMaxListedInventories = kMaxInventoriesPerTransaction + 2;

// One for each of the write's locks.
using RowsOfWrite = absl::InlinedVector<InventoryRow*, 2>;

// Takes each new version past those that a lost or erased state may have had.
void SkipUsedVersions(const RowsOfWrite& rows, int64_t generation, Changes& changes);

// The changes of one request share one time, later than each inventory's last, whatever the clock did.
void RecordChanges(const Write& write, const RowsOfWrite& rows, const v1::TransactionResult& result,
                   Changes& changes, Batch& batch);

void RecordOutcome(const Write& write, const v1::TransactionResult& result, const Changes& changes,
                   Batch& batch);

// A key's is kept even without a request id, so that a search can find it.
void RecordRefusal(const Write& write, const RowsOfWrite& rows, const absl::Status& refusal, Batch& batch);

}  // namespace lairkeep::inventory
