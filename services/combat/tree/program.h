// A behaviour tree as flat, immutable data that any number of agents share. What its tasks, conditions and
// services do is the agent's business: here they are only numbers.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace lairkeep::tree {

enum class NodeKind : uint8_t {
  kSelector,  // Runs its children in order until one succeeds.
  kSequence,  // Runs its children in order until one fails.
  kParallel,  // Repeats its second child while its first runs, and has the first one's result.
  kRandom,    // Runs one child, chosen by weight from those whose conditions pass.
  kWait,
  kTask,
};

struct Range {
  int32_t first = 0;
  int32_t count = 0;

  int32_t end() const { return first + count; }
};

// Nodes are stored depth first: a node's first child follows it, and a child's `end` is its next sibling.
struct Node {
  NodeKind kind = NodeKind::kWait;
  int32_t end = 0;
  Range decorators;
  Range services;
  float weight = 1;  // Under kRandom.

  bool delayed = false;  // kParallel: lets the second child finish, instead of aborting it.

  int32_t ticks = 0;           // kWait: how long. kTask: how long at most; 0 for no limit.
  int32_t deviation = 0;       // kWait: up to this many ticks more or fewer.
  bool fails_on_time = false;  // kTask: its result when `ticks` run out.
  int32_t task = 0;            // kTask: for the agent.
  int32_t formula = -1;        // kWait: for the agent, in place of `ticks`.

  bool is_leaf() const { return kind >= NodeKind::kWait; }
};

enum class DecoratorKind : uint8_t {
  // Conditions, which must all pass for the node to be entered. `invert` negates one.
  kCompare,
  kCondition,
  kCooldown,  // Fails for `ticks` after the node is left.
  kChance,
  // These shape a run instead. `invert` flips the result that they give.
  kLoop,       // Runs the node `count` times whatever its results; 0 is for ever.
  kTimeLimit,  // Aborts the node after `ticks`, with failure.
  kForceSuccess,
};

enum class Comparison : uint8_t { kEqual, kNotEqual, kLess, kAtMost, kGreater, kAtLeast };

struct Decorator {
  DecoratorKind kind = DecoratorKind::kCompare;
  bool invert = false;
  bool aborts_self = false;
  bool aborts_lower_priority = false;  // Only under a selector.
  bool on_value_change = false;        // kCompare: reacts to any new value, not only to a new result.

  int32_t key = 0;  // kCompare.
  Comparison comparison = Comparison::kNotEqual;
  float value = 0;  // kCompare: the right-hand side. kChance: from 0 to 1.

  int32_t condition = 0;  // kCondition: for the agent.
  int32_t ticks = 0;
  int32_t count = 0;
  int32_t formula = -1;  // kCooldown: for the agent, in place of `ticks`.
  int32_t first = -1;    // kCooldown: for the agent, which starts it once before the node has run.

  bool is_condition() const { return kind <= DecoratorKind::kChance; }

  // kCompare: whether it passes while its key holds `held`.
  bool Accepts(float held) const {
    const bool results[] = {held == value, held != value, held<value, held <= value, held> value,
                            held >= value};
    return results[static_cast<int>(comparison)] != invert;
  }
};

struct Service {
  int32_t service = 0;   // For the agent.
  int32_t interval = 0;  // In ticks; 0 if it does not repeat.
  int32_t deviation = 0;
  bool tick_on_entry = false;
};

// Has at least a root. Every composite has a child, and kParallel has two.
struct Program {
  std::vector<Node> nodes;
  std::vector<Decorator> decorators;
  std::vector<Service> services;
  int32_t key_count = 0;       // At most 64.
  uint64_t observed_keys = 0;  // A bit for each key that an aborting decorator compares.

  std::span<const Decorator> DecoratorsOf(int32_t node) const {
    return std::span(decorators).subspan(nodes[node].decorators.first, nodes[node].decorators.count);
  }

  // Appends a decorator to the last node, which must not have a child yet.
  void Decorate(const Decorator& decorator) {
    Range& range = nodes.back().decorators;
    if (range.count++ == 0) range.first = static_cast<int32_t>(decorators.size());
    decorators.push_back(decorator);
    const bool observes = decorator.aborts_self || decorator.aborts_lower_priority;
    if (observes && decorator.kind == DecoratorKind::kCompare) observed_keys |= uint64_t{1} << decorator.key;
  }

  // Appends a service likewise.
  void Attach(const Service& service) {
    Range& range = nodes.back().services;
    if (range.count++ == 0) range.first = static_cast<int32_t>(services.size());
    services.push_back(service);
  }
};

}  // namespace lairkeep::tree
