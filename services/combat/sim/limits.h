// Every bound of a fight and of a boss file. docs/boss-limits.md has the same tables.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "common/yaml/limits.h"

namespace lairkeep::combat {

using yaml::kMaxAmount;
using yaml::kMaxCoordinate;
using yaml::kMaxListEntries;
using yaml::kMaxNameBytes;
using yaml::kMaxSeconds;

inline constexpr int kTicksPerSecond = 30;

// To the nearest tick. More than 0 seconds is at least one.
inline int32_t TicksOf(float seconds) {
  return seconds > 0 ? std::max(1, static_cast<int32_t>(std::round(double{seconds} * kTicksPerSecond))) : 0;
}

// A fight.
inline constexpr size_t kMaxPlayers = 100;  // Counting those who left, as they may come back.
inline constexpr size_t kMaxAiActors = 64;
inline constexpr int32_t kMaxSummons = 60'000;  // In a whole fight.
inline constexpr size_t kMaxObstacles = 256;
inline constexpr size_t kMaxBlasts = 256;
inline constexpr size_t kMaxHazards = 1'024;  // Blasts and areas.
inline constexpr size_t kMaxDelayedEffects = 4'096;
inline constexpr size_t kMaxQueuedLists = 16'384;  // Of effects, that wait their turn within one tick.
inline constexpr size_t kMaxStepsOfAHit = 256;
inline constexpr int32_t kMaxFightTicks = 24 * 3600 * kTicksPerSecond;  // Then it is abandoned.
inline constexpr int32_t kMaxStepTicks = 18'000;
inline constexpr int32_t kDefaultRewindTicks = 8;
inline constexpr int32_t kMaxRewindTicks = 15;
inline constexpr size_t kMaxWaitingHits = 64;    // Of one player. One more resolves the oldest.
inline constexpr size_t kMaxRefusalCauses = 32;  // That are counted for one player.
inline constexpr int32_t kLeastPauseAfterMs = 100;
inline constexpr int32_t kMostPauseAfterMs = 3'600'000;

// The work of one tick. It is counted, not timed, so that a replay spends it alike. A unit is a look at one
// node, decorator, service, player or obstacle.
inline constexpr int64_t kMaxTickWork = 4'000'000;
inline constexpr int64_t kWorkOfAnEvent = 20;
inline constexpr int64_t kWorkOfAnEffect = 10;

// Searching for paths is counted apart, and never ends a fight: a search that cannot be afforded is put off.
// A unit is a look at one obstacle or corner.
inline constexpr int64_t kPathWorkPerTick = 50'000;   // On average for walking, and as much for looking.
inline constexpr int64_t kMaxTickPathWork = 500'000;  // Past it, a tick starts no more searches.
inline constexpr int64_t kMaxSearchWork = 8'000'000;  // Then a search gives up, as if there were no way.

// A command.
inline constexpr size_t kMaxInputs = 1'000;
inline constexpr size_t kMaxCues = 16;
inline constexpr size_t kMaxReasonBytes = 1'024;
inline constexpr float kMaxFalloff = 100;
inline constexpr size_t kMaxStats = 256;  // Of one player.
inline constexpr size_t kMaxEquipmentInventories = 16;

// A boss file.
inline constexpr size_t kMaxBossFileBytes = yaml::kMaxFileBytes;
inline constexpr size_t kMaxTreeNodes = 2'000;  // In all trees, with subtrees expanded.
inline constexpr size_t kMaxTreeDepth = 64;
inline constexpr size_t kMaxAttachments = 8;  // Decorators on one node; services likewise.
inline constexpr size_t kMaxBlackboardKeys = 64;
inline constexpr int32_t kMaxCreatures = 64;  // The boss and the kinds of add.
inline constexpr size_t kMaxHitsPerAttack = 16;
inline constexpr int32_t kMaxCount = 1'000'000;  // Of a loop; also a weight or a random roll.
inline constexpr float kMaxScale = 100;

inline constexpr size_t kMaxLootItems = 64;    // Different items, so that one transaction can grant them.
inline constexpr size_t kMaxEffects = 10'000;  // With subtrees and aliases expanded.
inline constexpr size_t kMaxTerms = 100'000;   // Of all expressions, likewise.
inline constexpr size_t kMaxFormulaBytes = 1'024;
inline constexpr int32_t kMaxFormulaDepth = 48;  // Counting through the selectors that it names.
inline constexpr size_t kMaxNames = 8;           // From `let` and `each`, at one place in a list.
inline constexpr size_t kMaxTags = 64;

}  // namespace lairkeep::combat
