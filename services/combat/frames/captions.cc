#include "combat/frames/captions.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "combat/sim/limits.h"
#include "combat/sim/portable_math.h"

namespace lairkeep::combat::frames {
namespace {

std::string Duration(int32_t ticks) {
  return absl::StrFormat("%.5g s", std::round(ticks * 100.0 / kTicksPerSecond) / 100);
}

std::string PlaceName(const Definition& definition, sim::Place place) {
  if (place >= 0) return definition.keys[place].name;
  if (place >= sim::kHome) return place == sim::kSelf ? "self" : "home";
  const sim::Term& term = definition.terms[sim::FormulaOf(place)];
  return term.op == sim::Op::kPoint ? definition.points[term.index].name : "a place";
}

std::string ComparisonCaption(const Definition& definition, const tree::Decorator& decorator) {
  const sim::Key& key = definition.keys[decorator.key];
  const bool flag = key.type == sim::KeyType::kBool || key.type == sim::KeyType::kActor;
  if (flag && decorator.comparison == tree::Comparison::kNotEqual && decorator.value == 0) return key.name;
  constexpr const char* kSigns[] = {" = ", " ≠ ", " < ", " ≤ ", " > ", " ≥ "};  // In the order of Comparison.
  std::string value = absl::StrCat(decorator.value);
  const auto index = static_cast<size_t>(std::clamp(decorator.value, 0.0F, kMaxCoordinate));
  if (key.type == sim::KeyType::kBool) value = index == 0 ? "false" : "true";
  if (index < key.values.size() && !key.values[index].empty()) value = key.values[index];
  return absl::StrCat(key.name, kSigns[static_cast<int>(decorator.comparison)], value);
}

std::string ConditionCaption(const Definition& definition, const sim::Condition& condition) {
  if (condition.kind == sim::ConditionKind::kFormula) return condition.text;
  const std::string place = PlaceName(definition, condition.place);
  if (condition.kind == sim::ConditionKind::kReachable) return place + " reachable";
  if (condition.kind == sim::ConditionKind::kInSight) return place + " in sight";
  if (condition.kind == sim::ConditionKind::kCone) {
    const double half_angle = std::acos(std::max(condition.min_cosine, -1.0F)) * 180 / std::numbers::pi;
    return absl::StrFormat("%s in cone %.0f° ± %.0f°", place, sim::YawOf(condition.axis), half_angle);
  }
  if (condition.max > kMaxCoordinate) return absl::StrCat(place, " beyond ", condition.min);
  if (condition.min == 0) return absl::StrCat(place, " within ", condition.max);
  return absl::StrCat(place, " from ", condition.min, " to ", condition.max);
}

std::string DecoratorCaption(const Definition& definition, const tree::Decorator& decorator) {
  switch (decorator.kind) {
    case tree::DecoratorKind::kCompare:
      return ComparisonCaption(definition, decorator);
    case tree::DecoratorKind::kCondition:
      return ConditionCaption(definition, definition.conditions[decorator.condition]);
    case tree::DecoratorKind::kCooldown:
      return decorator.formula == sim::kNone ? "cooldown " + Duration(decorator.ticks) : "cooldown";
    case tree::DecoratorKind::kChance:
      return absl::StrCat("chance ", decorator.value * 100, "%");
    case tree::DecoratorKind::kLoop:
      return decorator.count == 0 ? "loop" : absl::StrCat("loop ×", decorator.count);
    case tree::DecoratorKind::kTimeLimit:
      return "limit " + Duration(decorator.ticks);
    case tree::DecoratorKind::kForceSuccess:
      break;
  }
  return "force success";
}

absl::string_view Aborts(const tree::Decorator& decorator) {
  if (decorator.aborts_self) return decorator.aborts_lower_priority ? ", aborts both" : ", aborts self";
  return decorator.aborts_lower_priority ? ", aborts lower" : "";
}

}  // namespace

std::string NodeName(const sim::Creature& creature, int32_t node) {
  const tree::Node& spec = creature.tree.nodes[node];
  const std::string& name = creature.labels[node].name;
  return name.empty() && spec.kind == tree::NodeKind::kWait && spec.formula == sim::kNone
             ? Duration(spec.ticks)
             : name;
}

std::vector<std::string> DecoratorCaptions(const Definition& definition, const tree::Program& program,
                                           int32_t node, int32_t parent) {
  std::vector<std::string> captions;
  if (parent != sim::kNone && program.nodes[parent].kind == tree::NodeKind::kRandom)
    captions.push_back(absl::StrCat("weight ", program.nodes[node].weight));
  for (const tree::Decorator& decorator : program.DecoratorsOf(node)) {
    captions.push_back(absl::StrCat(decorator.invert ? "not " : "", DecoratorCaption(definition, decorator),
                                    Aborts(decorator)));
  }
  return captions;
}

std::vector<std::string> ServiceCaptions(const Definition& definition, const tree::Program& program,
                                         int32_t node) {
  constexpr const char* kWriters[] = {"detect", "distance", "direction",
                                      "roll"};  // In the order of ServiceKind.
  std::vector<std::string> captions;
  const tree::Range range = program.nodes[node].services;
  for (int32_t index = range.first; index < range.end(); ++index) {
    const sim::Service& service = definition.services[program.services[index].service];
    if (service.kind == sim::ServiceKind::kSpeed) {
      captions.push_back(absl::StrCat("speed ", service.speed));
    } else if (service.kind == sim::ServiceKind::kSpawnHazard) {
      captions.push_back("spawn " + definition.Text(definition.areas[service.blast].name));
    } else {
      captions.push_back(
          absl::StrCat(kWriters[static_cast<int>(service.kind)], " → ", definition.keys[service.key].name));
    }
  }
  return captions;
}

}  // namespace lairkeep::combat::frames
