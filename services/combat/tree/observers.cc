// Observer aborts. A "self" observer watches while its node is active; a "lower priority" one watches while a
// later child of its selector is.
#include "combat/tree/runner.h"

namespace lairkeep::tree {

// Whether what the decorator watches has changed since it last looked.
bool Runner::Notices(int32_t decorator) {
  const Decorator& spec = program_.decorators[decorator];
  const float current =
      spec.on_value_change ? memory_.blackboard[spec.key] : static_cast<float>(Passes(decorator));
  float& seen = memory_.decorators[decorator].seen;
  const bool changed = current != seen;
  seen = current;
  return changed;
}

// Makes the node's observers react only to what changes from here on.
void Runner::Observe(int32_t node) {
  const Range range = program_.nodes[node].decorators;
  for (int32_t index = range.first; index < range.end(); ++index) {
    const Decorator& spec = program_.decorators[index];
    if (spec.aborts_self || spec.aborts_lower_priority) Notices(index);
  }
}

Runner::Reaction Runner::SelfReaction(int32_t node) {
  Reaction reaction = Reaction::kNone;
  const Range range = program_.nodes[node].decorators;
  for (int32_t index = range.first; index < range.end(); ++index) {
    if (!program_.decorators[index].aborts_self || !Notices(index)) continue;
    if (!Passes(index)) return Reaction::kAbort;
    reaction = Reaction::kRestart;
  }
  return reaction;
}

void Runner::YieldToHigherPriority(int32_t selector) {
  NodeMemory& own = memory_.nodes[selector];
  for (int32_t child = selector + 1; child < own.child; child = program_.nodes[child].end) {
    if (!agent_.Affords(child)) return;
    bool asked = false;
    const Range range = program_.nodes[child].decorators;
    for (int32_t index = range.first; index < range.end(); ++index) {
      if (program_.decorators[index].aborts_lower_priority && Notices(index)) asked = true;
    }
    // Unreal leaves the running task alone when the search for a better one comes back empty.
    if (!asked || Foresee(child) != Status::kRunning) continue;
    if (memory_.IsActive(own.child)) Leave(own.child);
    own.child = static_cast<int16_t>(child);
    return;
  }
}

// What entering the node would come to, without entering it: kRunning if it would reach a leaf, or else the
// result that it would have at once.
Status Runner::Foresee(int32_t node) const {
  if (!Admits(node)) return Forced(node, Status::kFailed);
  const Node& spec = program_.nodes[node];
  if (spec.is_leaf()) return Status::kRunning;
  for (int32_t index = spec.services.first; index < spec.services.end(); ++index) {
    // It may set the very keys that the children test.
    if (program_.services[index].tick_on_entry) return Status::kRunning;
  }
  Status status = Status::kFailed;
  for (int32_t child = node + 1; child < spec.end; child = program_.nodes[child].end) {
    status = Foresee(child);
    if (status == Status::kRunning) return status;
    if (spec.kind == NodeKind::kParallel) break;
    if (spec.kind == NodeKind::kSelector && status == Status::kSucceeded) break;
    if (spec.kind == NodeKind::kSequence && status == Status::kFailed) break;
  }
  return Forced(node, status);
}

}  // namespace lairkeep::tree
