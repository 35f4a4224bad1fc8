// The leaves of a tree.
#include "combat/content/read_effects.h"
#include "combat/content/read_tree.h"
#include "combat/sim/limits.h"

namespace lairkeep::combat::content {
namespace {

// A move always has a limit, so that one that cannot arrive does not freeze its actor.
constexpr float kDefaultTimeoutSeconds = 10;

std::string ReadAttackTask(Context& context, const Field& field, sim::Task& task, tree::Node& node) {
  task.attack = context.attacks.Find(field);
  if (task.attack < 0) return "";
  node.ticks = context.definition.attacks[task.attack].ticks;
  return context.attacks.name(task.attack);
}

std::string ReadMotion(Context& context, const Field& field, sim::Task& task, tree::Node& node) {
  Section section(field, "to");
  task.place = ReadPlace(context, section.Optional("to"), sim::kTargetKey);
  if (task.kind == sim::TaskKind::kMoveTo) {
    task.distance = section.Optional("within").Positive(kMaxCoordinate, sim::kDefaultWithin);
    task.flies = section.Optional("fly").Bool();
    context.definition.uses.formulas |= task.flies;
  }
  node.ticks = ReadPositiveTicks(section.Optional("timeout"), kDefaultTimeoutSeconds);
  node.fails_on_time = true;
  task.animation = context.Intern(section.Optional("animation").Name());
  return context.definition.Text(task.animation);
}

std::string ReadInstantTask(Context& context, const Field& field, sim::Task& task) {
  Definition& definition = context.definition;
  const bool summons = task.kind == sim::TaskKind::kSummon;
  sim::Effect effect{.verb = summons ? sim::Verb::kSummon : sim::Verb::kSet, .line = field.mark().line};
  (summons ? ReadSummon : ReadSet)(context, field, {}, effect);
  task.effects = {static_cast<int32_t>(definition.effects.size()), 1};
  definition.effects.push_back(effect);
  if (summons) return effect.index <= 0 ? "" : context.adds.name(effect.index - 1);
  if (effect.index < 0) return "";
  return effect.manner == sim::Manner::kVariable ? context.variables.name(effect.index)
                                                 : context.key_names[effect.index];
}

}  // namespace

std::string ReadTask(Context& context, sim::TaskKind kind, const Field& field, tree::Node& node) {
  node.kind = tree::NodeKind::kTask;
  node.task = static_cast<int32_t>(context.definition.tasks.size());
  sim::Task& task = context.definition.tasks.emplace_back(sim::Task{.kind = kind});
  if (kind == sim::TaskKind::kAttack) return ReadAttackTask(context, field, task, node);
  if (kind == sim::TaskKind::kSummon || kind == sim::TaskKind::kSet)
    return ReadInstantTask(context, field, task);
  if (kind != sim::TaskKind::kDo) return ReadMotion(context, field, task, node);
  task.effects = ReadEffects(context, field, {.is_about_itself = true});
  return "";
}

void ReadWait(Context& context, const Field& field, tree::Node& node) {
  Section section(field, "seconds", /*takes_range=*/true);
  node.kind = tree::NodeKind::kWait;
  const Field seconds = section.Required("seconds");
  if (IsPlainNumber(seconds) && !seconds.is_map()) {
    node.ticks = ReadTicks(seconds);
  } else {
    node.formula = ReadSeconds(context, seconds, {});
  }
  node.deviation = ReadTicks(section.Optional("deviation"));
}

}  // namespace lairkeep::combat::content
