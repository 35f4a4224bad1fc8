// The conditions and modifiers on a node.
#include <algorithm>

#include "combat/content/errors.h"
#include "combat/content/read_formulas.h"
#include "combat/content/read_tree.h"
#include "combat/sim/limits.h"
#include "combat/sim/portable_math.h"

namespace lairkeep::combat::content {
namespace {

using tree::DecoratorKind;

void ReadAborts(Section& section, bool under_selector, tree::Decorator& decorator) {
  const std::string modes[] = {"none", "self", "lower_priority", "both"};
  const Field field = section.Optional("aborts");
  const int32_t mode = field.Choice("abort mode", modes);
  decorator.aborts_self = mode == 1 || mode == 3;
  decorator.aborts_lower_priority = mode == 2 || mode == 3;
  if (decorator.aborts_lower_priority && !under_selector) {
    field.Reject(
        R"(can only be "none" or "self" here: as in Unreal, only a child of a selector aborts lower priorities)");
  }
}

// With no comparison, it tests that the key is set.
void ReadComparison(Context& context, Section& section, tree::Decorator& decorator) {
  const int32_t key = context.ReadKey(section.Required("key"));
  decorator.key = std::max(key, 0);
  const char* const words[] = {"equals", "not_equals", "less_than", "at_most", "greater_than", "at_least"};
  bool compared = false;
  for (int index = 0; index < std::ssize(words); ++index) {
    const Field field = section.Optional(words[index]);
    if (!field.present()) continue;
    if (std::exchange(compared, true)) field.Reject("is a second comparison; give it a decorator of its own");
    decorator.comparison = static_cast<tree::Comparison>(index);
    decorator.value = context.ReadKeyValue(field, key);
    if (key == sim::kHealthKey && decorator.value > 1)
      context.report.Warn(field.mark(), HealthIsAFraction(decorator.value, decorator.Accepts(1)));
  }
  const std::string notices[] = {"result_change", "value_change"};
  decorator.on_value_change = section.Optional("notify").Choice("notify mode", notices) == 1;
}

sim::Condition ReadRange(Context& context, Section& section) {
  sim::Condition condition{.kind = sim::ConditionKind::kInRange};
  condition.max = section.Optional("max").Number(0, kMaxCoordinate, kMaxAmount);
  condition.min = section.Optional("min").Number(0, std::min(condition.max, kMaxCoordinate));
  condition.place = ReadPlace(context, section.Optional("of"), sim::kTargetKey);
  return condition;
}

sim::Condition ReadCone(Context& context, Section& section) {
  sim::Condition condition{.kind = sim::ConditionKind::kCone};
  // The slack keeps a point on the very edge inside, whichever way its direction was rounded.
  condition.min_cosine = sim::Heading(section.Required("half_angle").Number(0, 180)).x - 1e-6F;
  condition.axis = sim::Heading(section.Optional("yaw").Number(-180, 180));
  condition.place = ReadPlace(context, section.Optional("of"), sim::kTargetKey);
  return condition;
}

sim::Condition ReadCondition(Context& context, absl::string_view word, Section& section) {
  if (word == "if") {
    const Field condition = section.Required("condition");
    return {.kind = sim::ConditionKind::kFormula,
            .place = sim::kSelf,
            .formula = ReadFormula(context, condition, {}, {sim::Type::kBool}),
            .text = condition.scalar()};
  }
  if (word == "cone") return ReadCone(context, section);
  if (word == "in_range") return ReadRange(context, section);
  return {word == "in_sight" ? sim::ConditionKind::kInSight : sim::ConditionKind::kReachable,
          ReadPlace(context, section.Optional("of"), sim::kTargetKey)};
}

void ReadCooldown(Context& context, Section& section, tree::Decorator& decorator) {
  const Field seconds = section.Required("seconds");
  if (IsPlainNumber(seconds) && !seconds.is_map()) {
    decorator.ticks = ReadPositiveTicks(seconds);
  } else {
    decorator.formula = ReadPositiveSeconds(context, seconds, {});
  }
  decorator.first = ReadSeconds(context, section.Optional("first"), {});
  context.definition.uses.first_cooldowns |= decorator.first != sim::kNone;
}

struct DecoratorWord {
  const char* word;
  const char* shorthand;
  DecoratorKind kind;
};

constexpr DecoratorWord kDecoratorWords[] = {
    {"blackboard", "key", DecoratorKind::kCompare},       {"in_range", "max", DecoratorKind::kCondition},
    {"cone", "half_angle", DecoratorKind::kCondition},    {"cooldown", "seconds", DecoratorKind::kCooldown},
    {"chance", "probability", DecoratorKind::kChance},    {"loop", "count", DecoratorKind::kLoop},
    {"time_limit", "seconds", DecoratorKind::kTimeLimit}, {"force_success", "", DecoratorKind::kForceSuccess},
    {"reachable", "of", DecoratorKind::kCondition},       {"in_sight", "of", DecoratorKind::kCondition},
    {"if", "condition", DecoratorKind::kCondition},
};

tree::Decorator ReadSettings(Context& context, const DecoratorWord& word, const Field& field,
                             bool under_selector) {
  Section section(field, word.shorthand, /*takes_range=*/word.kind == DecoratorKind::kCooldown);
  tree::Decorator decorator{.kind = word.kind};
  std::vector<sim::Condition>& conditions = context.definition.conditions;
  switch (word.kind) {
    case DecoratorKind::kCompare:
      ReadComparison(context, section, decorator);
      break;
    case DecoratorKind::kCondition:
      decorator.condition = static_cast<int32_t>(conditions.size());
      conditions.push_back(ReadCondition(context, word.word, section));
      break;
    case DecoratorKind::kCooldown:
      ReadCooldown(context, section, decorator);
      break;
    case DecoratorKind::kTimeLimit:
      decorator.ticks = ReadPositiveTicks(section.Required("seconds"));
      break;
    case DecoratorKind::kChance:
      decorator.value = section.Required("probability").Number(0, 1, 1);
      break;
    case DecoratorKind::kLoop:
      decorator.count = static_cast<int32_t>(section.Optional("count").Integer(1, kMaxCount, 0));
      break;
    case DecoratorKind::kForceSuccess:
      break;
  }
  if (word.kind <= DecoratorKind::kCooldown) ReadAborts(section, under_selector, decorator);
  if (word.kind == DecoratorKind::kCondition && (decorator.aborts_self || decorator.aborts_lower_priority))
    ForbidRolls(context, field, conditions[decorator.condition].formula);
  decorator.invert = section.Optional("invert").Bool();
  return decorator;
}

}  // namespace

void ReadDecorator(Context& context, const Field& field, bool under_selector, tree::Program& program) {
  std::vector<std::string> words;
  for (const DecoratorWord& each : kDecoratorWords) words.emplace_back(each.word);
  Section entry(field);
  const auto [word, settings] = entry.OneOf(words);
  if (word < 0) return;
  const tree::Decorator decorator = ReadSettings(context, kDecoratorWords[word], settings, under_selector);
  const auto earlier = program.DecoratorsOf(static_cast<int32_t>(program.nodes.size()) - 1);
  if (!decorator.is_condition() && std::ranges::count(earlier, decorator.kind, &tree::Decorator::kind) > 0) {
    settings.Reject("is on this node twice");
  }
  program.Decorate(decorator);
}

}  // namespace lairkeep::combat::content
