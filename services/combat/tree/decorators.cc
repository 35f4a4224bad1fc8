// Whether a node may run, for how long and how often, and what its result becomes.
#include "combat/tree/runner.h"

namespace lairkeep::tree {
namespace {

// The index of the node's decorator of this kind, or -1.
int32_t FindDecorator(const Program& program, int32_t node, DecoratorKind kind) {
  const Range range = program.nodes[node].decorators;
  for (int32_t index = range.first; index < range.end(); ++index) {
    if (program.decorators[index].kind == kind) return index;
  }
  return -1;
}

}  // namespace

bool Runner::Passes(int32_t decorator) const {
  const Decorator& spec = program_.decorators[decorator];
  switch (spec.kind) {
    case DecoratorKind::kCompare:
      return spec.Accepts(memory_.blackboard[spec.key]);
    case DecoratorKind::kCondition:
      return agent_.Test(spec.condition) != spec.invert;
    case DecoratorKind::kCooldown:
      return (now_ >= memory_.decorators[decorator].count) != spec.invert;
    case DecoratorKind::kChance: {
      // One roll for the whole tick, so that looking ahead and then entering agree.
      const uint64_t occasion = static_cast<uint64_t>(now_) << 32 | static_cast<uint64_t>(decorator);
      return (RandomFor(memory_.chance_seed, occasion).Fraction() < spec.value) != spec.invert;
    }
    default:
      return true;
  }
}

bool Runner::Admits(int32_t node) const {
  if (!agent_.Affords(node)) return false;
  const Range range = program_.nodes[node].decorators;
  for (int32_t index = range.first; index < range.end(); ++index) {
    if (!Passes(index)) return false;
  }
  return true;
}

void Runner::ArmDecorators(int32_t node) {
  const Range range = program_.nodes[node].decorators;
  for (int32_t index = range.first; index < range.end(); ++index) {
    const Decorator& spec = program_.decorators[index];
    if (spec.kind == DecoratorKind::kLoop) memory_.decorators[index].count = spec.count;
    if (spec.kind == DecoratorKind::kTimeLimit) memory_.decorators[index].count = now_ + spec.ticks;
  }
}

void Runner::StartCooldowns(int32_t node) {
  const Range range = program_.nodes[node].decorators;
  for (int32_t index = range.first; index < range.end(); ++index) {
    const Decorator& spec = program_.decorators[index];
    if (spec.kind == DecoratorKind::kCooldown)
      memory_.decorators[index].count = now_ + agent_.Duration(spec.ticks, spec.formula);
  }
}

bool Runner::Repeats(int32_t node) {
  const int32_t index = FindDecorator(program_, node, DecoratorKind::kLoop);
  return index >= 0 && (program_.decorators[index].count == 0 || --memory_.decorators[index].count > 0);
}

const Decorator* Runner::ExpiredLimit(int32_t node) const {
  const int32_t index = FindDecorator(program_, node, DecoratorKind::kTimeLimit);
  if (index < 0 || now_ < memory_.decorators[index].count) return nullptr;
  // A task that ends on the very tick of its limit has made it, unless a loop would start it again.
  const Stage stage = memory_.nodes[node].stage;
  const bool made_it = program_.nodes[node].is_leaf() &&
                       (stage == Stage::kSucceeded || stage == Stage::kFailed) &&
                       FindDecorator(program_, node, DecoratorKind::kLoop) < 0;
  return made_it ? nullptr : &program_.decorators[index];
}

Status Runner::Looped(int32_t node, Status status) const {
  const int32_t index = FindDecorator(program_, node, DecoratorKind::kLoop);
  if (index < 0 || !program_.decorators[index].invert) return status;
  return status == Status::kSucceeded ? Status::kFailed : Status::kSucceeded;
}

Status Runner::Forced(int32_t node, Status status) const {
  const int32_t index = FindDecorator(program_, node, DecoratorKind::kForceSuccess);
  if (index < 0) return status;
  return program_.decorators[index].invert ? Status::kFailed : Status::kSucceeded;
}

}  // namespace lairkeep::tree
