// What each kind of node does, once its decorators have let it run.
#include "combat/tree/runner.h"

namespace lairkeep::tree {
namespace {

Stage StageOf(Status status) {
  if (status == Status::kRunning) return Stage::kRunning;
  return status == Status::kSucceeded ? Stage::kSucceeded : Stage::kFailed;
}

Status StatusOf(Stage stage) {
  if (stage == Stage::kRunning) return Status::kRunning;
  return stage == Stage::kSucceeded ? Status::kSucceeded : Status::kFailed;
}

}  // namespace

Status Runner::RunBody(int32_t node) {
  switch (program_.nodes[node].kind) {
    case NodeKind::kSelector:
      return RunInOrder(node, Status::kSucceeded);
    case NodeKind::kSequence:
      return RunInOrder(node, Status::kFailed);
    case NodeKind::kParallel:
      return RunParallel(node);
    case NodeKind::kRandom:
      return RunRandom(node);
    default:
      return RunLeaf(node);
  }
}

// Has the result of the last child that ran.
Status Runner::RunInOrder(int32_t node, Status until) {
  NodeMemory& own = memory_.nodes[node];
  if (own.stage == Stage::kStarting) {
    own.stage = Stage::kRunning;
    own.child = static_cast<int16_t>(node + 1);
  } else if (program_.nodes[node].kind == NodeKind::kSelector) {
    YieldToHigherPriority(node);
  }
  while (true) {
    const Status status = Run(own.child);
    const int32_t next = program_.nodes[own.child].end;
    if (status == Status::kRunning || status == until || next == program_.nodes[node].end) return status;
    own.child = static_cast<int16_t>(next);
  }
}

Status Runner::RunParallel(int32_t node) {
  NodeMemory& own = memory_.nodes[node];
  const int32_t main = node + 1;
  const int32_t background = program_.nodes[main].end;
  if (own.stage == Stage::kStarting || own.stage == Stage::kRunning) own.stage = StageOf(Run(main));
  if (own.stage == Stage::kRunning) {
    // Another search follows a change, and the main task may not survive it.
    if (!Changed()) RunAgain(background);
    return Status::kRunning;
  }
  if (memory_.IsActive(background)) {
    if (!program_.nodes[node].delayed) {
      Leave(background);
    } else if (Resume(background) == Status::kRunning) {
      return Status::kRunning;
    }
  }
  return StatusOf(own.stage);
}

Status Runner::RunRandom(int32_t node) {
  NodeMemory& own = memory_.nodes[node];
  if (own.stage != Stage::kStarting) return Run(own.child);

  const auto for_each_candidate = [&](auto visit) {
    for (int32_t child = node + 1; child < program_.nodes[node].end; child = program_.nodes[child].end) {
      if (program_.nodes[child].weight > 0 && Admits(child)) visit(child, program_.nodes[child].weight);
    }
  };
  double total = 0;
  for_each_candidate([&](int32_t, float weight) { total += weight; });
  if (total == 0) return Status::kFailed;

  double roll = random_.Fraction() * total;
  for_each_candidate([&](int32_t child, float weight) {
    if (roll >= 0) own.child = static_cast<int16_t>(child);
    roll -= weight;
  });
  own.stage = Stage::kRunning;
  return Run(own.child);
}

Status Runner::RunLeaf(int32_t node) {
  NodeMemory& own = memory_.nodes[node];
  if (own.stage == Stage::kStarting) {
    own.stage = StageOf(StartLeaf(node));
    // Observers hear of a change before the leaf's result counts, as they may overrule it.
    if (Changed()) return Status::kRunning;
  }
  return StatusOf(own.stage);
}

Status Runner::StartLeaf(int32_t node) {
  const Node& spec = program_.nodes[node];
  if (spec.kind == NodeKind::kWait) {
    memory_.nodes[node].end_tick = now_ + Deviate(agent_.Duration(spec.ticks, spec.formula), spec.deviation);
    return Status::kRunning;
  }
  memory_.nodes[node].end_tick = spec.ticks > 0 ? now_ + spec.ticks : kNever;
  return agent_.StartTask(node);
}

}  // namespace lairkeep::tree
