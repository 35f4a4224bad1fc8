// The service's fixed bounds; settings.h has those that an operator sets. docs/combat.md lists both.
#pragma once

#include <cstddef>
#include <cstdint>

#include "absl/time/time.h"

namespace lairkeep::combat::host {

inline constexpr size_t kMaxCallBytes = 1 << 20;
inline constexpr size_t kBytesPerCall = 16 << 10;  // A larger call to a fight counts as several.
inline constexpr size_t kMaxFileNameBytes = 1'024;
inline constexpr size_t kMaxLoggedReasonBytes = 512;
inline constexpr size_t kMaxWaitingCalls = 1'000;      // Of one fight.
inline constexpr size_t kMaxAnswerBytes = 64 << 20;    // Remembered for one fight's request ids.
inline constexpr size_t kMaxStepEventBytes = 1 << 20;  // In a step's reply.
inline constexpr size_t kMaxRecordingPageBytes = 3 << 20;

// In one BatchSubmitInputs or WatchEncounters.
inline constexpr int kMaxBatchEntries = 1'000;
inline constexpr int kMaxBatchInputs = 10'000;
// Once some of a batch's entries have been answered, it waits this long for each next one.
inline constexpr absl::Duration kBatchPatience = absl::Milliseconds(25);

// That one fight applies: of all game servers together, which is 24 hours of 46 a second, and of each player.
inline constexpr size_t kMaxRequestIds = 4'000'000;
inline constexpr size_t kMaxPlayerRequestIds = 500'000;
// A step stops short once its ticks have done this much, in the units of kMaxTickWork.
inline constexpr int64_t kMaxStepWork = 250'000'000;

// In one call of a player's. Players together also get only half of each limit on answers and recordings.
inline constexpr size_t kMaxPlayerInputs = 16;
inline constexpr size_t kMaxEquippedStacks = 64;  // In one inventory of equipment.
// Each use of an item stops the fight for two commits, and one that is refused has no cooldown to limit it.
inline constexpr absl::Duration kPauseAfterRefusedItem = absl::Seconds(1);

// A fight with this much unsaved waits for a save, which keeps every stored part well under a reply's size.
inline constexpr size_t kMaxUnsavedBytes = 1 << 20;
inline constexpr size_t kMaxSavesPerBatch = 200;
inline constexpr size_t kMaxBatchBytes = 8 << 20;

// Saved events that stay in memory. A watcher that is further behind reads from the database.
inline constexpr size_t kRecentEvents = 128;
inline constexpr int kMaxEventsPerMessage = 1'000;
inline constexpr size_t kMaxEventBytesPerMessage = 256 << 10;

// A fight that was held up for longer than this loses the time, rather than rushing through it.
inline constexpr int64_t kMaxCatchUpTicks = 10;
// It catches up for no longer than this at a time, so that the others on its thread get their turn.
inline constexpr absl::Duration kCatchUpSlice = absl::Milliseconds(5);
// Threads for the fights that take much of one. More such fights than this share them.
inline constexpr int kCostlyThreads = 8;
// A long manual step commits this often, and lets other fights use its thread in between.
inline constexpr absl::Duration kStepSlice = absl::Milliseconds(100);

// A watch counts as a sign of life while its connection answers pings. A quiet connection is pinged this
// often.
inline constexpr absl::Duration kPingInterval = absl::Milliseconds(750);
// It has missed one when it has sent nothing for this long...
inline constexpr absl::Duration kLongestQuiet = absl::Milliseconds(1250);
// ...which is noticed within this long.
inline constexpr absl::Duration kQuietCheckInterval = absl::Milliseconds(250);

inline constexpr int64_t kMaxClaimsPerBatch = 100;
inline constexpr int64_t kMaxDeliveriesPerBatch = 100;
inline constexpr size_t kMaxIdleDefinitions = 32;

// One worker makes replays, so together they take at most one core from the fights.
inline constexpr size_t kMaxQueuedReplays = 8;
inline constexpr size_t kMaxReplayFrameBytes = 2 << 20;
inline constexpr absl::Duration kMaxReplayTime = absl::Seconds(5);

inline constexpr size_t kMaxQueuedErasures = 16;
// A call to erase a player begins nothing new after this long, and gives a page token instead.
inline constexpr absl::Duration kErasureSlice = absl::Seconds(1);

}  // namespace lairkeep::combat::host
