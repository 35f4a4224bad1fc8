// Every fixed limit of the Inventory service. docs/inventory.md has the same table.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lairkeep::inventory {

inline constexpr int kDefaultSlots = 10;
inline constexpr int kMaxSlots = 1'000;
inline constexpr int kMaxMailboxEntries = 1'000;
// All the slots together then hold at most 10^18, so no sum of quantities overflows.
inline constexpr int64_t kMaxQuantity = 1'000'000'000'000'000;
// Keys and values together.
inline constexpr size_t kMaxAttributeBytes = 2 << 10;
inline constexpr size_t kMaxContextBytes = 4 << 10;
inline constexpr size_t kMaxReasonBytes = 512;
inline constexpr int kMaxTags = 64;
inline constexpr int kMaxSlotTags = 256;  // Of all an inventory's slots together.
inline constexpr int kMaxMembers = 500;
inline constexpr int64_t kMaxLifetimeSeconds = int64_t{100} * 365 * 86'400;

inline constexpr int kMaxOperations = 100;
inline constexpr int kMaxInitialItems = 1'000;
inline constexpr int kMaxInventoriesPerTransaction = 16;
inline constexpr int kMaxTransactionsPerBatch = 500;
inline constexpr int kMaxFences = 10'000;
// Of an owner that is moved or imported, or joins an account: one transaction locks them all.
inline constexpr int kMaxOwnedInventories = 1'000;
inline constexpr size_t kMaxOwnedBytes = 32 << 20;
// The attributes of all of an inventory's stacks together; its mailbox has as much again. Each key counts for
// kBytesPerAttribute more, which is what encoding it takes. With the longest ids, an encoded inventory then
// has under 1.5 MiB, and a change that replaces all of it under 3.5 MiB.
inline constexpr int64_t kMaxHeldAttributeBytes = 512 << 10;
inline constexpr size_t kBytesPerAttribute = 8;
// Room to report all that one inventory held.
inline constexpr size_t kMaxResultBytes = 1536 << 10;
// What a gRPC client accepts by default.
inline constexpr size_t kMaxReplyBytes = 4 << 20;

inline constexpr int kMaxCatalogItems = 100'000;
inline constexpr size_t kMaxItemBytes = 64 << 10;
inline constexpr int kMaxConditions = 16;
// Named in the reply of one PutItems.
inline constexpr int kMaxClearedItems = 100;
inline constexpr size_t kMaxItemFileBytes = 64 << 20;
inline constexpr int kMaxItemFileColumns = 1'000;
inline constexpr size_t kMaxItemFileDepth = 32;  // Of JSON.
// Encoded. More than a file, since each item repeats the column names.
inline constexpr size_t kMaxPutItemsBytes = 128 << 20;

}  // namespace lairkeep::inventory
