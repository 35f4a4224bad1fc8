#include "combat/content/dead_branches.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "absl/strings/str_cat.h"
#include "combat/content/errors.h"
#include "common/base/text.h"

namespace lairkeep::combat::content {
namespace {

// The results that a node can have. With neither, it never ends.
struct Endings {
  bool success = false;
  bool failure = false;
};

// Whether some value of the key passes all of its comparisons. If one does, then so does one of their
// constants or a neighbour of one.
bool Satisfiable(std::span<const tree::Decorator> decorators, int32_t key) {
  const auto tests_key = [&](const tree::Decorator& each) {
    return each.kind == tree::DecoratorKind::kCompare && each.key == key;
  };
  const auto passes = [&](float value) {
    return std::ranges::all_of(
        decorators, [&](const tree::Decorator& each) { return !tests_key(each) || each.Accepts(value); });
  };
  constexpr float kFar = std::numeric_limits<float>::max();
  return std::ranges::any_of(decorators, [&](const tree::Decorator& each) {
    return tests_key(each) && (passes(each.value) || passes(std::nextafter(each.value, kFar)) ||
                               passes(std::nextafter(each.value, -kFar)));
  });
}

class BranchChecker {
 public:
  BranchChecker(Context& context, const tree::Program& program, const std::vector<Mark>& marks)
      : context_(context), program_(program), marks_(marks) {}

  // `contended`: another branch may be using the actor's body, which makes an attack fail.
  Endings Check(int32_t node, bool contended) {
    const std::string barrier = Barrier(node);
    if (!barrier.empty()) Warn(node, barrier);
    Endings endings = barrier.empty() ? OfBody(node, contended) : Endings{.failure = true};
    if (const tree::Decorator* loop = Find(node, tree::DecoratorKind::kLoop)) {
      if (loop->count == 0) endings = {};
      if (loop->invert) endings = {endings.failure, endings.success || IsGuarded(node)};
    }
    if (IsGuarded(node)) endings.failure = true;
    if (const tree::Decorator* limit = Find(node, tree::DecoratorKind::kTimeLimit)) {
      (limit->invert ? endings.success : endings.failure) = true;
    }
    if (const tree::Decorator* force = Find(node, tree::DecoratorKind::kForceSuccess)) {
      const bool ends = endings.success || endings.failure;
      endings = {ends && !force->invert, ends && force->invert};
    }
    return endings;
  }

 private:
  const tree::Decorator* Find(int32_t node, tree::DecoratorKind kind) const {
    const auto decorators = program_.DecoratorsOf(node);
    const auto found = std::ranges::find(decorators, kind, &tree::Decorator::kind);
    return found == decorators.end() ? nullptr : &*found;
  }

  bool IsGuarded(int32_t node) const {
    return std::ranges::any_of(program_.DecoratorsOf(node), &tree::Decorator::is_condition);
  }

  // Why the node's own settings keep it from being entered; empty if they do not.
  std::string Barrier(int32_t node) const {
    if (program_.nodes[node].weight == 0) return "its weight is 0";
    for (const tree::Decorator& each : program_.DecoratorsOf(node)) {
      if (each.kind == tree::DecoratorKind::kChance && each.value == (each.invert ? 1.0F : 0.0F))
        return "its chance is 0";
      if (each.kind == tree::DecoratorKind::kCooldown && each.invert)
        return "an inverted cooldown passes only after it has run";
      if (each.kind == tree::DecoratorKind::kCompare && !Satisfiable(program_.DecoratorsOf(node), each.key)) {
        return absl::StrCat("its conditions on ", Quoted(context_.key_names[each.key]),
                            " contradict each other");
      }
    }
    return "";
  }

  Endings OfBody(int32_t node, bool contended) {
    const tree::Node& spec = program_.nodes[node];
    if (spec.kind == tree::NodeKind::kWait) return {.success = true};
    if (spec.kind == tree::NodeKind::kTask) {
      const sim::TaskKind task = context_.definition.tasks[spec.task].kind;
      // An aura or an effect may stop an attack.
      const bool may_be_stopped = contended || context_.definition.uses.formulas;
      return {true, task == sim::TaskKind::kAttack ? may_be_stopped : task < sim::TaskKind::kSet};
    }
    if (spec.kind == tree::NodeKind::kParallel) {
      Check(program_.nodes[node + 1].end, true);
      return Check(node + 1, true);
    }
    return spec.kind == tree::NodeKind::kRandom ? OfRandom(node, contended) : OfOrdered(node, contended);
  }

  Endings OfRandom(int32_t node, bool contended) {
    Endings all;
    for (int32_t child = node + 1; child < program_.nodes[node].end; child = program_.nodes[child].end) {
      const Endings endings = Check(child, contended);
      all = {all.success || endings.success, all.failure || endings.failure || IsGuarded(child)};
    }
    return all;
  }

  Endings OfOrdered(int32_t node, bool contended) {
    const bool is_selector = program_.nodes[node].kind == tree::NodeKind::kSelector;
    bool stops = false;   // Some child can end it early.
    int32_t blocker = 0;  // The first child that never hands on to the next.
    for (int32_t child = node + 1; child < program_.nodes[node].end; child = program_.nodes[child].end) {
      if (blocker != 0) {
        Warn(child, absl::StrCat("the node on line ", marks_[blocker].line, " comes first and never ",
                                 is_selector ? "fails" : "succeeds"));
        continue;
      }
      const Endings endings = Check(child, contended);
      stops = stops || (is_selector ? endings.success : endings.failure);
      if (!(is_selector ? endings.failure : endings.success)) blocker = child;
    }
    return is_selector ? Endings{stops, blocker == 0} : Endings{blocker == 0, stops};
  }

  void Warn(int32_t node, absl::string_view why) { context_.report.Warn(marks_[node], NeverRuns(why)); }

  Context& context_;
  const tree::Program& program_;
  const std::vector<Mark>& marks_;
};

}  // namespace

void WarnOfDeadBranches(Context& context, const tree::Program& program, const std::vector<Mark>& marks) {
  BranchChecker(context, program, marks).Check(0, false);
}

}  // namespace lairkeep::combat::content
