// Where the watch of one fight goes: to a stream of its own, or to its part of a WatchEncounters.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "common/dispatch/stream.h"
#include "lairkeep/combat/v1/combat_service.pb.h"

namespace lairkeep::combat::rpc {

// Its methods are those of Stream, but `on_done` may run inside Close() and End().
class Outlet {
 public:
  virtual ~Outlet() = default;

  virtual const ServerCall& call() const = 0;
  virtual std::string authorization() const = 0;
  virtual void SetHooks(StreamHooks hooks) = 0;
  virtual bool HasRoom() = 0;
  virtual void Send(v1::WatchEncounterResponse message) = 0;
  virtual void Close(v1::WatchEncounterResponse last, const absl::Status& status) = 0;
  virtual void End(const absl::Status& reason) = 0;
};

// The last message of a watch that has been sent nothing, and how each message moves it on.
v1::WatchEncounterResponse ClosingOf(const v1::WatchEncounterRequest& request);
void FollowSequence(const v1::WatchEncounterResponse& sent, v1::WatchEncounterResponse& closing);

std::shared_ptr<Outlet> WholeOutlet(std::shared_ptr<Stream<v1::WatchEncounterResponse>> stream);

// One for each entry. Each has as much room as a stream of its own, so that none can crowd out another.
std::vector<std::shared_ptr<Outlet>> SharedOutlets(
    const std::shared_ptr<Stream<v1::WatchEncountersResponse>>& stream,
    const v1::WatchEncountersRequest& request);

}  // namespace lairkeep::combat::rpc
