// What a tree needs from whoever it controls.
#pragma once

#include <cstdint>

namespace lairkeep::tree {

enum class Status : uint8_t { kRunning, kSucceeded, kFailed };

// Any of these but Test, Duration, Affords and NoteRun may call SetKey.
class Agent {
 public:
  // A task that returns kRunning ends exactly once: by FinishTask, or by a call to StopTask.
  virtual Status StartTask(int32_t node) = 0;
  // It was aborted, or else its time ran out.
  virtual void StopTask(int32_t node, bool aborted) = 0;

  // Changes nothing that the tree can see.
  virtual bool Test(int32_t condition) const = 0;

  // Every entry has its exit, however the service's node is left. Runs come only between the two.
  virtual void EnterService(int32_t service) = 0;
  virtual void RunService(int32_t service) = 0;
  virtual void ExitService(int32_t service) = 0;

  // How long a wait or a cooldown lasts. If `formula` is not negative, it is for the agent to say.
  virtual int32_t Duration(int32_t ticks, int32_t /*formula*/) { return ticks; }

  // Asked each time before the node is looked at. An agent that bounds its work says no from some time on:
  // then no node is entered any more, and the tick soon ends.
  virtual bool Affords(int32_t /*node*/) { return true; }

  // For tools: the node's conditions passed, and it starts a run. Each round of a loop is a run.
  virtual void NoteRun(int32_t /*node*/) {}

 protected:
  ~Agent() = default;
};

}  // namespace lairkeep::tree
