// Running a recorded fight again.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "combat/sim/fight.h"
#include "lairkeep/combat/v1/recording.pb.h"

namespace lairkeep::combat {

struct ReplayReport {
  v1::Result result;  // Where the replay stopped: at the recording's end, or where it was seen to diverge.
  // Empty if every checkpoint and the result matched. Otherwise a sentence that says what differed, and
  // between which two ticks the fight went another way.
  std::string divergence;
};

// Called after each command and each tick, with the events and node runs of that step alone.
using ReplayObserver = std::function<void(const Fight& fight, const Events& events)>;

// `definition` is what recording.boss_text compiles to. An error means that the recording cannot be run at
// all: it is from a later release, or has a bad set-up, no result, or entries out of order.
absl::StatusOr<ReplayReport> Replay(std::shared_ptr<const Definition> definition,
                                    const v1::Recording& recording, const ReplayObserver& observer = nullptr);

// The fight where the recording stops: at its result or, if it has none, at its last checkpoint. That stands
// in for a damaged save. DATA_LOSS if the replay diverges; other errors are those of Replay. `at_checkpoint`
// is called for each checkpoint that matches, and last for the result.
absl::StatusOr<Fight> Rebuild(std::shared_ptr<const Definition> definition, const v1::Recording& recording,
                              const std::function<void(const Fight&)>& at_checkpoint = nullptr);

}  // namespace lairkeep::combat
