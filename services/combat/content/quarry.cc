#include "combat/content/quarry.h"

#include <algorithm>
#include <bitset>
#include <span>

#include "combat/content/errors.h"
#include "combat/sim/limits.h"

namespace lairkeep::combat::content {
namespace {

const sim::Task* TaskOf(const Definition& definition, const tree::Node& node) {
  return node.kind == tree::NodeKind::kTask ? &definition.tasks[node.task] : nullptr;
}

bool AimsAtTarget(const Definition& definition, const sim::Task& task) {
  if (task.kind == sim::TaskKind::kSummon) {
    const sim::Term& place = definition.terms[definition.effects[task.effects.first].where];
    return place.op == sim::Op::kOwnKey && place.index == sim::kTargetKey;
  }
  if (task.kind != sim::TaskKind::kAttack)
    return task.kind < sim::TaskKind::kSummon && task.place == sim::kTargetKey;
  return std::ranges::count(definition.attacks[task.attack].strikes, sim::kTargetKey, &sim::Strike::where) >
         0;
}

bool NeedsTarget(const Definition& definition, const tree::Program& program, int32_t index) {
  const tree::Node& node = program.nodes[index];
  const auto tests_it = [&](const tree::Decorator& each) {
    if (each.kind == tree::DecoratorKind::kCompare) return each.key == sim::kTargetKey;
    return each.kind == tree::DecoratorKind::kCondition &&
           definition.conditions[each.condition].place == sim::kTargetKey;
  };
  const auto reads_it = [&](const tree::Service& each) {
    using enum sim::ServiceKind;
    const sim::Service& service = definition.services[each.service];
    return (service.kind == kDistance || service.kind == kDirection || service.kind == kSpawnHazard) &&
           service.place == sim::kTargetKey;
  };
  const sim::Task* task = TaskOf(definition, node);
  return (task != nullptr && AimsAtTarget(definition, *task)) ||
         std::ranges::any_of(program.DecoratorsOf(index), tests_it) ||
         std::ranges::any_of(std::span(program.services).subspan(node.services.first, node.services.count),
                             reads_it);
}

}  // namespace

void NoteQuarry(Context& context, sim::Creature& creature, const std::vector<Mark>& marks) {
  Definition& definition = context.definition;
  const tree::Program& program = creature.tree;
  std::bitset<kMaxBlackboardKeys> hunted;
  hunted.set(sim::kTargetKey);
  bool sets_target = context.effects_set_target;
  for (const tree::Node& node : program.nodes) {
    const sim::Task* task = TaskOf(definition, node);
    if (task == nullptr) continue;
    if (task->kind == sim::TaskKind::kSet) {
      const sim::Effect& set = definition.effects[task->effects.first];
      sets_target |=
          set.manner != sim::Manner::kVariable && set.index == sim::kTargetKey && set.amount != sim::kNone;
    }
    if (task->kind != sim::TaskKind::kMoveTo || task->place < 0) continue;
    hunted.set(static_cast<size_t>(task->place));
    if (task->flies) continue;
    creature.approach = creature.approach == 0 ? task->distance : std::min(creature.approach, task->distance);
  }
  for (const tree::Service& each : program.services) {
    sim::Service& service = definition.services[each.service];
    if (service.kind != sim::ServiceKind::kDetect) continue;
    service.hunts = hunted.test(static_cast<size_t>(service.key));
    sets_target |= service.key == sim::kTargetKey;
  }
  for (int32_t node = 0; node < std::ssize(program.nodes) && !sets_target; ++node) {
    if (NeedsTarget(definition, program, node)) return context.report.Warn(marks[node], NeverTargets());
  }
}

}  // namespace lairkeep::combat::content
