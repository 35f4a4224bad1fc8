// Running a recorded fight again.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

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

// Runs a recording that is given a part at a time, and keeps only the commands that no checkpoint has covered
// yet. The fight at its last checkpoint stands in for a damaged save.
class Rebuilder {
 public:
  // `stop` is asked before each step. Once it says so, Add() fails.
  explicit Rebuilder(std::shared_ptr<const Definition> definition, ReplayObserver observer = nullptr,
                     std::function<bool()> stop = nullptr)
      : definition_(std::move(definition)), observer_(std::move(observer)), stop_(std::move(stop)) {}

  // The first part has the set-up. `at_checkpoint` is called for each checkpoint that matches, and last for a
  // result. After an error, which is DATA_LOSS if the replay diverges, every later call gives it too.
  absl::Status Add(const v1::Recording& part,
                   const std::function<void(const Fight&)>& at_checkpoint = nullptr);

  // Once Add() has succeeded.
  Fight& fight() { return *fight_; }

 private:
  const std::shared_ptr<const Definition> definition_;
  const ReplayObserver observer_;
  const std::function<bool()> stop_;
  std::optional<Fight> fight_;
  v1::Recording ahead_;
  int64_t applied_ = 0;  // The commands before those of `ahead_`.
  absl::Status status_;
};

}  // namespace lairkeep::combat
