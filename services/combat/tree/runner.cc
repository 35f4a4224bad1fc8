#include "combat/tree/runner.h"

#include <algorithm>

namespace lairkeep::tree {

void Runner::Tick() {
  ForEachActive(program_, memory_, [&](int32_t node) { RunTimers(node); });
  for (int search = 0; search < kMaxSearchesPerTick; ++search) {
    memory_.wake_tick = kNever;
    RunAgain(0);
    if (!Changed()) break;
  }
  if (!memory_.IsActive(0)) memory_.wake_tick = 0;
  ForEachActive(program_, memory_,
                [&](int32_t node) { memory_.wake_tick = std::min(memory_.wake_tick, WakeTick(node)); });
}

void Runner::Stop() {
  if (memory_.IsActive(0)) Leave(0);
  memory_.wake_tick = 0;
}

Status Runner::Run(int32_t node) { return memory_.IsActive(node) ? Resume(node) : Enter(node); }

// For the nodes that start over when they end: the root, and a parallel's second child.
Status Runner::RunAgain(int32_t node) {
  const Status status = memory_.IsActive(node) ? Resume(node) : Status::kFailed;
  if (status == Status::kRunning || memory_.nodes[node].start_tick == now_) return status;
  return Enter(node);
}

Status Runner::Enter(int32_t node) {
  Observe(node);
  if (!Admits(node)) return Forced(node, Status::kFailed);
  Begin(node);
  ArmDecorators(node);
  EnterServices(node);
  return Proceed(node);
}

void Runner::Begin(int32_t node) {
  memory_.nodes[node] = {.start_tick = now_, .stage = Stage::kStarting};
  agent_.NoteRun(node);
}

// A search comes down from the root, so the observer nearest to the root has the first word.
Status Runner::Resume(int32_t node) {
  if (!agent_.Affords(node)) return Status::kRunning;
  if (const Reaction reaction = SelfReaction(node); reaction != Reaction::kNone) {
    Leave(node);
    return reaction == Reaction::kRestart ? Enter(node) : Forced(node, Status::kFailed);
  }
  if (const Decorator* limit = ExpiredLimit(node)) {
    Leave(node);
    return Forced(node, limit->invert ? Status::kSucceeded : Status::kFailed);
  }
  return Proceed(node);
}

Status Runner::Proceed(int32_t node) {
  NodeMemory& own = memory_.nodes[node];
  Status status = Status::kFailed;
  do {
    if (own.stage == Stage::kRepeating) {
      if (own.start_tick == now_) return Status::kRunning;
      if (!Admits(node)) {
        status = Status::kFailed;
        break;
      }
      Begin(node);
    }
    status = RunBody(node);
    if (status == Status::kRunning) return status;
    own.stage = Stage::kRepeating;
  } while (Repeats(node));
  Leave(node);
  return Forced(node, Looped(node, status));
}

// Aborts whatever still runs at or under the node, deepest first.
void Runner::Leave(int32_t node) {
  const Node& spec = program_.nodes[node];
  for (int32_t child = node + 1; child < spec.end; child = program_.nodes[child].end) {
    if (memory_.IsActive(child)) Leave(child);
  }
  if (spec.kind == NodeKind::kTask && memory_.nodes[node].stage == Stage::kRunning)
    agent_.StopTask(node, true);
  memory_.nodes[node].stage = Stage::kIdle;
  ExitServices(node);
  StartCooldowns(node);
  Observe(node);
}

}  // namespace lairkeep::tree
