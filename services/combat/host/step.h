// The bookkeeping of a manual step that is under way.
#pragma once

#include <cstdint>

#include "combat/store/stored.pb.h"

namespace lairkeep::combat::host {

// Whether it has ticks to run, and may still run them. Work is counted, so the same step always stops at the
// same tick.
bool HasTicksToRun(const stored::Step& step);
void CountTick(int64_t work, stored::Step& step);

// Adds those that fit into its reply.
void AddStepEvents(const stored::EventList& list, stored::Step& step);
// Puts an item's final verdict in the place of the pending one.
void SettleVerdict(const v1::Verdict& settled, stored::Step& step);

}  // namespace lairkeep::combat::host
