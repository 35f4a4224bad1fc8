#include "combat/sim/replay.h"

#include <utility>

#include "combat/sim/errors.h"
#include "combat/sim/limits.h"
#include "common/base/errors.h"
#include "common/base/status.h"

namespace lairkeep::combat {
namespace {

absl::Status CheckOrder(const v1::Recording& recording) {
  const v1::Checkpoint& last = recording.result().checkpoint();
  if (last.tick() < 0 || last.tick() > kMaxFightTicks) {
    return InvalidField("result.checkpoint.tick", absl::StrCat("must be from 0 to ", kMaxFightTicks));
  }
  if (last.commands() != recording.commands_size()) {
    return InvalidField("commands", absl::StrCat("has ", recording.commands_size(),
                                                 " entries, and the result counts ", last.commands()));
  }
  int64_t tick = 0;
  for (const v1::RecordedCommand& command : recording.commands()) {
    if (command.tick() < tick || command.tick() > last.tick()) {
      return InvalidField("commands", absl::StrCat("are out of order at tick ", command.tick()));
    }
    tick = command.tick();
  }
  const v1::Checkpoint* before = &v1::Checkpoint::default_instance();
  for (const v1::Checkpoint& checkpoint : recording.checkpoints()) {
    if (checkpoint.tick() < before->tick() || checkpoint.commands() < before->commands() ||
        checkpoint.tick() > last.tick() || checkpoint.commands() > last.commands()) {
      return InvalidField("checkpoints", absl::StrCat("are out of order at tick ", checkpoint.tick()));
    }
    before = &checkpoint;
  }
  return absl::OkStatus();
}

// Its methods return what differed from the recording, or nothing.
class Replayer {
 public:
  // The fight has had `earlier` commands, which `recording` leaves out.
  Replayer(Fight& fight, const v1::Recording& recording, int64_t earlier, ReplayObserver observer,
           std::function<void(const Fight&)> at_checkpoint, std::function<bool()> stop = nullptr)
      : fight_(fight),
        recording_(recording),
        earlier_(earlier),
        agreed_tick_(fight.tick()),
        observer_(std::move(observer)),
        at_checkpoint_(std::move(at_checkpoint)),
        stop_(std::move(stop)) {
    events_.wants_node_runs = observer_ != nullptr;
  }

  std::string Run() {
    const std::string difference = Verify();
    if (difference.empty()) return "";
    return absl::StrCat("the replay diverged between ticks ", agreed_tick_, " and ", fight_.tick(), ": ",
                        difference);
  }

  // Of the recording's commands.
  int applied() const { return applied_; }

 private:
  std::string Verify() {
    for (const v1::Checkpoint& checkpoint : recording_.checkpoints()) {
      if (std::string difference = Reach(checkpoint); !difference.empty()) return difference;
    }
    if (!recording_.has_result()) return "";
    if (std::string difference = Reach(recording_.result().checkpoint()); !difference.empty())
      return difference;
    const bool same = fight_.Result().SerializeAsString() == recording_.result().SerializeAsString();
    return same ? "" : "the status or the loot is not the recorded one";
  }

  std::string Reach(const v1::Checkpoint& checkpoint) {
    const int64_t commands = checkpoint.commands() - earlier_;
    if (commands > recording_.commands_size()) return "commands are missing";
    while (applied_ < commands || fight_.tick() < checkpoint.tick()) {
      if (stop_ && stop_()) return "it was stopped";
      events_.Clear();
      const bool command_due = applied_ < commands && recording_.commands(applied_).tick() <= fight_.tick();
      if (command_due) {
        const absl::Status status = fight_.Apply(recording_.commands(applied_++).command(), events_).status();
        if (!status.ok())
          return absl::StrCat("command ", earlier_ + applied_, " failed with ", status.message());
      } else if (fight_.status() == v1::ENCOUNTER_STATUS_RUNNING) {
        fight_.Tick(events_);
      } else {
        return absl::StrCat("the fight is ", v1::EncounterStatus_Name(fight_.status()),
                            ", and the recording goes on");
      }
      if (observer_) observer_(fight_, events_);
    }
    if (fight_.Checkpoint().hash() != checkpoint.hash()) return "the state's hash is not the recorded one";
    agreed_tick_ = checkpoint.tick();
    if (at_checkpoint_) at_checkpoint_(fight_);
    return "";
  }

  Fight& fight_;
  const v1::Recording& recording_;
  const int64_t earlier_;
  int64_t agreed_tick_;
  const ReplayObserver observer_;
  const std::function<void(const Fight&)> at_checkpoint_;
  const std::function<bool()> stop_;
  Events events_;
  int applied_ = 0;
};

}  // namespace

absl::StatusOr<ReplayReport> Replay(std::shared_ptr<const Definition> definition,
                                    const v1::Recording& recording, const ReplayObserver& observer) {
  if (!recording.result().has_checkpoint()) return InvalidField("result.checkpoint", "is missing");
  LK_ASSIGN_OR_RETURN(Fight fight,
                      Fight::Create(std::move(definition), recording.setup(), recording.format_version()));
  LK_RETURN_IF_ERROR(CheckOrder(recording));
  std::string divergence = Replayer(fight, recording, 0, observer, nullptr).Run();
  return ReplayReport{fight.Result(), std::move(divergence)};
}

absl::Status Rebuilder::Add(const v1::Recording& part,
                            const std::function<void(const Fight&)>& at_checkpoint) {
  LK_RETURN_IF_ERROR(status_);
  if (!fight_) {
    absl::StatusOr<Fight> opening = Fight::Create(definition_, part.setup(), part.format_version());
    if (!opening.ok()) return status_ = opening.status();
    fight_.emplace(*std::move(opening));
  }
  ahead_.MergeFrom(part);
  Replayer replayer(*fight_, ahead_, applied_, observer_, at_checkpoint, stop_);
  if (const std::string divergence = replayer.Run(); !divergence.empty())
    return status_ = sim::SaveDamaged(absl::StrCat("cannot be rebuilt from its recording: ", divergence));
  applied_ += replayer.applied();
  ahead_.mutable_commands()->DeleteSubrange(0, replayer.applied());
  ahead_.clear_checkpoints();
  ahead_.clear_result();
  return absl::OkStatus();
}

}  // namespace lairkeep::combat
